// The live map: its tools, and the moves and pings that arrive in the stream.
import { refresh, refreshIfUnderWay } from "../live/regions.js";
import { hold } from "../morphing.js";
import { postOrExplain } from "../refusals.js";
import { announce } from "../toasts.js";
import { follow } from "./gestures.js";
import { keepLabelsApart } from "./labels.js";
import { keepTiles } from "./tiles.js";
import { placing, toolsFor } from "./tools.js";
import { PING_MS, View, pingOn, placeOf, put } from "./view.js";

const CONFIRM_MS = 2_000;
const TO_PLACE = "Drag a token onto the map.";
const region = document.getElementById("scene");
let view = null;
let tools = {};
let errand = null; // a tool that stands in for the chosen one until it has finished
let inHand = null;
let sending = Promise.resolve();

const ticked = (name) => region.querySelector(`[name="${name}"]:is(:checked, select, [type=number])`);
const option = (name) => ticked(name)?.value;

function chosenTool() {
  const name = option("map-tool");
  return errand ?? tools[name][option(name)] ?? tools[name];
}

function takeUpTool() {
  const name = option("map-tool");
  const before = inHand;
  [errand, inHand] = [null, null];
  inHand = chosenTool();
  // What has been selected can then be moved.
  if (!(before === tools.select && inHand === tools.move)) before?.cancel?.();
  for (const options of region.querySelectorAll(".map-options")) options.hidden = options.dataset.for !== name;
  hold(view.svg, "data-tool");
  view.svg.dataset.tool = name;
  view.hint(["map-tool", `${name}-does`, name].map((each) => ticked(each)?.dataset.hint).filter(Boolean).join(" "));
}

async function post(address, values) {
  if (await postOrExplain(address, new URLSearchParams(values))) return true;
  view.hint("");
  refresh(region);
  return false;
}

// A token is put in its place before its drawing arrives, which takes this mark off again.
function awaitDrawing(token) {
  if (!region.dataset.region) return;
  const mark = (token.dataset.unconfirmed = String(performance.now()));
  setTimeout(() => token.isConnected && token.dataset.unconfirmed === mark && refresh(region), CONFIRM_MS);
}

function sender(address) {
  // One at a time, so that two quick moves arrive in order.
  return (path, values) => (sending = sending.then(() => post(address + path, values)));
}

export function attach() {
  const svg = region.querySelector(".map");
  if (!svg) return;
  const anyWaiting = svg.querySelector(".waiting[data-movable]");
  if (svg === view?.svg) {
    if (!anyWaiting) view.hint("", TO_PLACE);
    return view.draw();
  }
  view = new View(svg);
  [tools, inHand] = [toolsFor(view, sender(svg.dataset.address), option), null];
  follow(view, chosenTool);
  keepLabelsApart(svg);
  keepTiles(svg);
  tools.move.cancel(); // A token that was chosen on the last scene is the same element on this one.
  takeUpTool();
  if (anyWaiting) view.hint(TO_PLACE);
}

region.addEventListener("token:dropped", ({ target }) => awaitDrawing(target));

function showPing(at, label, radius) {
  const ping = pingOn(view.grid, at, label, radius);
  view.sketch(ping, ping);
  setTimeout((drawnOn) => drawnOn.sketch(ping), PING_MS, view);
  if (label) announce(`${label} points at the map.`);
}

document.addEventListener("live:news", ({ detail: { signal } }) => {
  if (!signal?.scene) return;
  // An answer that is on its way may be older than this news.
  if (signal.token) refreshIfUnderWay(region);
  if (!view?.svg.isConnected || signal.scene !== view.svg.dataset.scene) return;
  const at = { x: signal.at[0], y: signal.at[1] };
  if ("ping" in signal) return showPing(at, signal.ping, signal.radius);
  const token = document.getElementById(`scene-token-${signal.token}`);
  if (!token || token.carried || (placeOf(token).x === at.x && placeOf(token).y === at.y)) return;
  put(token, at);
  awaitDrawing(token);
});

region.addEventListener("change", ({ target }) => view && target.type === "radio" && takeUpTool());

region.addEventListener("click", ({ target }) => {
  if (target.closest("[data-map-done]")) chosenTool().done?.();
  if (!target.closest(".map-place")) return;
  takeUpTool();
  errand = placing(view, sender(view.svg.dataset.address), takeUpTool);
  view.svg.dataset.tool = "place";
  view.svg.focus({ preventScroll: true });
});

region.addEventListener("token:let-go", () => inHand === tools.move && inHand?.cancel());

// Catches up with whatever moved while this script was loading.
if (!region.dataset.region) refresh(region);
