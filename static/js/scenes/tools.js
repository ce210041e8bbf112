// What the tools that everyone has do. `send` posts to an address below the scene's, and `option` reads a tool's setting.
import { drawRuler, hideRuler } from "./carrying.js";
import { atATap, betweenTwoPoints, listed, overABox, throughPoints } from "./strokes.js";
import { apart, caption, group, pathThrough, placeOf, shape } from "./svg.js";
import { tokenTools } from "./tokens.js";

function ruler(view) {
  function measure(start, end) {
    const words = view.inWords(view.grid.distance(start, end));
    drawRuler(view, [view.grid.snap(start), view.grid.snap(end)], words);
    return words;
  }
  const line = betweenTwoPoints(view, measure, (a, b) => view.hint(measure(a, b)));
  function cancel() {
    line.cancel();
    hideRuler(view);
  }
  hideRuler(view);
  return { ...line, cancel, grab: (start) => ({ ...line.grab(start), cancel }) };
}

// As play/scenes/shapes.py draws them.
function outlineOf(kind, a, b, cell) {
  const length = apart(a, b);
  if (kind === "circle") return `M${a.x - length} ${a.y}a${length} ${length} 0 1 0 ${2 * length} 0a${length} ${length} 0 1 0 ${-2 * length} 0`;
  const beside = ({ x, y }, by) => ({ x: x + ((a.y - b.y) / (length || 1)) * by, y: y + ((b.x - a.x) / (length || 1)) * by });
  const [near, far] = kind === "cone" ? [0, length / 2] : [cell / 2, cell / 2];
  return `${pathThrough([beside(a, near), beside(b, far), beside(b, -far), beside(a, -near)])}Z`;
}

function drawingTools(view, send, option) {
  const values = (kind, points) => ({ kind, points: listed(points), colour: option("colour"), secret: option("secret") ? "on" : "" });
  const sketch = (kind, d, ...more) => view.sketch("tool", shape("g", { class: `shape ${kind} ${option("colour")}` }, shape("path", { d }), ...more));
  function measured(kind) {
    const length = (a, b) => group("", b, caption(view.inWords(view.grid.inUnits(apart(a, b) / view.grid.size))));
    const show = (a, b) => sketch(kind, outlineOf(kind, a, b, view.grid.size), length(a, b));
    return betweenTwoPoints(view, show, (a, b) => send("shapes/", values(kind, [a, b])), (point) => (point.alt ? point : view.grid.snap(point)));
  }
  return {
    pen: throughPoints(view, (points) => sketch("pen", pathThrough([points[0], ...points])), (points) => send("shapes/", values("pen", points))),
    text: { tap: (point) => view.holds(point) && view.openDialog("shapes/", values("text", [point])) },
    circle: measured("circle"),
    cone: measured("cone"),
    line: measured("line"),
    erase: overABox(view, (a, b) => {
      // A text is known by its middle, and may be tapped anywhere.
      const centre = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
      const text = apart(a, b) < 30 * view.pixel && view.nearest(".shape.text > g", centre, 50 * view.pixel);
      const at = text && placeOf(text);
      const onIt = at && Math.abs(at.y - centre.y) < 14 * view.pixel;
      send("shapes/erase/", { points: listed(onIt ? [{ x: at.x - 1, y: at.y - 1 }, { x: at.x + 1, y: at.y + 1 }] : [a, b]) });
    }),
  };
}

// A tool with options is a set of tools, by the value of the option that has its name.
export function toolsFor(view, send, option) {
  return {
    ...tokenTools(view, send),
    ruler: ruler(view),
    ping: atATap(view, (point) => send("ping/", point)),
    marker: atATap(view, (point) => view.openDialog("markers/", point)),
    draw: drawingTools(view, send, option),
  };
}
