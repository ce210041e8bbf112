// What each of the map's tools does. `send` posts to an address below the scene's, and `option` reads a tool's setting.
import { fitting, wallTools } from "./building.js";
import { drawRuler } from "./carrying.js";
import { betweenTwoPoints, corners, listed, overABox, throughPoints, trace, whole } from "./strokes.js";
import { tokenTools } from "./tokens.js";
import { apart, caption, group, pathThrough, placeOf, shape } from "./view.js";

const BRUSH_PX = 24;

function ruler(view) {
  function measure(start, end) {
    const words = view.inWords(view.grid.distance(start, end));
    drawRuler(view, [view.grid.snap(start), view.grid.snap(end)], words);
    return words;
  }
  return betweenTwoPoints(view, measure, (a, b) => view.hint(measure(a, b)));
}

function fogTools(view, send, option) {
  const fog = (points, more) => send("cover/", { points: listed(points), tool: option("fog-does"), ...more });
  const radius = () => Math.ceil(BRUSH_PX * view.pixel);
  const brush = throughPoints(view, (points) => trace(view, points, { class: "map-brush", "stroke-width": 2 * radius() }), (points) => fog(points, { radius: radius() }));
  return {
    rectangle: betweenTwoPoints(view, (a, b) => trace(view, corners(a, b)), (a, b) => fog([a, b])),
    polygon: throughPoints(view, (points) => trace(view, points), (points) => (points.length > 2 ? fog(points) : view.sketch("tool"))),
    brush: { ...brush, tap: (point) => fog([point], { radius: radius() }) },
  };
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

// Asks where the party starts and where the others do, as far as either is waiting.
export function placing(view, send, finished) {
  const groups = { "the party": ".waiting.side-0", "the others": ".waiting:not(.side-0)" };
  const [asked, points] = [Object.keys(groups).filter((name) => view.svg.querySelector(groups[name])), []];
  const ask = () => view.hint(`Tap the floor where ${asked[points.length]} should stand.`);
  ask();
  return {
    cancel: finished,
    tap(point) {
      if (!view.holds(point)) return;
      points.push(point);
      trace(view, [point], { class: "map-line" });
      if (points.length < asked.length) return ask();
      finished();
      view.sketch("tool");
      send("place/", { points: listed(points) });
    },
  };
}

// A tool with options is a set of tools, by the value of the option that has its name.
export function toolsFor(view, post, option) {
  // What was drawn stays until the server's own drawing of it is on its way.
  async function send(path, values) {
    const sketched = view.sketched("tool");
    await post(path, values);
    if (view.sketched("tool") === sketched) view.sketch("tool");
  }
  const atATap = (act) => ({ tap: (point) => view.holds(point) && act(whole(point)) });
  return {
    ...tokenTools(view, post),
    ruler: ruler(view),
    ping: atATap((point) => post("ping/", point)),
    marker: atATap((point) => view.openDialog("markers/", point)),
    token: atATap((point) => view.openDialog("add/stock/", point)),
    draw: drawingTools(view, send, option),
    fog: fogTools(view, send, option),
    walls: wallTools(view, send),
    fit: fitting(view, option),
  };
}
