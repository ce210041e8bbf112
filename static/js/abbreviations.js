// A game's abbreviations explain themselves wherever they stand. They are found in the text and underlined as a
// highlight, which changes no markup, so live updates and typing are not disturbed.
const meanings = JSON.parse(document.querySelector("meta[name=abbreviations]").content);
// One that could be an ordinary word, such as End, counts only before a number.
const spelt = (short) => (short === short.toUpperCase() ? `${short}[sS]?(?![\\p{L}])` : `${short}(?= ?[+−\\d])`);
const PATTERN = new RegExp(`(?<![\\p{L}])(?:${Object.keys(meanings).map((short) => `(${spelt(short)})`).join("|")})`, "gu");
const UNMARKED = ".prose, .speech, .holds-prose, .avatar, .visually-hidden, svg, textarea, select, #term-tip";
const PAUSE_MS = 200;
const FINGER = 12;
const MOST_NEAR = 2000; // characters in an element that is searched at every move of the pointer

const tip = Object.assign(document.createElement("div"), { id: "term-tip", role: "tooltip", popover: "manual" });
const shortOf = (match) => Object.keys(meanings)[match.slice(1).findIndex(Boolean)];
const explained = new Set();
let described = null;
let byTab = false;
let timer;

function* termsIn(root) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    for (const match of text.data.matchAll(PATTERN)) {
      if (text.parentElement.closest(UNMARKED)) break;
      yield { short: shortOf(match), startContainer: text, endContainer: text, startOffset: match.index, endOffset: match.index + match[0].length };
    }
  }
}

// Chromium paints every highlight again at any change of style, as in each frame of a drag, so only those in view are set.
const inView = new Set();
let terms = new Map(); // by the element that holds them
const highlight = () => CSS.highlights?.set("term", new Highlight(...[...inView].flatMap((holder) => terms.get(holder) ?? [])));
const viewport = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) isIntersecting ? inView.add(target) : inView.delete(target);
  highlight();
});

function underline() {
  const before = terms;
  [timer, terms] = [null, new Map()];
  for (const term of termsIn(document.body)) {
    const holder = term.startContainer.parentElement;
    if (!terms.has(holder)) terms.set(holder, []);
    terms.get(holder).push(new StaticRange(term));
    viewport.observe(holder);
  }
  for (const holder of [...before.keys()].filter((each) => !terms.has(each))) {
    viewport.unobserve(holder);
    inView.delete(holder);
  }
  highlight();
}

function termAt({ target, clientX, clientY }, slack) {
  if (target.textContent.length > MOST_NEAR) return null;
  for (const term of termsIn(target)) {
    const range = new Range();
    range.setStart(term.startContainer, term.startOffset);
    range.setEnd(term.endContainer, term.endOffset);
    const box = range.getBoundingClientRect();
    const near = clientX > box.left - slack && clientX < box.right + slack && clientY > box.top - slack && clientY < box.bottom + slack;
    if (box.width && near) return { short: term.short, box };
  }
  // On a phone a table's cell carries its heading, which a style draws.
  const [heading] = target.dataset.label?.matchAll(PATTERN) ?? [];
  return heading && { short: shortOf(heading), box: target.getBoundingClientRect() };
}

function show(lines, box, within) {
  // All outside a modal dialog is inert.
  const home = within.closest("dialog, main") ?? document.querySelector("main");
  if (tip.parentElement !== home) home.append(tip);
  if (tip.textContent !== lines.join("\n")) tip.textContent = lines.join("\n");
  tip.togglePopover(true);
  const { offsetWidth: width, offsetHeight: height } = tip;
  tip.style.left = `${Math.max(8, Math.min(box.left + (box.width - width) / 2, document.documentElement.clientWidth - width - 8))}px`;
  tip.style.top = `${box.top > height + 8 ? box.top - height - 2 : box.bottom + 2}px`;
}

function hide() {
  if (described?.getAttribute("aria-describedby") === tip.id) described.removeAttribute("aria-describedby");
  described = null;
  tip.remove();
}

const line = (short) => `${short}: ${meanings[short]}`;

// The tip lets clicks through, so staying on it is judged by place.
function onTip({ clientX, clientY }) {
  const { left, right, top, bottom } = tip.getBoundingClientRect();
  return tip.isConnected && clientX >= left && clientX <= right && clientY >= top - 4 && clientY <= bottom + 4;
}

document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch" || event.buttons) return;
  const term = termAt(event, 2);
  if (term) show([line(term.short)], term.box, event.target);
  else if (!onTip(event) && !described) hide();
});

document.addEventListener("pointerdown", () => {
  byTab = false;
  hide();
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerType !== "touch") return;
  const term = termAt(event, FINGER);
  // A button that is tapped all evening explains itself only the first time.
  if (!term || (event.target.closest("button, a") && explained.has(term.short))) return;
  explained.add(term.short);
  show([line(term.short)], term.box, event.target);
});

document.addEventListener("focusin", ({ target }) => {
  if (!byTab || !target.matches("a, button, input, select, summary")) return;
  const name = target.ariaLabel ?? (target.labels?.[0] ?? target).textContent;
  const shorts = new Set([...name.matchAll(PATTERN)].map(shortOf));
  if (!shorts.size) return;
  // The browser scrolls to it first.
  requestAnimationFrame(() => {
    if (document.activeElement !== target) return;
    show([...shorts].map(line), (target.closest(".field, .autosave:has(label)") ?? target).getBoundingClientRect(), target);
    described = target;
    if (!target.hasAttribute("aria-describedby")) target.setAttribute("aria-describedby", tip.id);
  });
});

document.addEventListener("focusout", () => described && hide());
document.addEventListener("scroll", ({ target }) => target.contains(tip) && hide(), { capture: true, passive: true });
document.addEventListener("keydown", (event) => {
  byTab = event.key === "Tab";
  if (event.key === "Escape" && tip.isConnected && !described) event.preventDefault();
  hide();
});

const inAMap = ({ target }) => (target.closest ? target : target.parentElement)?.closest(".map-frame");
new MutationObserver((changes) => changes.every(inAMap) || (timer ??= setTimeout(underline, PAUSE_MS))).observe(document.body, { childList: true, characterData: true, subtree: true });
underline();
