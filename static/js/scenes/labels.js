// Puts each label on a side where it covers no token, marker or other label. One with no such side is left out.
// The top token of a pile says how many there are, and a door's handle is drawn again over a token that covers it.
import { hold } from "../morphing.js";
import { group, isShown, placeOf, radiusOf, shape } from "./svg.js";

const ASKED_FOR = ":hover, :focus-visible, [data-chosen]";
const GAP_PX = 2;
const HANDLE_PX = 11;

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const urgency = (token) => (token.matches(ASKED_FOR) ? 2 : +token.matches(".acting"));

function sidesOf(body, { width, height }) {
  const [x, y] = [body.x + (body.width - width) / 2, body.y + (body.height - height) / 2];
  const corners = [[x, body.y + body.height + GAP_PX], [x, body.y - height - GAP_PX], [body.x + body.width + GAP_PX, y], [body.x - width - GAP_PX, y]];
  return corners.map(([x, y]) => ({ x, y, width, height }));
}

// Each with its top token first.
function pilesOf(tokens, cell, pixel) {
  const piles = [];
  for (const each of tokens) {
    const pile = piles.find(([{ centre }]) => Math.hypot(centre.x - each.centre.x, centre.y - each.centre.y) * pixel < cell / 3);
    pile ? pile.unshift(each) : piles.push([each]);
  }
  return piles;
}

function pileMark([{ body }, ...rest], pixel) {
  const count = shape("g", { class: "unzoomed" }, shape("circle", { r: 8 }), shape("text", { y: 4 }, rest.length + 1));
  return group("pile", { x: (body.x + 3) * pixel, y: (body.y + 3) * pixel }, count);
}

function showTheChosen(pile) {
  const depth = pile.findIndex(({ token }) => token.matches("[data-chosen]"));
  pile.forEach(({ token }, nth) => {
    hold(token, "data-above-chosen");
    token.toggleAttribute("data-above-chosen", nth < depth);
  });
}

function raisedHandles(svg, tokens, pixel) {
  const isCovered = ({ x, y }) => tokens.some(({ body }) => overlap(body, { x: x / pixel - 4, y: y / pixel - 4, width: 8, height: 8 }));
  const doors = [...svg.querySelectorAll("[data-door]")].filter((door) => isCovered(placeOf(door)) && isShown(door));
  return doors.map((door) => group(door.getAttribute("class"), placeOf(door), door.querySelector(".handle").cloneNode(true)));
}

// Boxes are in the labels' own units, which keep their size on the screen.
function measure(svg, pixel, cell, smallest) {
  const at = (element, { x, y, width, height }) => ({ x: placeOf(element).x / pixel + x, y: placeOf(element).y / pixel + y, width, height });
  const around = (element, radius) => at(element, { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius });
  const shown = (selector) => [...svg.querySelectorAll(selector)].filter(isShown);
  const labelled = (holder, label) => ({ label, text: label.getBBox(), centre: around(holder, 0) });
  return {
    tokens: shown(".token").map((token) => {
      const radius = (radiusOf(token, cell, smallest) / pixel) * (token.matches(".acting, [data-chosen]") ? 1.2 : 0.98); // with its halo
      return { token, urgent: urgency(token), body: around(token, radius), ...labelled(token, token.querySelector(".token-label")) };
    }),
    areas: shown(".shape-label").map((label) => {
      const { x, y, width, height } = label.closest(".shape").firstElementChild.getBBox();
      const outline = { x: x / pixel, y: y / pixel, width: width / pixel, height: height / pixel };
      const bodies = label.closest(".circle") ? [outline] : [around(label.parentNode, smallest / pixel / 2), outline];
      return { bodies, ...labelled(label.parentNode, label) };
    }),
    markers: shown(".marker > .unzoomed, .shape .unzoomed").map((each) => at(each.parentNode, each.getBBox())),
    doors: () => shown(".door").map((door) => around(door, HANDLE_PX)),
  };
}

// All is read before anything is written.
function arrange(svg, over) {
  const [pixel, cell, smallest] = ["--pixel", "--cell", "--token"].map((name) => +svg.style.getPropertyValue(name));
  if (!pixel) return;
  const { tokens, areas, markers, doors } = measure(svg, pixel, cell, smallest);
  const piles = pilesOf(tokens, cell, pixel);
  piles.forEach(showTheChosen);
  const marks = shape("g", {}, ...raisedHandles(svg, tokens, pixel), ...piles.filter((pile) => pile[1]).map((pile) => pileMark(pile, pixel)));
  if (!marks.isEqualNode(over.firstChild)) over.replaceChildren(marks);

  // Others stand on a large thing, such as a lorry, and their names go on it too.
  const taken = [...tokens.filter(({ token }) => !(token.matches(".thing") && token.dataset.size > 1)).map(({ body }) => body), ...markers];
  function place({ label, text, centre }, sides, needed) {
    const side = sides.find((each) => !taken.some((other) => overlap(each, other))) ?? (needed && sides[0]);
    hold(label, "style");
    label.style.visibility = side ? "inherit" : "";
    if (!side) return;
    taken.push({ ...side, x: side.x - 2 * GAP_PX, width: side.width + 4 * GAP_PX });
    label.style.translate = `${(side.x - centre.x - text.x) * pixel}px ${(side.y - centre.y - text.y) * pixel}px`;
  }
  const near = svg.hasAttribute("data-near");
  // Beside a token, a name could be taken for its neighbour's, so only one that is looked for goes there.
  for (const each of tokens.reverse().sort((a, b) => b.urgent - a.urgent)) place(each, sidesOf(each.body, each.text).slice(0, each.urgent ? 4 : 2 * near), each.urgent === 2);
  if (areas.length) taken.push(...doors());
  for (const each of areas) place(each, each.bodies.flatMap((body) => sidesOf(body, each.text)));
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
  for (const layer of svg.querySelectorAll(".map-tokens, .map-markers, .map-doors, .map-shapes")) {
    changed.observe(layer, { subtree: true, childList: true, characterData: true, attributeFilter: ["transform", "class", "data-chosen"] });
    for (const name of ["pointerover", "pointerout"]) layer.addEventListener(name, ({ buttons }) => buttons || soon());
    for (const name of ["keyup", "focusout", "token:dropped"]) layer.addEventListener(name, soon);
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
