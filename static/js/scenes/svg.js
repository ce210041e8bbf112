// Making and measuring the parts of a map's drawing.
export const PING_MS = 4_000;

export function placeOf(element) {
  const { e: x, f: y } = element.transform.baseVal.getItem(0).matrix;
  return { x, y };
}

export const put = (element, { x, y }) => element.setAttribute("transform", `translate(${x} ${y})`);

export function shape(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}

export function group(className, at, ...children) {
  const element = shape("g", { class: className }, ...children);
  put(element, at);
  return element;
}

export const pathThrough = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// As the style sheets have it. Asking the browser would have it bring all styles up to date.
export const isShown = (element) => !element.closest("[data-as-party] :is(.map-plan, .out-of-sight, .secret), .map:not([data-as-party]) .as-party, .display-stage .waiting");

export const radiusOf = (token, cell, smallest) => (token.dataset.size * (token.dataset.size < 2 ? smallest : cell)) / 2;

export const caption = (text) => shape("g", { class: "unzoomed" }, shape("text", { y: -26 }, text));

export function pingOn(grid, at, label, radius) {
  const ring = radius ? shape("path", { class: "map-area", d: grid.reach(radius) }) : shape("g", { class: "unzoomed" }, shape("circle", { r: 20 }));
  return group("map-ping", at, ring, caption(label));
}
