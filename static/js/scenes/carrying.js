// Tokens in someone's hand, which no refresh may take from it.
import { hold } from "../morphing.js";
import { listed, whole } from "./strokes.js";
import { apart, caption, group, pathThrough, placeOf, put, shape } from "./view.js";

const PAUSE_MS = 450; // A drag that rests this long leaves a waypoint.

export function drawRuler(view, way, words, tone = "") {
  const line = shape("path", { d: pathThrough(way) });
  const dots = way.slice(1, -1).map((point) => group("", point, shape("circle", { class: "unzoomed", r: 5 })));
  view.sketch("tool", shape("g", { class: `map-ruler ${tone}` }, line, line.cloneNode(), ...dots, group("", way.at(-1), caption(words))));
}

// Such as "45 feet, within a trot (50)".
function against(token, distance) {
  const paces = token.dataset.paces?.split(" ").map((each) => each.split(":"));
  if (!paces) return ["", ""];
  const enough = paces.find(([, far]) => distance <= +far);
  const [name, far] = enough ?? paces.at(-1);
  return [`, ${enough ? "within" : "beyond"} its ${name} of ${(+far).toLocaleString("en")}`, enough ? "" : "too-far"];
}

export function carry(view, send, token, others = [], { pauses = true, heldAt = placeOf(token) } = {}) {
  const { grid } = view;
  const [start, size] = [placeOf(token), +token.dataset.size];
  const carried = [token, ...others].map((each) => ({ each, from: placeOf(each), letGo: hold(each, "transform") }));
  const [way, onTheMap] = [[start], view.holds(start)];
  // A large token is held where it was picked up.
  const centreFor = (point) => (size > 1 && onTheMap ? { x: point.x + start.x - heldAt.x, y: point.y + start.y - heldAt.y } : point);
  const shift = (to) => carried.forEach(({ each, from }) => put(each, { x: from.x + to.x - start.x, y: from.y + to.y - start.y }));
  const isAt = (one, other) => apart(one, other) < grid.size / 2;
  let [cell, pause] = [start, 0];
  for (const { each } of carried) each.carried = true;

  function measure() {
    if (!onTheMap || !view.holds(cell)) return view.sketch("tool");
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
    view.sketch("tool");
  }
  return {
    mark,
    move(point) {
      shift(centreFor(point));
      const next = grid.snap(centreFor(point), size);
      if (grid.tiling !== "none" && isAt(next, cell)) return;
      cell = next;
      // Going back over a waypoint drops those after it.
      const earlier = way.findIndex((each) => isAt(each, cell));
      if (earlier >= 0) way.length = earlier + 1;
      measure();
      clearTimeout(pause);
      if (pauses) pause = setTimeout(mark, PAUSE_MS);
    },
    end(held) {
      drop();
      const point = centreFor(held);
      const [placed, last] = [view.holds(point), grid.snap(point, size)];
      shift(placed ? last : start);
      const far = onTheMap ? `moved ${view.inWords(grid.distance(...way, last))}` : "is on the map";
      view.hint(`${token.dataset.name}${others.length ? ` and ${others.length} more` : ""} ${placed ? far : "is off the map"}.`);
      const values = { ...whole(others.length && placed ? last : point), via: listed(way.slice(1)), with: others.map((each) => each.dataset.token).join(" ") };
      send(`tokens/${token.dataset.token}/`, values).then((sent) => sent || shift(start));
    },
    cancel() {
      drop();
      shift(start);
    },
  };
}
