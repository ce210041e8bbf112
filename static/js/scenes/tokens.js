// The tools that choose and move tokens, and that work doors and markers.
import { hold } from "../morphing.js";
import { carry } from "./carrying.js";
import { ARROWS } from "./gestures.js";
import { betweenTwoPoints, corners, trace } from "./strokes.js";
import { apart, isShown, placeOf } from "./svg.js";

const KEYS_REST_MS = 600;
const HANDLE_PX = 14;
const PAGES = { PageDown: 1, PageUp: -1 };
const isMovable = (token) => "movable" in token.dataset;

// Its side is plain from its colour.
const describe = ({ ariaLabel, dataset: { name } }) => name + ariaLabel.slice(name.length).replace(/^ \(.*\):/, ":");

class Selection {
  constructor(view) {
    this.view = view;
  }

  get tokens() {
    return [...this.view.svg.querySelectorAll("[data-chosen]")];
  }

  // Those that go along when this one is moved.
  with(token) {
    return this.tokens.includes(token) ? this.tokens.filter((each) => each !== token && isMovable(each) && !each.matches(".waiting")) : [];
  }

  set(tokens, more = "") {
    for (const token of this.tokens) token.removeAttribute("data-chosen");
    for (const token of tokens) {
      hold(token, "data-chosen");
      token.setAttribute("data-chosen", "");
    }
    const words = tokens.length > 1 ? `${tokens.length} tokens` : tokens[0] && describe(tokens[0]);
    this.view.hint(tokens.length ? `${words}.${more}` : "");
    this.view.offer("menu", tokens.length > 0);
  }

  toggle(token) {
    this.set(this.tokens.includes(token) ? this.tokens.filter((each) => each !== token) : [...this.tokens, token]);
  }

  openMenu(token) {
    const tokens = !token || this.tokens.includes(token) ? this.tokens : [token];
    if (tokens.length) this.view.openDialog("chosen/", tokens.map((each) => ["token", each.dataset.token]));
  }
}

// A door, a light or a marker. A GM's other press on a door gives all its states.
export function work(view, send, { dataset: { door, state, light, marker } }, otherwise = false) {
  const flipped = { open: "closed", closed: "open" }[state];
  if (marker || light) view.openDialog(marker ? `markers/${marker}/` : `lights/${light}/`);
  else if (view.svg.matches(".for-gms") && (otherwise || !flipped)) view.openDialog(`doors/${door}/`);
  else if (flipped) send(`doors/${door}/state/`, { state: flipped });
  else view.report("A window.");
}

// Tab stops at every door and marker on the way.
function skipToAToken(svg, event) {
  const [tokens, by] = [[...svg.querySelectorAll("[data-movable]")].filter(isShown), PAGES[event.key]];
  const nth = tokens.indexOf(event.target);
  event.preventDefault();
  tokens.at((nth < 0 ? Math.min(by, 0) : nth + by) % tokens.length)?.focus();
}

// Steps by the arrow keys add up to one move, which is made when they stop. Each turn is a waypoint.
function followTokenKeys(view, send, selection) {
  let walk = null;
  function stop(how) {
    if (!walk) return;
    const { timer, carried, token } = walk;
    walk = null;
    clearTimeout(timer);
    carried[how](placeOf(token));
  }
  function step(token, key) {
    const [from, { width, height }] = [placeOf(token), view.svg.dataset];
    const next = view.grid.snap(view.holds(from) ? view.grid.step(from, ...ARROWS[key]) : { x: width / 2, y: height / 2 }, +token.dataset.size);
    if (!view.holds(next)) return;
    walk ??= { token, carried: carry(view, send, token, selection.with(token), { pauses: false }) };
    if (walk.key !== key) walk.carried.mark();
    walk.key = key;
    walk.carried.move(next);
    view.reveal(next);
    clearTimeout(walk.timer);
    walk.timer = setTimeout(stop, KEYS_REST_MS, "end");
  }
  view.svg.addEventListener("focusout", () => stop("end"));
  view.svg.addEventListener("focusin", ({ target }) => target.matches("g:focus-visible") && view.reveal(placeOf(target)));
  view.svg.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const pressed = ["Enter", " "].includes(key);
    if (key in PAGES) return skipToAToken(view.svg, event);
    if (!target.matches("g[role=button]") || event.defaultPrevented) return;
    if (pressed || key in ARROWS) event.preventDefault();
    if (!isMovable(target)) return pressed && work(view, send, target, event.shiftKey);
    if (key in ARROWS) step(target, key);
    else if (key === "Escape") stop("cancel");
    else if (key === "Enter") walk ? stop("end") : selection.openMenu(target);
    else if (key === " ") selection.toggle(target);
  });
}

