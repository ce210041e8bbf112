// The ways in which a tool is given a shape. Each works by a drag, and by taps, which the keyboard gives too.
import { apart, pathThrough, shape } from "./svg.js";

const SAME_PX = 12;
const STROKE_PX = 4; // between the points of a freehand line
const MOST_POINTS = 1000;

export const listed = (points) => points.map(({ x, y }) => `${+x.toFixed(2)},${+y.toFixed(2)}`).join(" ");
export const whole = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });
export const corners = (a, b) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }, a];
export const trace = (view, points, attributes = {}) => view.sketch("tool", shape("path", { class: "map-area", d: pathThrough([...points, points.at(-1)]), ...attributes }));

export const atATap = (view, act) => ({ tap: (point) => view.holds(point) && act(whole(point)) });

export function betweenTwoPoints(view, show, finish, snap = (point) => point) {
  let first = null;
  const cancel = () => {
    first = null;
    view.sketch("tool");
  };
  return {
    cancel,
    grab(start) {
      cancel();
      return { move: (end) => show(snap(start), snap(end)), end: (end) => finish(snap(start), snap(end)), cancel };
    },
    hover: (point) => first && show(first, snap(point)),
    tap(point) {
      first ? finish(first, snap(point)) : show(snap(point), snap(point));
      first = first ? null : snap(point);
    },
  };
}

// Taps add corners, until the last or the first is tapped again. A drag is freehand, or with `snap` one straight piece.
export function throughPoints(view, show, finish, snap) {
  let points = [];
  const place = snap ?? ((point) => point);
  function cancel() {
    points = [];
    view.offer("done", false);
    view.sketch("tool");
  }
  function done() {
    const made = points;
    cancel();
    if (made.length) finish(made);
  }
  return {
    cancel,
    done,
    hover: (point) => points.length && show([...points, place(point)]),
    tap(point) {
      const near = (other) => other && Math.min(apart(other, point), apart(other, place(point))) < Math.min(SAME_PX * view.pixel, view.grid.size / 3);
      const [again, closing] = [near(points.at(-1)), points.length > 2 && near(points[0])];
      if (!again) points.push(closing ? points[0] : place(point));
      if (again || closing) return done();
      view.offer("done", true);
      show(points);
    },
    grab(start) {
      if (points.length) return null; // The map can be panned between corners.
      const stroke = [place(start)];
      function move(point) {
        if (snap) stroke[1] = snap(point);
        else if (apart(stroke.at(-1), point) >= STROKE_PX * view.pixel) stroke.push(point);
        show(stroke);
      }
      function end(point) {
        move(point);
        const every = Math.ceil(stroke.length / (MOST_POINTS - 1));
        finish(stroke.filter((each, nth) => nth % every === 0 || nth === stroke.length - 1));
      }
      return { move, end, cancel };
    },
  };
}

// A tap stands for a small box around it.
export function overABox(view, finish) {
  const { grab, cancel } = betweenTwoPoints(view, (a, b) => trace(view, corners(a, b)), finish);
  const reach = () => 9 * view.pixel;
  return { grab, cancel, tap: ({ x, y }) => finish({ x: x - reach(), y: y - reach() }, { x: x + reach(), y: y + reach() }) };
}
