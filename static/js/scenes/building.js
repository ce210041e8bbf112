// A GM's tools for walls, doors, lights and the grid.
import { markEdited } from "../requests.js";
import { atATap, betweenTwoPoints, corners, listed, overABox, throughPoints, trace } from "./strokes.js";
import { work } from "./tokens.js";
import { apart, placeOf } from "./svg.js";

const SNAP_PX = 12;
const SLACK_PX = 4; // by which a hand may miss a line

let known = { path: null, corners: [] }; // They are needed for every move of the pointer.

function cornersOf(view) {
  const path = view.svg.querySelector(".map-walls").getAttribute("d");
  if (path === known.path) return known.corners;
  const numbers = path.match(/[^M ]+/g) ?? [];
  known = { path, corners: Array.from({ length: numbers.length / 2 }, (_, nth) => ({ x: +numbers[2 * nth], y: +numbers[2 * nth + 1] })) };
  return known.corners;
}

function closest(points, point, reach) {
  const near = points.filter((each) => apart(each, point) <= reach);
  return near.sort((a, b) => apart(a, point) - apart(b, point))[0];
}

// To a wall's corner, or else to the grid's: its corners pull harder than its half cells.
function snapped(view, { x, y, alt }, except) {
  const { width, height } = view.svg.dataset;
  const point = { x: Math.min(Math.max(x, 0), +width), y: Math.min(Math.max(y, 0), +height) };
  if (alt) return point;
  const { grid, pixel } = view;
  const wall = closest(cornersOf(view).filter((each) => !except || apart(each, except) > 1), point, Math.min(SNAP_PX * pixel, grid.size / 3));
  if (wall || grid.tiling !== "squares") return wall ?? point;
  // Zoomed in on a picture, its own walls matter more than the grid.
  const most = view.svg.querySelector(".map-picture") ? SNAP_PX * pixel : Infinity;
  return closest([grid.corner(point)], point, Math.min(grid.size * 0.4, most)) ?? closest([grid.corner(point, 2)], point, most) ?? point;
}

function editing(view, send, line) {
  const lights = () => [...view.svg.querySelectorAll("[data-light]")].map(placeOf);
  const cornerAt = (point) => closest([...cornersOf(view), ...lights()], point, 1.5 * SNAP_PX * view.pixel);
  const finish = (from, to) => send("walls/corner/", { points: listed([from, snapped(view, to, from)]) });
  const show = (from, to) => line([from, snapped(view, to, from)]);
  let held = null;
  const cancel = () => {
    held = null;
    view.sketch("tool");
  };
  return {
    cancel,
    hover: (point) => held && show(held, point),
    grab(point) {
      const from = cornerAt(point);
      return from && { move: (to) => show(from, to), end: (to) => finish(from, to), cancel };
    },
    tap(point) {
      const [from, handle] = [held, view.nearest("[data-door], [data-light]", point, Math.min(SNAP_PX * view.pixel, view.grid.size / 3))];
      held = from || handle ? null : cornerAt(point);
      if (from) finish(from, point);
      else if (handle) work(view, send, handle, true);
      else if (held) line([held]);
    },
  };
}

export function wallTools(view, send) {
  const snap = (point) => snapped(view, point);
  const line = (points) => trace(view, points, { class: "map-line" });
  const build = (points) => (points.length > 1 ? send("walls/", { points: listed(points) }) : view.sketch("tool"));
  const opening = (state) => betweenTwoPoints(view, (a, b) => line([a, b]), (a, b) => send("doors/", { points: listed([a, b]), state }), snap);
  return {
    wall: throughPoints(view, line, build, snap),
    room: betweenTwoPoints(view, (a, b) => line(corners(a, b)), (a, b) => build(corners(a, b)), snap),
    closed: opening("closed"),
    secret: opening("secret"),
    window: opening("window"),
    light: atATap(view, (point) => view.openDialog("lights/", point)),
    edit: editing(view, send, line),
    erase: overABox(view, (a, b) => send("walls/erase/", { points: listed([a, b]) })),
  };
}

// The cell's size and where its lines start, from a box that was dragged over some cells.
function gridFrom(a, b, cells, width, slack) {
  const [left, top] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const measured = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y)) / cells;
  // Most pictures hold a whole number of cells, which is more exact than any hand.
  const exact = width / Math.max(Math.round(width / measured), 1);
  const onALine = (at) => Math.abs(at - Math.round(at / exact) * exact) < slack;
  if (onALine(left) && Math.abs(exact - measured) * cells < slack) return { size: exact, left: 0, top: onALine(top) ? 0 : top % exact };
  return { size: measured, left: left % measured, top: top % measured };
}

// Fills in the scene's form, which shows the grid and then saves it.
export function fitting(view, option) {
  const form = document.getElementById("scene-settings");
  let dragged = null;
  function fit(a, b) {
    dragged = [a, b];
    view.sketch("tool");
    const width = +view.svg.dataset.width;
    const { size, left, top } = gridFrom(a, b, Math.max(+option("cells"), 1), width, SLACK_PX * view.pixel);
    if (!(width / size <= form.elements.across.max)) return view.hint("Those cells are too small. Drag across more of them.");
    const values = { tiling: "squares", across: +(width / size).toFixed(3), left: +left.toFixed(1), top: +top.toFixed(1) };
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    markEdited(form.elements.across);
    view.hint(`${values.across} cells across. If the pink lines drift, try a larger box.`);
    view.offer("done", true);
  }
  const box = betweenTwoPoints(view, (a, b) => trace(view, corners(a, b)), fit);
  // The cells are as often counted after the drag as before it.
  view.frame.parentElement.querySelector("[name=cells]")?.addEventListener("input", () => dragged && fit(...dragged));
  function cancel() {
    dragged = null;
    box.cancel();
    view.offer("done", false);
  }
  function done() {
    cancel();
    view.hint("");
    form.requestSubmit();
  }
  return { ...box, cancel, done };
}
