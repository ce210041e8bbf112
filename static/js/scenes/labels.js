// Puts each token's label on a side where it covers no token, marker or other label. One with no such side is left out.
// The top token of a pile says how many there are, and a door's handle is drawn again over a token that covers it.
import { hold } from "../morphing.js";
import { group, isShown, placeOf, radiusOf, shape } from "./svg.js";

const ASKED_FOR = ":hover, :focus-visible, [data-chosen]";
const GAP_PX = 2;

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const urgency = (token) => (token.matches(ASKED_FOR) ? 2 : +token.matches(".acting"));

function sidesOf(body, { width, height }, gap) {
  const [x, y] = [body.x + (body.width - width) / 2, body.y + (body.height - height) / 2];
  const corners = [[x, body.y + body.height + gap], [x, body.y - height - gap], [body.x + body.width + gap, y], [body.x - width - gap, y]];
  return corners.map(([x, y]) => ({ x, y, width, height }));
}

function pileMarks(tokens, cell, pixel) {
  const piles = [];
  for (const each of tokens) {
    const pile = piles.find(([{ centre }]) => Math.hypot(centre.x - each.centre.x, centre.y - each.centre.y) * pixel < cell / 3);
    pile ? pile.unshift(each) : piles.push([each]);
  }
  const mark = ([{ body }, ...rest]) => {
    const count = shape("g", { class: "unzoomed" }, shape("circle", { r: 8 }), shape("text", { y: 4 }, rest.length + 1));
    return group("pile", { x: (body.x + 3) * pixel, y: (body.y + 3) * pixel }, count);
  };
  return piles.filter((pile) => pile.length > 1).map(mark);
}

function raisedHandles(svg, tokens, pixel) {
  const isCovered = ({ x, y }) => tokens.some(({ body }) => overlap(body, { x: x / pixel - 4, y: y / pixel - 4, width: 8, height: 8 }));
  const doors = [...svg.querySelectorAll("[data-door]")].filter((door) => isCovered(placeOf(door)) && isShown(door));
  return doors.map((door) => group(door.getAttribute("class"), placeOf(door), door.querySelector(".handle").cloneNode(true)));
}

// Boxes are in the labels' own units, which keep their size on the screen. All is read before anything is written.
function arrange(svg, over) {
  const [pixel, smallest, cell] = ["--pixel", "--token", "--cell"].map((name) => +svg.style.getPropertyValue(name));
  if (!pixel) return;
  const at = (element, { x, y, width, height }) => ({ x: placeOf(element).x / pixel + x, y: placeOf(element).y / pixel + y, width, height });
  const shown = (selector) => [...svg.querySelectorAll(selector)].filter(isShown);
  const tokens = shown(".token").map((token) => {
    const [label, urgent] = [token.querySelector(".token-label"), urgency(token)];
    const radius = (radiusOf(token, cell, smallest) / pixel) * (token.matches(".acting, [data-chosen]") ? 1.28 : 0.98); // with its halo
    const body = at(token, { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius });
    // Others stand on a large thing, such as a lorry, and their names go on it too.
    return { label, urgent, body, text: label.getBBox(), centre: at(token, { x: 0, y: 0 }), floor: token.matches(".thing") && token.dataset.size > 1 };
  });
  const markers = shown(".marker > .unzoomed").map((each) => at(each.parentNode, each.getBBox()));
  const taken = [...tokens.filter(({ floor }) => !floor).map(({ body }) => body), ...markers];
  const near = svg.hasAttribute("data-near");
  const marks = shape("g", {}, ...raisedHandles(svg, tokens, pixel), ...pileMarks(tokens, cell, pixel));
  if (!marks.isEqualNode(over.firstChild)) over.replaceChildren(marks);
  for (const { label, urgent, text, centre, body } of tokens.reverse().sort((a, b) => b.urgent - a.urgent)) {
    // Beside a token, a name could be taken for its neighbour's, so only one that is looked for goes there.
    const sides = sidesOf(body, text, GAP_PX).slice(0, urgent ? 4 : +near);
    const side = sides.find((each) => !taken.some((other) => overlap(each, other))) ?? (urgent === 2 && sides[0]);
    hold(label, "style");
    label.style.visibility = side ? "inherit" : "";
    if (!side) continue;
    taken.push({ ...side, x: side.x - 2 * GAP_PX, width: side.width + 4 * GAP_PX });
    label.style.translate = `${(side.x - centre.x - text.x) * pixel}px ${(side.y - centre.y - text.y) * pixel}px`;
  }
}

export function keepLabelsApart(svg) {
  const over = svg.querySelector(".map-sketch").appendChild(shape("g"));
  let frame = 0;
  function soon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => arrange(svg, over));
  }
  // A token that is being dragged takes its label along, and the rest are arranged when it is let go.
  const changed = new MutationObserver((changes) => changes.some(({ target }) => !target.carried) && soon());
  for (const layer of svg.querySelectorAll(".map-tokens, .map-markers, .map-doors")) {
    changed.observe(layer, { subtree: true, childList: true, characterData: true, attributeFilter: ["transform", "class", "data-chosen"] });
    for (const name of ["pointerover", "pointerout", "focusin", "focusout", "token:dropped"]) layer.addEventListener(name, soon);
  }
  // A zoom moves them, and a pan does not.
  let pixel = null;
  new MutationObserver(() => {
    if (pixel !== svg.style.getPropertyValue("--pixel")) soon();
    pixel = svg.style.getPropertyValue("--pixel");
  }).observe(svg, { attributeFilter: ["style"] });
  svg.closest(".scene").addEventListener("change", soon);
  document.fonts.ready.then(soon);
}
