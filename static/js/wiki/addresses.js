// Gives the links in log entries and markers their addresses, which differ between readers who share the markup.
import { hold } from "../morphing.js";
import { get } from "../requests.js";

const MOST_AT_ONCE = 60;
// A reworded clue changes its log entries too.
const CHANGES_WITH = { marker: "scene", clue: "clues", entry: "clues" };
const source = document.querySelector("meta[name=wiki]").dataset.addresses;
const known = new Map(); // for each holder, a promise of its links' addresses

async function fetched(holders) {
  const response = await get(`${source}?${new URLSearchParams(holders.map((holder) => ["in", holder]))}`).catch(() => null);
  if (response?.ok) return response.json();
  for (const holder of holders) known.delete(holder); // The next change to the page tries again.
  return {};
}

export function fill() {
  const links = [...document.querySelectorAll("a[data-link-in]")];
  const wanted = [...new Set(links.map((link) => link.dataset.linkIn))].filter((holder) => !known.has(holder));
  while (wanted.length) {
    const holders = wanted.splice(0, MOST_AT_ONCE);
    const answer = fetched(holders);
    for (const holder of holders) known.set(holder, answer.then((found) => found[holder]));
  }
  links.forEach(async (link) => {
    const asked = known.get(link.dataset.linkIn);
    const addresses = await asked;
    if (!addresses || asked !== known.get(link.dataset.linkIn)) return;
    const address = addresses[link.dataset.nth];
    hold(link, "href");
    if (!address) link.removeAttribute("href");
    else if (address !== link.getAttribute("href")) link.setAttribute("href", address);
  });
}

document.addEventListener("live:news", ({ detail: { topics = [] } }) => {
  const everything = topics.includes("wiki") || topics.includes("random-tables");
  const outdated = [...known.keys()].filter((holder) => everything || topics.includes(CHANGES_WITH[holder.split(".")[0]]));
  outdated.forEach((holder) => known.delete(holder));
  if (outdated.length) fill();
});

// The map would take the press for itself.
for (const name of ["pointerdown", "touchend"]) {
  document.addEventListener(name, (event) => event.target.closest?.("svg a[href]") && event.stopPropagation(), true);
}

// Scripts that follow links expect HTML's, whose `href` is a string.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.("svg a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  event.preventDefault();
  event.stopPropagation();
  const plain = Object.assign(document.createElement("a"), { href: link.getAttribute("href"), hidden: true });
  link.closest("svg").after(plain);
  plain.click();
  plain.remove();
}, true);
