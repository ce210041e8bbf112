// Which part of a map shows.
import { hold } from "../morphing.js";
import { knownArea, ownPlace, shotOf } from "./framing.js";
import { Grid } from "./grid.js";

const SMALLEST_TOKEN_PX = 22;
const LARGEST_CELL_PX = 240;
const LABELS_FROM_PX = 26;
const ICONS_FROM_PX = 17;
const PLAYABLE_CELL_PX = 12; // With less, a player is shown what is round their own token instead.
const CLOSE_CELL_PX = 28;
const REST_MS = 150;

// `x` and `y` are the board's point at the middle, and `pixel` is the board's pixels for each of the screen's.
export class Camera {
  x = 0;
  y = 0;
  pixel = 1;
  // What is kept in view: "own", then "whole" once that is asked for, or nothing after a pan or a zoom.
  #keeping = "own";
  #limits = null;
  #drawn = null;
  #rest = 0;
  #slides = null;

  constructor(svg) {
    [this.svg, this.hand, this.frame] = [svg, svg.nextElementSibling, svg.parentElement];
    hold(svg, "viewBox", "style", "data-near", "data-far");
    new ResizeObserver(() => svg.isConnected && this.draw(true)).observe(this.frame);
    this.frame.addEventListener("click", ({ target }) => {
      const factor = target.closest("[data-zoom]")?.dataset.zoom;
      if (factor) +factor ? this.zoom(+factor) : this.#showAll();
      if (factor) this.settle();
    });
    this.draw();
  }

  get grid() {
    return new Grid(this.svg.querySelector(".map-grid").dataset);
  }

  draw(afresh = false) {
    const [{ width, height }, { size }, board] = [this.frame.getBoundingClientRect(), this.grid, this.svg.dataset];
    if (!width || !height) return;
    const all = { x: 0, y: 0, width: +board.width, height: +board.height + +board.bench };
    const widest = shotOf(all, this.frame);
    const changed = afresh || !this.#drawn || all.height !== this.#limits.all.height;
    this.#limits = { width, height, all, size, widest: widest.pixel };
    const carrying = [...this.svg.querySelectorAll("[data-movable]")].some((each) => each.carried);
    if (this.#keeping && !carrying) Object.assign(this, this.#shot(widest, changed));
    this.settle();
  }

  // As a party explores, the view changes only when it must.
  #shot(widest, afresh) {
    const { size } = this.#limits;
    const [known, own] = [knownArea(this.svg, size), this.#keeping === "own" && ownPlace(this.svg)];
    const whole = known ? shotOf(known, this.frame) : widest;
    if (own && size / whole.pixel < PLAYABLE_CELL_PX) {
      const around = { x: own.x - 2 * size, y: own.y - 2 * size, width: 4 * size, height: 4 * size };
      const stays = !afresh && size / this.pixel >= PLAYABLE_CELL_PX && this.shows(around);
      return stays ? {} : { ...own, pixel: size / CLOSE_CELL_PX };
    }
    return known && !afresh && this.shows(known) ? {} : whole;
  }

  shows({ x, y, width = 0, height = 0 }) {
    const [across, down] = [(this.#limits.width * this.pixel) / 2, (this.#limits.height * this.pixel) / 2];
    return x >= this.x - across && y >= this.y - down && x + width <= this.x + across && y + height <= this.y + down;
  }

  // The nearest point that is this many of the screen's pixels from either side.
  inset({ x, y }, margin) {
    const reach = Math.max((this.#limits?.width ?? 0) / 2 - margin, 0) * this.pixel;
    return { x: Math.min(Math.max(x, this.x - reach), this.x + reach), y };
  }

  #showAll() {
    this.#keeping = "whole";
    this.draw(true);
  }

  // Drawing a large map takes longer than a frame, so the last drawing is slid and stretched until the hand rests.
  #moveTo(x, y) {
    const [{ all }, drawn] = [this.#limits, this.#drawn];
    this.#keeping = null;
    [this.x, this.y] = [Math.min(Math.max(x, 0), all.width), Math.min(Math.max(y, 0), all.height)];
    const transform = `translate(${(drawn.x - this.x) / this.pixel}px, ${(drawn.y - this.y) / this.pixel}px) scale(${drawn.pixel / this.pixel})`;
    // An animation is moved by the compositor alone, where a style would have the page's layers sorted out again.
    this.#slides ??= [this.svg, this.hand].map((each) => each.animate(null, { duration: 1e9 }));
    for (const { effect } of this.#slides) effect.setKeyframes({ transform: [transform, transform] });
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.settle(), REST_MS);
  }

  settle() {
    if (!this.#limits) return;
    clearTimeout(this.#rest);
    const [{ x, y, pixel, svg }, { width, height, size }] = [this, this.#limits];
    const box = `${x - (width * pixel) / 2} ${y - (height * pixel) / 2} ${width * pixel} ${height * pixel}`;
    this.#slides?.forEach((each) => each.cancel());
    [this.#drawn, this.#slides] = [{ x, y, pixel }, null];
    this.tokenSize = Math.max(size, SMALLEST_TOKEN_PX * pixel);
    for (const each of [svg, this.hand]) {
      if (box !== each.getAttribute("viewBox")) each.setAttribute("viewBox", box);
      for (const [name, value] of Object.entries({ "--cell": size, "--pixel": pixel, "--token": this.tokenSize })) each.style.setProperty(name, value);
    }
    svg.toggleAttribute("data-near", size / pixel >= LABELS_FROM_PX);
    svg.toggleAttribute("data-far", size / pixel < ICONS_FROM_PX);
  }

  pan(right, down) {
    this.#moveTo(this.x - right * this.pixel, this.y - down * this.pixel);
  }

  // The point under `about` stays where it is.
  zoom(factor, about) {
    const [fixed, before] = [about ? this.pointAt(about) : this, this.pixel];
    this.pixel = Math.min(Math.max(before / factor, this.#limits.size / LARGEST_CELL_PX), this.#limits.widest);
    this.#moveTo(fixed.x + ((this.x - fixed.x) * this.pixel) / before, fixed.y + ((this.y - fixed.y) * this.pixel) / before);
  }

  reveal(point) {
    if (this.shows(point)) return;
    this.#moveTo(point.x, point.y);
    this.settle();
  }

  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return { x: this.x + (clientX - left - width / 2) * this.pixel, y: this.y + (clientY - top - height / 2) * this.pixel };
  }
}
