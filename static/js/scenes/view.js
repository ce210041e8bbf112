// One drawing of a map: which part of it shows, and what is sketched over it.
import { hold } from "../morphing.js";
import { Grid } from "./grid.js";

export const PING_MS = 4_000;
const SMALLEST_TOKEN_PX = 22;
const LARGEST_CELL_PX = 240;
const LABELS_FROM_PX = 26;
const FINGER_PX = 22;
const CLEARANCE_PX = 4;
const FEWEST_CELLS = 12;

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

export const radiusOf = (token, cell, smallest) => (token.dataset.size * (token.dataset.size < 2 ? smallest : cell)) / 2;

export const caption = (text) => shape("g", { class: "unzoomed" }, shape("text", { y: -26 }, text));

export function pingOn(grid, at, label, radius) {
  const ring = radius ? shape("path", { class: "map-area", d: grid.reach(radius) }) : shape("g", { class: "unzoomed" }, shape("circle", { r: 20 }));
  return group("map-ping", at, ring, caption(label));
}

// The rooms that are left by passing each control on one side or another.
function roomsClearOf(controls, box) {
  const beside = (room, { left, right, top, bottom }) => [
    { ...room, left: Math.max(room.left, right + CLEARANCE_PX) },
    { ...room, right: Math.min(room.right, left - CLEARANCE_PX) },
    { ...room, top: Math.max(room.top, bottom + CLEARANCE_PX) },
    { ...room, bottom: Math.min(room.bottom, top - CLEARANCE_PX) },
  ];
  const rooms = controls.reduce((found, control) => found.flatMap((room) => beside(room, control)), [box.toJSON()]);
  return rooms.filter(({ left, right, top, bottom }) => right > left && bottom > top);
}

export class View {
  #sketches = new Map();
  // Until someone pans or zooms, the whole map is kept in view.
  #whole = true;
  #settled = false;
  #measured = null;

  constructor(svg) {
    this.svg = svg;
    hold(svg, "viewBox", "style", "data-near");
    new ResizeObserver(() => {
      this.#settled = false;
      if (svg.isConnected) this.draw();
    }).observe(svg);
    new MutationObserver(() => svg.isConnected && this.#whole && this.draw()).observe(svg, { subtree: true, attributeFilter: ["data-bounds"] });
    svg.parentElement.addEventListener("click", ({ target }) => {
      const factor = target.closest("[data-zoom]")?.dataset.zoom;
      if (factor) +factor ? this.zoom(+factor) : this.showAll();
    });
    this.draw();
  }

  get grid() {
    return new Grid(this.svg.querySelector(".map-grid").dataset);
  }

  get #extent() {
    const { width, height, bench } = this.svg.dataset;
    return { width: +width, height: +height + +bench };
  }

  holds({ x, y }) {
    return x >= 0 && y >= 0 && x < this.svg.dataset.width && y < this.svg.dataset.height;
  }

