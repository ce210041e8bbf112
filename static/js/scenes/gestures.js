// Turns mouse, touch and keys into pans, zooms and what a tool understands.
// A tool has tap(point), and may have grab(point), hover(point), menu(point), which says whether it had one, done() and cancel().
// A grab gives { move, end, cancel }, and may give mark(), for a waypoint. A point says whether Shift or Alt was held.
import { group, shape } from "./svg.js";

const SLOP_PX = { mouse: 5, other: 10 }; // A finger rolls as it taps.
const LONG_PRESS_MS = 500;
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

const isLong = (down, up) => down.pointerType !== "mouse" && up.timeStamp - down.timeStamp > LONG_PRESS_MS;

function pinch(view, before, after, other) {
  view.pan((after.clientX - before.clientX) / 2, (after.clientY - before.clientY) / 2);
  const middle = { clientX: (after.clientX + other.clientX) / 2, clientY: (after.clientY + other.clientY) / 2 };
  view.zoom(apart(after, other) / apart(before, other) || 1, middle);
}

export function followPointers(view, tool) {
  const { svg } = view;
  const pointers = new Map();
  let press = null; // until it has moved, it may be a tap
  let drag = null;
  const at = (event) => ({ ...view.pointAt(event), shift: event.shiftKey, alt: event.altKey });

  svg.addEventListener("pointerdown", (event) => {
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    view.sketch("pointer");
    drag?.cancel();
    drag = null;
    press = pointers.size === 1 && event.button === 0 ? event : null;
  });
  svg.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return tool().hover?.(at(event));
    if (press && apart(press, event) < (SLOP_PX[event.pointerType] ?? SLOP_PX.other)) return;
    const point = at(event); // Measured first, since a grab changes the page.
    if (press) drag = tool().grab?.(at(press));
    press = null;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) pinch(view, before, event, other);
    else if (drag) drag.move(point);
    else view.pan(event.clientX - before.clientX, event.clientY - before.clientY);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    svg.addEventListener(name, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (name === "pointercancel") drag?.cancel();
      else if (!press) drag?.end(at(event));
      else if (!(isLong(press, event) && tool().menu?.(at(event)))) tool().tap(at(event));
      press = drag = null;
      if (!pointers.size) view.settle();
    });
  }
  // The click that follows a touch would land on a dialog that the tap has just opened.
  svg.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  svg.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (drag) drag.mark?.();
    else if (!press) tool().menu?.(at(event));
  });
  svg.addEventListener("keydown", (event) => {
    if (!drag || ![" ", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key === " ") return drag.mark?.();
    drag.cancel();
    drag = null;
  });
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    view.zoom(2 ** (-Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode || event.ctrlKey ? 10 : 1))) / 300), event);
  }, { passive: false });
}

function followKeys(view, tool) {
  let pointer = null;
  view.svg.addEventListener("blur", () => view.sketch("pointer"));
  view.svg.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") return tool().cancel?.();
    if (["+", "=", "-"].includes(key)) return view.zoom(key === "-" ? 1 / 1.5 : 1.5);
    if (target !== view.svg || !(key in ARROWS || key === "Enter")) return;
    event.preventDefault();
    // It starts again from the middle once the map has been moved away from it.
    if (!pointer || !view.shows(pointer)) pointer = view.grid.snap(view);
    const [right, down] = ARROWS[key] ?? [0, 0];
    const half = { x: pointer.x + (right * view.grid.size) / 2, y: pointer.y + (down * view.grid.size) / 2 };
    const next = event.shiftKey || key === "Enter" ? half : view.grid.step(pointer, right, down);
    if (view.holds(next)) pointer = next;
    view.reveal(pointer);
    view.sketch("pointer", group("map-pointer", pointer, shape("path", { class: "unzoomed", d: "M-12 0H12M0 -12V12" })));
    key === "Enter" ? tool().tap(pointer) : tool().hover?.(pointer);
  });
}

export function follow(view, tool) {
  followPointers(view, tool);
  followKeys(view, tool);
}
