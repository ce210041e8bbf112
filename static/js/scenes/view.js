// One drawing of a map: which part of it shows, and what is sketched over it.
import { hold } from "../morphing.js";
import { Grid } from "./grid.js";

const SMALLEST_TOKEN_PX = 22;
const LARGEST_CELL_PX = 240;
const LABELS_FROM_PX = 30;
const FINGER_PX = 22;

export function placeOf(element) {
  const { e: x, f: y } = element.transform.baseVal.consolidate().matrix;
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

export const caption = (text) => shape("g", { class: "unzoomed" }, shape("text", { y: -26 }, text));

export class View {
  #sketches = new Map();
  // Until someone pans or zooms, the whole map is kept in view.
  #whole = true;

  constructor(svg) {
    this.svg = svg;
    hold(svg, "viewBox", "style", "data-near");
    new ResizeObserver(() => svg.isConnected && this.draw()).observe(svg);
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

  // `pixel` is the board's pixels for each of the screen's.
  draw() {
    const [box, extent, { size }] = [this.svg.getBoundingClientRect(), this.#extent, this.grid];
    if (!box.width || !box.height) return;
    const widest = Math.max(extent.width / box.width, extent.height / box.height) * 1.02;
    if (this.#whole) Object.assign(this, { x: extent.width / 2, y: extent.height / 2, pixel: widest });
    this.pixel = Math.min(Math.max(this.pixel, size / LARGEST_CELL_PX), widest);
    this.x = Math.min(Math.max(this.x, 0), extent.width);
    this.y = Math.min(Math.max(this.y, 0), extent.height);
    const [width, height] = [box.width * this.pixel, box.height * this.pixel];
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.tokenSize = Math.max(size, SMALLEST_TOKEN_PX * this.pixel);
    this.svg.style.setProperty("--pixel", this.pixel);
    this.svg.style.setProperty("--token", this.tokenSize);
    this.svg.toggleAttribute("data-near", size / this.pixel >= LABELS_FROM_PX);
  }

  showAll() {
    this.#whole = true;
    this.draw();
  }

  pan(right, down) {
    this.#whole = false;
    this.x -= right * this.pixel;
    this.y -= down * this.pixel;
    this.draw();
  }

  zoom(factor, about) {
    const before = about && this.pointAt(about);
    this.#whole = false;
    this.pixel /= factor;
    this.draw();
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
  nearest(selector, point, reach = Math.max(this.tokenSize / 2, FINGER_PX * this.pixel)) {
    const gap = (element) => Math.hypot(placeOf(element).x - point.x, placeOf(element).y - point.y);
    return [...this.svg.querySelectorAll(selector)].filter((each) => gap(each) <= reach).sort((a, b) => gap(a) - gap(b))[0];
  }

  // Replaces the sketch of that name, or with no element rubs it out.
  sketch(name, element) {
    this.#sketches.get(name)?.remove();
    this.#sketches.delete(name);
    if (!element) return;
    this.#sketches.set(name, element);
    this.svg.querySelector(".map-sketch").append(element);
  }

  hint(text) {
    this.svg.parentElement.querySelector(".map-hint").textContent = text;
  }

  inWords(distance) {
    const { unit } = this.svg.dataset;
    return `${distance.toLocaleString("en")} ${distance === 1 ? unit.replace(/(?<=x)es$|s$/, "") : unit}`;
  }
}
