// An ordinary page of the campaign, shown in the side panel. It shares the table's stream, secrecy and keys.
import { tabletop } from "./panes.js";

const MOST_KEPT = 200;
export const home = new URL(tabletop.dataset.campaign, location).href;
const frames = () => [...document.querySelectorAll(".pane iframe")];
// A page misses what happens between the server's drawing it and its scripts' running.
let recent = [];
// For each page, the topics that it has yet to be told of. One that is out of sight fetches nothing until it is shown.
const untold = new WeakMap();

const tell = (frame, name, detail) => frame.contentDocument?.dispatchEvent(new CustomEvent(`live:${name}`, { detail }));

function tellTopics(frame, topics = []) {
  const waiting = untold.get(frame.contentDocument);
  topics.forEach((topic) => waiting?.add(topic));
  if (!waiting?.size || getComputedStyle(frame).visibility === "hidden") return;
  tell(frame, "outdated", { topics: [...waiting] });
  waiting.clear();
}

/** `ready(frame)` is called for each page that it comes to show. */
export function frameFor(address, title, ready) {
  const frame = Object.assign(document.createElement("iframe"), { src: address, title });
  function adopt() {
    const page = frame.contentDocument;
    if (!page || untold.has(page)) return;
    untold.set(page, new Set());
    tellTopics(frame, recent.filter(({ at }) => at >= frame.contentWindow.performance.timeOrigin).flatMap(({ topics }) => topics));
    copySecrecy(frame);
    page.addEventListener("htmx:confirm", () => copySecrecy(frame), true); // The page may have redrawn its form since.
    page.addEventListener("click", ({ target }) => {
      const link = target.closest("a[href]:not([target], [download])");
      // A link in a drawing has no string for its `href`.
      if (link && !new URL(link.getAttribute("href"), page.baseURI).href.startsWith(home)) link.setAttribute("target", "_blank");
    });
    ready(frame);
  }
  frame.addEventListener("frame:ready", adopt);
  frame.addEventListener("load", adopt); // An error page does not say that it is ready.
  return frame;
}

// A page rolls with a form of its own, which is hidden. The table's is the one in view.
function copySecrecy({ contentDocument: page }) {
  const secrecy = document.getElementById("secrecy");
  if (!secrecy || !page?.querySelector("[data-framed] body")) return;
  // Without one it would roll as the member last chose, perhaps on another device.
  if (!page.getElementById("secrecy")) page.body.append(secrecy.cloneNode(true));
  for (const field of page.querySelectorAll("#secrecy [name]")) {
    const shown = secrecy.elements[field.name];
    if (shown) Object.assign(field, { value: shown.value, checked: shown.checked });
  }
}

/** The link that this click would follow in the same tab, if any. */
export function linkFollowedBy(event) {
  const link = event.target.closest("a[href]");
  const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  return plain && link && !link.target && !link.hasAttribute("download") && !link.getAttribute("href").startsWith("#") ? link : null;
}

document.addEventListener("change", ({ target }) => target.closest("#secrecy") && frames().forEach(copySecrecy));

// The table itself shows the entry, the alert and the handout.
document.addEventListener("live:news", ({ detail: { topics, entries, signal } }) => {
  if (topics) recent = [...recent.slice(-MOST_KEPT), { at: Date.now(), topics }];
  for (const frame of frames()) {
    tellTopics(frame, topics);
    tell(frame, "news", { entries, signal: signal?.scene && signal });
  }
});
tabletop.addEventListener("pane:shown", () => frames().forEach((frame) => tellTopics(frame)));
document.addEventListener("live:regions", ({ detail }) => frames().forEach((frame) => tell(frame, "regions", detail)));
