// Tokens in someone's hand, which no refresh may take from it.
import { hold } from "../morphing.js";
import { listed, whole } from "./strokes.js";
import { apart, caption, group, pathThrough, placeOf, put, shape } from "./svg.js";

const PAUSE_MS = 600; // A drag that rests this long leaves a waypoint.
const MOST_STOPS = 40;
const LETTER_PX = 8;
const CONTROLS_PX = 52; // at the map's sides

export function drawRuler(view, way, words, tone = "") {
  const line = shape("path", { d: pathThrough(way) });
  const dots = shape("path", { class: "waypoints", d: way.slice(1, -1).map((point) => pathThrough([point, point])).join("") });
  const length = group("", view.inset(way.at(-1), CONTROLS_PX + (words.length * LETTER_PX) / 2), caption(words));
  view.sketch("ruler", shape("g", { class: `map-ruler ${tone}` }, line, line.cloneNode(), dots, length));
}

// It stays in the drawing, so that a drag can start without adding anything to the page.
export const hideRuler = (view) => drawRuler(view, [{ x: 0, y: 0 }], "", "idle");

// Such as "45 feet, within a trot (50)".
function against(token, distance) {
  const paces = token.dataset.paces?.split(" ").map((each) => each.split(":"));
  if (!paces) return ["", ""];
  const enough = paces.find(([, far]) => distance <= +far);
  const [name, far] = enough ?? paces.at(-1);
  return [`, ${enough ? "within" : "beyond"} its ${name} of ${(+far).toLocaleString("en")}`, enough ? "" : "too-far"];
}

// Without the cells that lie on a straight line.
function turnsIn(trail) {
  const straight = (a, b, c) => Math.abs(apart(a, b) + apart(b, c) - apart(a, c)) < 0.5;
  return trail.filter((each, nth) => nth > 0 && nth < trail.length - 1 && !straight(trail[nth - 1], each, trail[nth + 1]));
}

export function carry(view, send, token, others = [], { pauses = true, heldAt = placeOf(token) } = {}) {
  const { grid } = view;
  const [start, size] = [placeOf(token), +token.dataset.size];
  const carried = [token, ...others].map((each) => ({ each, from: placeOf(each), letGo: hold(each, "transform") }));
  const [way, trail, onTheMap] = [[start], [start], view.holds(start)];
  // A large token is held where it was picked up.
  const centreFor = (point) => (size > 1 && onTheMap ? { x: point.x + start.x - heldAt.x, y: point.y + start.y - heldAt.y } : point);
  const shift = (to) => carried.forEach(({ each, from }) => put(each, { x: from.x + to.x - start.x, y: from.y + to.y - start.y }));
  const isAt = (one, other) => apart(one, other) < grid.size / 2;
  let [cell, pause] = [start, 0];
  for (const { each } of carried) each.carried = true;

  function measure() {
    if (!onTheMap || !view.holds(cell)) return hideRuler(view);
    const distance = grid.distance(...way, cell);
    const [more, tone] = against(token, distance);
    drawRuler(view, [...way, cell], view.inWords(distance) + more, tone);
  }
  function mark() {
    if (onTheMap && view.holds(cell) && !isAt(cell, way.at(-1))) way.push(cell);
    measure();
  }
  function drop() {
    clearTimeout(pause);
    for (const { each, letGo } of carried) {
      letGo();
      each.carried = false;
      each.dispatchEvent(new Event("token:dropped", { bubbles: true }));
    }
    hideRuler(view);
  }
  return {
    mark,
    move(point) {
      shift(centreFor(point));
      const next = grid.snap(centreFor(point), size);
      if (grid.tiling !== "none" && isAt(next, cell)) return;
      cell = next;
      // Going back over a waypoint drops those after it.
      for (const points of [way, trail]) points.length = points.findIndex((each) => isAt(each, cell)) + 1 || points.length;
      if (!isAt(trail.at(-1), cell)) trail.push(cell);
      measure();
      clearTimeout(pause);
      if (pauses) pause = setTimeout(mark, PAUSE_MS);
    },
    end(held) {
      drop();
      const point = centreFor(held);
      const [placed, last] = [view.holds(point), grid.snap(point, size)];
      shift(placed ? last : start);
      if (apart(placeOf(token), start)) for (const { each } of carried) each.dispatchEvent(new Event("token:moved", { bubbles: true }));
      const report = (news) => view.report(`${token.dataset.name}${others.length ? ` and ${others.length} more` : ""} ${news}.`);
      const moved = (...stops) => `moved ${view.inWords(grid.distance(...stops, last))}`;
      report(!placed ? "is off the map" : onTheMap ? moved(...way) : "is on the map");
      const values = { ...whole(others.length && placed ? last : point), via: listed(way.slice(1)), with: others.map((each) => each.dataset.token).join(" ") };
      // A player has no walls to steer by. If one bars the straight way, their token goes the way that their hand went.
      const turns = onTheMap && placed && way.length === 1 && view.svg.matches(":not(.for-gms):has(.map-dim)") ? turnsIn(trail) : [];
      const roundabout = turns.length && turns.length <= MOST_STOPS ? { ...values, via: listed(turns) } : null;
      send(`tokens/${token.dataset.token}/`, values, roundabout).then((sent) => {
        if (!sent) shift(start);
        else if (sent.response.headers.has("X-Stopped-Short")) report("stopped short, with something in the way");
        else if (sent.values === roundabout) report(moved(start, ...turns));
      });
    },
    cancel() {
      drop();
      shift(start);
    },
  };
}