  // The largest view of the whole map that lies under no control.
  #fitting(box, extent) {
    const controls = [...this.svg.closest(".scene, .blast").querySelectorAll(".map-tools, .map-zoom")];
    const rooms = roomsClearOf(controls.map((each) => each.getBoundingClientRect()), box);
    const views = (rooms.length ? rooms : [box]).map(({ left, right, top, bottom }) => {
      const pixel = Math.max(extent.width / (right - left), extent.height / (bottom - top)) * 1.02;
      const [across, down] = [box.left + box.right - left - right, box.top + box.bottom - top - bottom];
      // A little size is given up to stay in the middle, since cards lie over the stage's foot.
      const cost = pixel * (1 + Math.abs(down) / box.height);
      return { cost, view: { x: extent.x + (extent.width + across * pixel) / 2, y: extent.y + (extent.height + down * pixel) / 2, pixel } };
    });
    return views.sort((a, b) => a.cost - b.cost)[0].view;
  }

  // `pixel` is the board's pixels for each of the screen's.
  draw() {
    const [box, extent, { size }] = [this.svg.getBoundingClientRect(), this.#extent, this.grid];
    if (!box.width || !box.height) return;
    const [all, known] = [{ x: 0, y: 0, ...extent }, this.#known()];
    this.#measured = { box, extent, size, widest: this.#fitting(box, all).pixel, whole: this.#fitting(box, known ?? all) };
    // As a party explores, its view widens only when it must.
    if (known && this.#whole && this.#settled && this.#shows(known)) this.#measured.whole = { x: this.x, y: this.y, pixel: this.pixel };
    this.#settled = true;
    this.#show();
  }

  // A player's whole map is the part that they know, and their tokens.
  #known() {
    const unknown = this.svg.matches(":not(.for-gms)") && this.svg.querySelector(".map-unknown");
    if (!unknown || !unknown.dataset.bounds || this.svg.querySelector(".waiting")) return null;
    const [left, top, right, bottom] = unknown.dataset.bounds.split(" ").map(Number);
    const places = [{ x: left, y: top }, { x: right, y: bottom }, ...[...this.svg.querySelectorAll(".token")].map(placeOf)];
    const span = (values, whole) => {
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const length = Math.min(Math.max(high - low + 2 * this.grid.size, FEWEST_CELLS * this.grid.size), whole);
      return [Math.min(Math.max((low + high - length) / 2, 0), whole - length), length];
    };
    const [[x, width], [y, height]] = [span(places.map(({ x }) => x), this.#extent.width), span(places.map(({ y }) => y), this.#extent.height)];
    return { x, y, width, height };
  }

  #shows({ x, y, width, height }) {
    const view = this.svg.viewBox.baseVal;
    return x >= view.x && y >= view.y && x + width <= view.x + view.width && y + height <= view.y + view.height;
  }

  // Measures nothing, since it runs for each frame of a pan.
  #show() {
    if (!this.#measured) return;
    const { box, extent, size, widest, whole } = this.#measured;
    this.pixel = Math.min(Math.max(this.pixel, size / LARGEST_CELL_PX), widest);
    this.x = Math.min(Math.max(this.x, 0), extent.width);
    this.y = Math.min(Math.max(this.y, 0), extent.height);
    if (this.#whole) Object.assign(this, whole);
    const [width, height] = [box.width * this.pixel, box.height * this.pixel];
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.tokenSize = Math.max(size, SMALLEST_TOKEN_PX * this.pixel);
    this.svg.style.setProperty("--cell", size);
    this.svg.style.setProperty("--pixel", this.pixel);
    this.svg.style.setProperty("--token", this.tokenSize);
    this.svg.toggleAttribute("data-near", size / this.pixel >= LABELS_FROM_PX);
  }

  showAll() {
    [this.#whole, this.#settled] = [true, false];
    this.draw();
  }

  pan(right, down) {
    this.#whole = false;
    this.x -= right * this.pixel;
    this.y -= down * this.pixel;
    this.#show();
  }

  zoom(factor, about) {
    const before = about && this.pointAt(about);
    this.#whole = false;
    this.pixel /= factor;
    this.#show();
    if (!about) return;
    const after = this.pointAt(about);
    this.pan((after.x - before.x) / this.pixel, (after.y - before.y) / this.pixel);
  }

  reveal(point) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    if (point.x > x && point.y > y && point.x < x + width && point.y < y + height) return;
    this.pan((this.x - point.x) / this.pixel, (this.y - point.y) / this.pixel);
  }

  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return { x, y };
  }

  // However small it is drawn, a thing can be touched from half a finger away.
  nearest(selector, point, reach = FINGER_PX * this.pixel) {
    const gap = (element) => apart(placeOf(element), point);
    return [...this.svg.querySelectorAll(selector)].filter((each) => gap(each) <= reach && each.checkVisibility()).sort((a, b) => gap(a) - gap(b))[0];
  }

  // Those under the point, the top one first. If it misses them all, those that are nearest within half a finger.
  tokensAt(point, selector = ".token", exactly = false) {
    const gap = (token) => Math.max(apart(placeOf(token), point) - radiusOf(token, this.grid.size, this.tokenSize), 0);
    const tokens = [...this.svg.querySelectorAll(selector)].filter((each) => each.checkVisibility()).reverse();
    const reach = exactly ? 0 : Math.max(FINGER_PX * this.pixel - this.tokenSize / 2, 0);
    const least = Math.min(reach, ...tokens.map(gap));
    // Tokens that are drawn larger than their cells overlap without being a pile.
    const ahead = (token) => (token.dataset.size > 1 ? Infinity : apart(placeOf(token), point));
    return tokens.filter((each) => gap(each) <= least).sort((a, b) => ahead(a) - ahead(b) || 0);
  }

  // Replaces the sketch of that name, or with no element rubs it out.
  sketch(name, element) {
    this.#sketches.get(name)?.remove();
    this.#sketches.delete(name);
    if (!element) return;
    this.#sketches.set(name, element);
    this.svg.querySelector(".map-sketch").append(element);
  }

  sketched(name) {
    return this.#sketches.get(name);
  }

  // With `replacing`, only if that is what it says now.
  hint(text, replacing) {
    const hint = this.svg.parentElement.querySelector(".map-hint");
    if (replacing === undefined || replacing === hint.textContent) hint.textContent = text;
  }

  // Shows or hides the "menu" or "done" button beside the hint.
  offer(name, shown) {
    this.svg.parentElement.querySelector(`[data-map-${name}]`).hidden = !shown;
  }

  openDialog(path, values = {}) {
    htmx.ajax("GET", `${this.svg.dataset.address}${path}?${new URLSearchParams(values)}`, { target: "#dialog" });
  }

  inWords(distance) {
    const { unit } = this.svg.dataset;
    return `${distance.toLocaleString("en")} ${distance === 1 ? unit.replace(/(?<=x)es$|s$/, "") : unit}`;
  }
}
