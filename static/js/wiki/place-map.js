// Zooms and pans a place's map, and puts, moves and removes its pins.
import { hold } from "../morphing.js";
import { ARROWS, followPointers } from "../scenes/gestures.js";

const MOST_ZOOM = 12;
const LABELS_FROM_ZOOM = 2;
const KEY_STEP = { usual: 1, shifted: 0.2 }; // per cent
const KEYS_REST_MS = 600;
const atlas = document.getElementById("atlas");
const frame = document.getElementById("map-frame");
const [picture, svg] = frame.querySelector(".map-sheet").children;
let zoom = 1;
let nudged = null; // the pin that keys are moving

const clamped = (value, low, high) => Math.min(Math.max(value, low), high);
const isEditing = () => atlas.hasAttribute("data-editing");
const spotOf = (pin) => ({ x: parseFloat(pin.getAttribute("x")), y: parseFloat(pin.getAttribute("y")) });
const pinAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(".pin");
const ask = (address) => htmx.ajax("GET", address, { source: frame, target: "#dialog" });
const send = (address, values) => htmx.ajax("POST", address, { source: frame, swap: "none", values });

function middle() {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return { clientX: left + width / 2, clientY: top + height / 2 };
}

const view = {
  svg,
  sketch() {},
  settle() {},
  pan: (right, down) => frame.scrollBy(-right, -down),
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = svg.getBoundingClientRect();
    const percent = (part) => +clamped(100 * part, 0, 100).toFixed(2);
    return { x: percent((clientX - left) / width), y: percent((clientY - top) / height), clientX, clientY };
  },
  // The point under `about` stays where it is.
  zoom(factor, about = middle()) {
    const { x, y } = view.pointAt(about);
    zoom = clamped(zoom * factor, 1, MOST_ZOOM);
    atlas.style.setProperty("--zoom", zoom);
    atlas.toggleAttribute("data-near", zoom >= LABELS_FROM_ZOOM);
    const { left, top, width, height } = svg.getBoundingClientRect();
    frame.scrollBy(left + (width * x) / 100 - about.clientX, top + (height * y) / 100 - about.clientY);
  },
};

// Live updates leave the pin alone until its move has been answered. One that is refused goes back.
function carry(pin) {
  const [from, release] = [spotOf(pin), hold(pin, "x", "y")];
  const move = (to) => ["x", "y"].forEach((axis) => pin.setAttribute(axis, `${+clamped(to[axis], 0, 100).toFixed(2)}%`));
  const cancel = () => (move(from), release());
  async function end() {
    let saved = false;
    frame.addEventListener("htmx:afterRequest", ({ detail }) => (saved = detail.xhr.status === 204), { once: true });
    await send(pin.dataset.move, spotOf(pin)).catch(() => {});
    saved ? release() : cancel();
  }
  return { pin, move, end, cancel };
}

const offerPin = ({ x, y }) => ask(`${document.getElementById("add-pin").dataset.address}?${new URLSearchParams({ x, y })}`);

const reading = { tap: (point) => pinAt(point)?.querySelector("a").dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true })) };
const editing = {
  tap: (point) => (pinAt(point) ? ask(pinAt(point).dataset.edit) : offerPin(point)),
  grab: (point) => (pinAt(point) ? carry(pinAt(point)) : null),
};
followPointers(view, () => (isEditing() ? editing : reading));
svg.addEventListener("dragstart", (event) => event.preventDefault());

function setEditing(on) {
  atlas.toggleAttribute("data-editing", on);
  document.getElementById("edit-pins").ariaPressed = on;
}

atlas.addEventListener("click", ({ target }) => {
  const factor = target.closest("[data-zoom]")?.dataset.zoom;
  if (factor) view.zoom(+factor);
  if (target.closest("#edit-pins")) setEditing(!isEditing());
  if (!target.closest("#add-pin")) return;
  setEditing(true);
  offerPin(view.pointAt(middle()));
});

function settleNudged() {
  clearTimeout(nudged?.timer);
  nudged?.end();
  nudged = null;
}

function nudge(pin, [right, down], step) {
  if (nudged?.pin !== pin) settleNudged();
  nudged ??= carry(pin);
  nudged.move({ x: spotOf(pin).x + right * step, y: spotOf(pin).y + down * step });
  pin.scrollIntoView({ block: "nearest", inline: "nearest" });
  clearTimeout(nudged.timer);
  nudged.timer = setTimeout(settleNudged, KEYS_REST_MS);
}

frame.addEventListener("keydown", (event) => {
  const { key } = event;
  const pin = isEditing() && event.target.closest(".pin");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (["+", "=", "-"].includes(key)) view.zoom(key === "-" ? 1 / 1.6 : 1.6);
  else if (pin && key in ARROWS) nudge(pin, ARROWS[key], (event.shiftKey ? KEY_STEP.shifted : KEY_STEP.usual) / Math.sqrt(zoom));
  else if (pin && ["Delete", "Backspace"].includes(key)) send(pin.dataset.remove).then(() => frame.focus());
  else if (key === "Enter" && isEditing()) pin ? ask(pin.dataset.edit) : offerPin(view.pointAt(middle()));
  else return;
  event.preventDefault();
});

const fit = () => picture.naturalWidth && atlas.style.setProperty("--ratio", picture.naturalWidth / picture.naturalHeight);
picture.addEventListener("load", fit);
fit();