export function tokenTools(view, send) {
  const selection = new Selection(view);
  followTokenKeys(view, send, selection);
  view.frame.querySelector("[data-map-menu]").addEventListener("click", () => selection.openMenu());
  // A player always gets their own first.
  const pileAt = (point, exactly) => view.tokensAt(point, ".token", exactly).sort((a, b) => isMovable(b) - isMovable(a));

  // A handle that lies over a token gets only the taps that are nearer to it. Tapping a cell to go there must stay possible.
  function doorAt(point) {
    const { size } = view.grid;
    const door = view.nearest("[data-door]", point, Math.min(HANDLE_PX * view.pixel, size * 0.45));
    const token = door && view.nearest(".token", point, apart(placeOf(door), point));
    return token ? null : door;
  }

  function grab(point, among = "[data-movable]") {
    const pile = view.tokensAt(point, among);
    const token = pile.find((each) => each.matches("[data-chosen]")) ?? pile[0];
    if (!token) return null;
    const others = selection.with(token);
    if (!others.length) selection.set([]);
    return carry(view, send, token, others, { heldAt: point });
  }

  function menu(point) {
    const [door, [token]] = [doorAt(point), pileAt(point)];
    if (door) work(view, send, door, true);
    else if (token) selection.openMenu(token);
    return Boolean(door ?? token);
  }

  function tap(point) {
    const [chosen] = selection.tokens;
    const going = chosen && isMovable(chosen);
    const [door, pile] = [doorAt(point), pileAt(point, going)];
    if (door) return work(view, send, door);
    if (point.shift && pile.length) return selection.toggle(pile[0]);
    // Each tap goes one deeper into a pile.
    const stacked = pile.filter((each) => apart(placeOf(each), placeOf(pile[0])) < view.grid.size / 2 || each.dataset.size > 1);
    const token = stacked[stacked.indexOf(chosen) + 1];
    const others = going ? selection.with(chosen) : [];
    const deeper = stacked.indexOf(token) < stacked.length - 1 ? " Tap again for the one beneath." : "";
    selection.set(token ? [token] : [], token && (deeper || (isMovable(token) ? " Tap where to go." : "")));
    view.svg.dispatchEvent(new CustomEvent("token:tapped", { bubbles: true, detail: token }));
    if (pile.length) return;
    if (going && view.holds(point)) return carry(view, send, chosen, others).end(point);
    const handle = view.nearest("[data-marker]", { x: point.x, y: point.y + 12 * view.pixel }) ?? view.nearest("[data-door]", point);
    if (handle) return work(view, send, handle);
    const areas = [...view.svg.querySelectorAll(".shape[role=img]")].filter((each) => isShown(each) && each.firstElementChild.isPointInFill(new DOMPoint(point.x, point.y)));
    view.hint(areas.map((each) => `${each.ariaLabel}.`).join(" "));
  }

  const box = betweenTwoPoints(view, (a, b) => trace(view, corners(a, b)), (a, b) => {
    const inside = ({ x, y }) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
    view.sketch("tool");
    selection.set([...view.svg.querySelectorAll(".token")].filter((each) => inside(placeOf(each)) && isShown(each)));
  });

  function cancel() {
    box.cancel();
    selection.set([]);
  }

  return {
    move: { cancel, menu, tap, grab: (point) => (point.shift ? box.grab(point) : grab(point)) },
    select: {
      cancel,
      menu,
      hover: box.hover,
      grab: (point) => grab(point, "[data-chosen]") ?? box.grab(point),
      tap: (point) => (pileAt(point, true).length ? selection.toggle(pileAt(point, true)[0]) : box.tap(point)),
    },
  };
}
