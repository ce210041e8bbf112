// Which part of the map a display shows. It knows only what is in the page, so moving can give nothing away.
import { hold } from "../morphing.js";
import { Grid } from "../scenes/grid.js";
import { keepLabelsApart } from "../scenes/labels.js";
import { keepTiles } from "../scenes/tiles.js";
import { placeOf } from "../scenes/svg.js";

const GLIDE_MS = 700;
const CELLS_AROUND = 6; // whoever acts
const LARGEST_CELL = 1 / 4; // of the screen's height
const still = matchMedia("(prefers-reduced-motion: reduce)");

const between = (from, to, share) => from + (to - from) * share;

// A shot is the board's point at the middle of the screen, and the board's pixels for each of the screen's.
export class Camera {
  #shot = null;
  #aim = null;
  #frame = 0;
  #followed = null;

  constructor(svg) {
    this.svg = svg;
    hold(svg, "viewBox", "style", "data-near");
    keepLabelsApart(svg);
    keepTiles(svg);
  }

  get grid() {
    return new Grid(this.svg.querySelector(".map-grid").dataset);
  }

  get #board() {
    return { left: 0, top: 0, width: +this.svg.dataset.width, height: +this.svg.dataset.height };
  }

  // A screen that is not steered shows as much as the party knows, and some room to explore into.
  get #known() {
    const bounds = this.svg.querySelector(".map-dim + .map-unknown")?.dataset.bounds;
    if (!bounds) return this.#board;
    const step = CELLS_AROUND * this.grid.size;
    const [left, top, right, bottom] = bounds.split(" ").map((at, nth) => Math[nth < 2 ? "floor" : "ceil"](at / step + (nth < 2 ? -0.1 : 0.1)) * step);
    return { left, top, width: right - left, height: bottom - top };
  }

  point({ framing, inches, area }) {
    this.box = this.svg.getBoundingClientRect();
    if (!this.box.width || !this.box.height) return;
    const [left, top, width, height] = area.split(" ").map(Number);
    const sent = area ? { left, top, width, height } : framing === "flat" ? this.#board : this.#known;
    if (framing !== "acting") this.#followed = null;
    if (framing === "flat") return this.#cut(this.#flat(sent, +inches));
    this.#glide(this.#onTheBoard(this.#fitting(framing === "acting" ? this.#aroundTheActing() : sent)));
  }

  #fitting({ left, top, width, height }) {
    const closest = this.grid.size / (this.box.height * LARGEST_CELL);
    return { x: left + width / 2, y: top + height / 2, pixel: Math.max(width / this.box.width, height / this.box.height, closest) };
  }

  // No room is spent on what lies beyond the map's edge.
  #onTheBoard(shot) {
    const { width, height } = this.#board;
    const pixel = Math.min(shot.pixel, this.#fitting(this.#board).pixel);
    const within = (at, seen, whole) => (seen >= whole ? whole / 2 : Math.min(Math.max(at, seen / 2), whole - seen / 2));
    return { x: within(shot.x, this.box.width * pixel, width), y: within(shot.y, this.box.height * pixel, height), pixel };
  }

  // While whoever acts is out of sight, the view stays where it was.
  #aroundTheActing() {
    const places = [...this.svg.querySelectorAll(".token.acting:not(.waiting)")].map(placeOf);
    if (!document.querySelector(".in-a-fight")) this.#followed = null;
    else if (places.length) {
      const [xs, ys, margin] = [places.map(({ x }) => x), places.map(({ y }) => y), CELLS_AROUND * this.grid.size];
      const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
      this.#followed = { left, top, width: Math.max(...xs) + margin - left, height: Math.max(...ys) + margin - top };
    }
    return this.#followed ?? this.#known;
  }

  // A cell's centre is at the middle, so a new view moves the map by whole cells under the miniatures.
  #flat({ left, top, width, height }, inches) {
    const pixelsAnInch = Math.hypot(screen.width, screen.height) / inches;
    return { ...this.grid.snap({ x: left + width / 2, y: top + height / 2 }), pixel: this.grid.size / pixelsAnInch };
  }

  #cut(shot) {
    cancelAnimationFrame(this.#frame);
    this.#aim = shot;
    this.#draw(shot);
  }

  #glide(aim) {
    if (!this.#shot || still.matches || document.hidden) return this.#cut(aim);
    if (JSON.stringify(aim) === JSON.stringify(this.#aim)) return this.#draw(this.#shot);
    cancelAnimationFrame(this.#frame);
    this.#aim = aim;
    const [from, began] = [this.#shot, performance.now()];
    const step = () => {
      const share = 1 - (1 - Math.min((performance.now() - began) / GLIDE_MS, 1)) ** 3;
      this.#draw({ x: between(from.x, aim.x, share), y: between(from.y, aim.y, share), pixel: between(from.pixel, aim.pixel, share) });
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  #draw(shot) {
    const { x, y, pixel } = (this.#shot = shot);
    const [width, height, { size }] = [this.box.width * pixel, this.box.height * pixel, this.grid];
    const em = parseFloat(getComputedStyle(document.documentElement).fontSize) * pixel;
    this.svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    // The map's labels are made for 16 px type at arm's length.
    this.svg.style.setProperty("--pixel", em / 13);
    this.svg.style.setProperty("--cell", size);
    this.svg.style.setProperty("--token", this.svg.closest(".flat") ? size : Math.max(size, 1.5 * em));
    this.svg.toggleAttribute("data-near", size >= 2.75 * em);
  }
}
