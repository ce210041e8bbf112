// What a map shows until someone pans or zooms. A shot is the board's point at the middle, and its pixels for each of the screen's.
import { placeOf } from "./svg.js";

const CLEARANCE_PX = 4;
const FEWEST_CELLS = 12;

const within = (value, low, high) => Math.min(Math.max(value, low), high);

// The rooms that are left by passing each control on one side or another.
function roomsClearOf(controls, box) {
  const beside = (room, { left, right, top, bottom }) => [
    { ...room, left: Math.max(room.left, right + CLEARANCE_PX) },
    { ...room, right: Math.min(room.right, left - CLEARANCE_PX) },
    { ...room, top: Math.max(room.top, bottom + CLEARANCE_PX) },
    { ...room, bottom: Math.min(room.bottom, top - CLEARANCE_PX) },
  ];
  const rooms = controls.reduce((found, control) => found.flatMap((room) => beside(room, control)), [box]);
  return rooms.filter(({ left, right, top, bottom }) => right > left && bottom > top);
}

// The closest shot of an area that lies under no control, as near the middle as it can be.
export function shotOf(area, frame) {
  const box = frame.getBoundingClientRect();
  const controls = [...frame.parentElement.querySelectorAll(".map-tools, .map-zoom")].map((each) => each.getBoundingClientRect());
  const rooms = roomsClearOf(controls, { ...box.toJSON(), bottom: box.bottom - (parseFloat(getComputedStyle(frame).scrollPaddingBottom) || 0) });
  const shots = (rooms.length ? rooms : [box]).map(({ left, right, top, bottom }) => {
    const pixel = Math.max(area.width / (right - left), area.height / (bottom - top)) * 1.02;
    const offset = (middle, low, high, length) => middle - within(middle, low + length / 2, high - length / 2);
    const across = offset(box.left + box.width / 2, left, right, (1.02 * area.width) / pixel);
    const down = offset(box.top + box.height / 2, top, bottom, (1.02 * area.height) / pixel);
    return { x: area.x + area.width / 2 + across * pixel, y: area.y + area.height / 2 + down * pixel, pixel };
  });
  return shots.sort((a, b) => a.pixel - b.pixel)[0];
}

// A player's whole map is the part that they know, unless they have a token to bring on from the bench.
export function knownArea(svg, cell) {
  const bounds = svg.matches(":not(.for-gms)") && svg.querySelector(".map-unknown")?.dataset.bounds;
  if (!bounds || svg.querySelector(".waiting[data-movable]")) return null;
  const [left, top, right, bottom] = bounds.split(" ").map(Number);
  const places = [{ x: left, y: top }, { x: right, y: bottom }, ...[...svg.querySelectorAll(".token:not(.waiting)")].map(placeOf)];
  const span = (values, whole) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const length = within(high - low + 2 * cell, Math.min(FEWEST_CELLS * cell, whole), whole);
    return [within((low + high - length) / 2, 0, whole - length), length];
  };
  const [[x, width], [y, height]] = [span(places.map(({ x }) => x), +svg.dataset.width), span(places.map(({ y }) => y), +svg.dataset.height)];
  return { x, y, width, height };
}

export function ownPlace(svg) {
  const token = svg.querySelector("[data-movable]:not(.for-gms *, .waiting)");
  return token && !svg.querySelector(".waiting[data-movable]") ? placeOf(token) : null;
}
