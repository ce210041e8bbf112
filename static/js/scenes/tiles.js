// Fetches the tiles of a map's picture that are in view, at the size that the screen can show.
import { shape } from "./svg.js";

const WHOLE = "a";
const FINEST_SCREEN = 2; // device pixels for each CSS pixel. More would cost bytes that no eye gains from.
const STRETCH = 1.35; // how far a tile may be enlarged before the next level is used
const MOST_KEPT = 200;
const RETRY_MS = 3_000;

class Tiles {
  #drawn = new Map(); // by level, column and row
  #wanted = new Set();

  constructor(svg, holder) {
    Object.assign(this, { svg, holder });
    holder.replaceChildren(); // It may have come over from the last scene.
  }

  update(screenWidth) {
    const { address, width, height, grain, side, marks } = this.holder.parentNode.dataset;
    if (marks !== this.listed) [this.listed, this.marks] = [marks, marks && marks.split(";").map((level) => level.split(" ").map((row) => row.split(",")))];
    if (address !== this.address) this.#forget(() => true);
    Object.assign(this, { address, side: +side, grain: +grain, size: [+width, +height] });
    const view = this.svg.viewBox.baseVal;
    const top = Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / side)));
    const coarseness = (view.width / screenWidth / Math.min(devicePixelRatio, FINEST_SCREEN) / grain) * STRETCH;
    const level = Math.min(Math.max(Math.floor(Math.log2(coarseness)), 0), top);
    const span = side * grain * 2 ** level;
    const range = (start, length, whole) => [Math.max(Math.floor(start / span), 0), Math.min(Math.ceil((start + length) / span), Math.ceil(whole / side / 2 ** level))];
    const [[left, right], [upper, lower]] = [range(view.x, view.width, width), range(view.y, view.height, height)];
    this.#wanted = new Set();
    // The smallest lies under the rest, and shows where they have yet to come. An old one will do for that.
    if (!this.#drawn.has(`${top}/0-0`)) this.#want(top, 0, 0);
    this.#wanted.add(`${top}/0-0`);
    for (let row = upper; row < lower; row++) for (let column = left; column < right; column++) this.#want(level, column, row);
    this.level = level;
    this.#tidy();
  }

  #want(level, column, row) {
    const [key, mark] = [`${level}/${column}-${row}`, this.marks ? this.marks[level][row][column] : WHOLE];
    if (!mark) return;
    this.#wanted.add(key);
    const old = this.#drawn.get(key);
    if (old?.mark === mark) return;
    const pixel = this.grain * 2 ** level;
    // Each reaches a little under the next, or a hairline would show between them.
    const extent = (at, whole) => (whole / 2 ** level > (at + 1) * this.side ? this.side + 0.7 : Math.ceil(whole / 2 ** level) - at * this.side) * pixel;
    const box = { x: column * this.side * pixel, y: row * this.side * pixel, width: extent(column, this.size[0]), height: extent(row, this.size[1]) };
    const image = shape("image", { ...box, href: `${this.address}${key}-${mark}.webp`, preserveAspectRatio: "none", decoding: "async" });
    if (old && !old.loaded) old.image.remove();
    const tile = { image, mark, level, loaded: false, under: old?.loaded ? old.image : old?.under };
    this.#drawn.set(key, tile);
    image.onload = () => {
      tile.loaded = true;
      tile.under?.remove();
      this.#tidy();
    };
    // Its address may be out of date already, and then the new one is on its way.
    image.onerror = () => {
      image.remove();
      setTimeout(() => {
        tile.mark = null;
        this.holder.dispatchEvent(new Event("tile:failed", { bubbles: true }));
      }, RETRY_MS);
    };
    const finer = [...this.holder.children].find((each) => each.level < level);
    this.holder.insertBefore(Object.assign(image, { level }), finer ?? null);
  }

  // Finer ones would lie over those in view, and may be out of date.
  #tidy() {
    const complete = [...this.#wanted].every((key) => this.#drawn.get(key)?.loaded ?? true);
    const crowded = this.#drawn.size > MOST_KEPT;
    if (complete || crowded) this.#forget((key, { level }) => !this.#wanted.has(key) && (crowded || level !== this.level));
  }

  #forget(which) {
    for (const [key, tile] of this.#drawn) {
      if (!which(key, tile)) continue;
      tile.image.remove();
      tile.under?.remove();
      this.#drawn.delete(key);
    }
  }
}

export function keepTiles(svg) {
  let [tiles, width] = [null, 0];
  function update() {
    const holder = svg.querySelector(".map-picture > g");
    if (holder !== tiles?.holder) tiles = holder && new Tiles(svg, holder);
    // Until a view has been chosen, it is not known which are needed.
    if (width && svg.style.length) tiles?.update(width);
  }
  new ResizeObserver(() => {
    width = svg.parentElement.clientWidth;
    update();
  }).observe(svg);
  new MutationObserver(update).observe(svg, { subtree: true, attributeFilter: ["viewBox", "data-marks", "data-address"] });
  new MutationObserver(update).observe(svg.querySelector(".map-ground"), { childList: true });
  svg.addEventListener("tile:failed", update);
}
