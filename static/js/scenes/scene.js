// The live map: its tools, and the moves and pings that arrive in the stream.
import { refresh, refreshIfUnderWay } from "../live/regions.js";
import { hold } from "../morphing.js";
import { postOrExplain } from "../refusals.js";
import { post } from "../requests.js";
import { announce } from "../toasts.js";
import { follow } from "./gestures.js";
import { keepLabelsApart } from "./labels.js";
import { PING_MS, pingOn, placeOf, put } from "./svg.js";
import { keepTiles } from "./tiles.js";
import { toolsFor } from "./tools.js";
import { View } from "./view.js";

const CONFIRM_MS = 2_000;
const TO_PLACE = "Drag your token onto the map.";
const TO_WAIT = "The GM has yet to put the party on this map.";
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

// If the server refuses the first values, it is given the second, where there are any. Resolves to those that it took, and its answer.
async function write(address, values, otherwise) {
  const first = otherwise && (await post(address, new URLSearchParams(values)).catch(() => null));
  if (first?.ok) return { values, response: first };
  const response = await postOrExplain(address, new URLSearchParams(otherwise ?? values));
  if (response) return { values: otherwise ?? values, response };
  if (inHand === tools.move) view.hint("");
  refresh(region);
  return false;
}

// A token is put in its place before its drawing arrives, which takes this mark off again.
function awaitDrawing(token) {
  if (!region.dataset.region) return;
  const mark = (token.dataset.unconfirmed = String(performance.now()));
  setTimeout(() => token.isConnected && token.dataset.unconfirmed === mark && refresh(region), CONFIRM_MS);
}

// One at a time, so that two quick moves arrive in order. A sketch stays until the server's own drawing is on its way.
function senderFor(view) {
  return async (path, ...values) => {
    const sketched = view.sketched("tool");
    const sent = await (sending = sending.then(() => write(view.svg.dataset.address + path, ...values)));
    if (view.sketched("tool") === sketched) view.sketch("tool");
    return sent;
  };
}

// A GM has a button for this.
function promptToPlace() {
  const { svg } = view;
  const inTheDark = svg.querySelector(".map-unknown:not([data-bounds])");
  const prompt = svg.querySelector(".waiting[data-movable]:not(.for-gms *)") && (inTheDark ? TO_WAIT : TO_PLACE);
  for (const old of ["", TO_PLACE, TO_WAIT]) view.hint(prompt ?? "", old);
}

function lookAsChosen() {
  hold(view.svg, "data-as-party");
  view.svg.toggleAttribute("data-as-party", Boolean(option("party-view")));
}

export function attach(gmToolsFor) {
  const svg = region.querySelector(".map");
  if (!svg) return;
  const isNew = svg !== view?.svg;
  if (isNew) {
    view = new View(svg);
    [tools, inHand] = [toolsFor(view, senderFor(view), option), null];
    follow(view, chosenTool);
    keepLabelsApart(svg);
    keepTiles(svg);
    tools.move.cancel(); // A token that was chosen on the last scene is the same element on this one.
  }
  if (gmToolsFor && !tools.walls) Object.assign(tools, gmToolsFor(view, senderFor(view), option));
  isNew ? takeUpTool() : view.draw();
  lookAsChosen();
  promptToPlace();
}

// A player's view follows their token, which may be all that has changed.
document.addEventListener("live:regions", ({ detail }) => {
  if (!detail.scene || !view?.svg.isConnected || view.svg.matches(".for-gms")) return;
  view.draw();
  promptToPlace();
});

region.addEventListener("token:moved", ({ target }) => awaitDrawing(target));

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

region.addEventListener("change", ({ target }) => {
  if (view && target.type === "radio") takeUpTool();
  if (view && target.name === "party-view") lookAsChosen();
});

// Also from a tool's button, which has the focus after a tool has been chosen.
region.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (view && key === "Escape" && !target.closest(".map, .menu")) chosenTool().cancel?.();
  if ((ctrlKey || metaKey) && key === "z" && target.type !== "number") region.querySelector("[data-map-undo]")?.click();
});

region.addEventListener("click", ({ target }) => {
  if (target.closest("[data-map-done]")) chosenTool().done?.();
  if (!view || !target.closest(".map-place")) return;
  takeUpTool();
  errand = tools.placing(takeUpTool);
  view.svg.dataset.tool = "place";
  view.svg.focus({ preventScroll: true });
});

region.addEventListener("token:let-go", () => inHand === tools.move && inHand?.cancel());

// Catches up with whatever moved while this script was loading.
if (!region.dataset.region) refresh(region);
