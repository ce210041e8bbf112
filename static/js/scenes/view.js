// One drawing of a map as its tools use it: what is where, what is sketched over it, and what is said about it.
import { Camera } from "./camera.js";
import { apart, isShown, placeOf, radiusOf } from "./svg.js";

const FINGER_PX = 22;
const REPORT_MS = 5_000;
const NUMBER = new Intl.NumberFormat("en"); // Making one takes a frame, so it is not left for the first drag.

const isBuiltLike = (a, b) =>
  a.nodeName === b.nodeName && a.attributes?.length === b.attributes?.length && a.childNodes.length === b.childNodes.length &&
  [...a.childNodes].every((child, nth) => isBuiltLike(child, b.childNodes[nth]));

// A sketch changes in every frame of a drag, and a new element would have the browser try each :has() on the page again.
function copyOnto(node, model) {
  if (node.nodeType === Node.TEXT_NODE) return void (node.data = model.data);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  node.childNodes.forEach((child, nth) => copyOnto(child, model.childNodes[nth]));
}

export class View extends Camera {
  #sketches = new Map();
  #fading = null;

  holds({ x, y }) {
    return x >= 0 && y >= 0 && x < this.svg.dataset.width && y < this.svg.dataset.height;
  }

  // However small it is drawn, a thing can be touched from half a finger away.
  nearest(selector, point, reach = FINGER_PX * this.pixel) {
    const gap = (element) => apart(placeOf(element), point);
    return [...this.svg.querySelectorAll(selector)].filter((each) => gap(each) <= reach && isShown(each)).sort((a, b) => gap(a) - gap(b))[0];
  }

  // Those under the point, the top one first. If it misses them all, those that are nearest within half a finger.
  tokensAt(point, selector = ".token", exactly = false) {
    const { size } = this.grid;
    const gap = (token) => Math.max(apart(placeOf(token), point) - radiusOf(token, size, this.tokenSize), 0);
    const reach = exactly ? 0 : Math.max(FINGER_PX * this.pixel - this.tokenSize / 2, 0);
    const tokens = [...this.svg.querySelectorAll(selector)].filter((each) => gap(each) <= reach && isShown(each)).reverse();
    const least = Math.min(reach, ...tokens.map(gap));
    // Tokens that are drawn larger than their cells overlap without being a pile.
    const ahead = (token) => (token.dataset.size > 1 ? Infinity : apart(placeOf(token), point));
    return tokens.filter((each) => gap(each) <= least).sort((a, b) => ahead(a) - ahead(b) || 0);
  }

  // Replaces the sketch of that name, or with no element rubs it out.
  sketch(name, element) {
    const { drawn } = this.#sketches.get(name) ?? {};
    if (drawn && element && isBuiltLike(drawn, element)) {
      this.#sketches.set(name, { drawn, element });
      return copyOnto(drawn, element);
    }
    drawn?.remove();
    if (element) this.#sketches.set(name, { drawn: this.hand.firstChild.appendChild(element), element });
    else this.#sketches.delete(name);
  }

  sketched(name) {
    return this.#sketches.get(name)?.element;
  }

  // With `replacing`, only if that is what it says now.
  hint(text, replacing) {
    const hint = this.frame.querySelector(".map-hint");
    if (replacing !== undefined && replacing !== hint.textContent) return;
    if (text || hint.firstChild) (hint.firstChild ?? hint.appendChild(new Text())).data = text;
    this.#fading?.cancel();
  }

  // A hint about what has been done, which need not go on covering the map.
  report(text) {
    this.hint(text);
    this.#fading = this.frame.querySelector(".map-hint").animate({ opacity: 0 }, { delay: REPORT_MS, fill: "forwards" });
  }

  // Shows or hides the "menu" or "done" button beside the hint.
  offer(name, shown) {
    const button = this.frame.querySelector(`[data-map-${name}]`);
    if (!shown && button === document.activeElement) this.svg.focus({ preventScroll: true });
    button.toggleAttribute("hidden", !shown);
  }

  openDialog(path, values = {}) {
    htmx.ajax("GET", `${this.svg.dataset.address}${path}?${new URLSearchParams(values)}`, { target: "#dialog" });
  }

  inWords(distance) {
    const { unit } = this.svg.dataset;
    return `${NUMBER.format(distance)} ${distance === 1 ? unit.replace(/(?<=x)es$|s$/, "") : unit}`;
  }
}
