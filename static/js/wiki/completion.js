// Offers pages as a [[link]] is typed. Arrows choose, Enter or Tab takes, Escape dismisses.
import { get } from "../requests.js";
import { insert, partsOf, pointBelow } from "./box.js";

const OPEN_LINK = /\[\[([^[\]|\n]{0,200})$/;
const REST_OF_LINK = /^[^[\]|\n]*(?=\]\]|\|[^[\]\n]*\]\])/;
const PAUSE_MS = 100;
let timer = 0;

const typedIn = (box) => OPEN_LINK.exec(box.value.slice(Math.max(0, box.selectionStart - 210), box.selectionStart))?.[1];
const isBox = (element) => element.matches?.("[data-editor] textarea");

function close(box) {
  clearTimeout(timer);
  partsOf(box).list.hidden = true;
  box.removeAttribute("aria-activedescendant");
}

function choose(box, option) {
  for (const each of option.parentElement.children) each.ariaSelected = each === option;
  box.setAttribute("aria-activedescendant", option.id);
}

async function offer(box, typed) {
  const { editor, list } = partsOf(box);
  const address = `${editor.dataset.suggestions}?${new URLSearchParams({ typed })}`;
  const response = await get(address).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (typedIn(box) !== typed || document.activeElement !== box) return;
  list.innerHTML = html;
  if (!list.children.length) return close(box);
  [...list.children].forEach((option, place) => (option.id = `${list.id}-${place}`));
  list.hidden = false;
  const { left, top } = pointBelow(box, box.selectionStart - typed.length);
  list.style.top = `${top}px`;
  list.style.setProperty("--caret", `${left}px`);
  list.scrollIntoView({ block: "nearest" }); // A long text is typed on the window's last line.
  choose(box, list.firstElementChild);
}

function take(box, option) {
  const caret = box.selectionStart;
  const rest = REST_OF_LINK.exec(box.value.slice(caret))?.[0];
  box.setSelectionRange(caret - typedIn(box).length, caret + (rest?.length ?? 0));
  insert(box, option.dataset.completion + (rest === undefined ? "]]" : ""));
  if (rest !== undefined) box.selectionStart = box.selectionEnd = box.value.indexOf("]]", box.selectionEnd) + 2;
  close(box);
}

document.addEventListener("input", ({ target: box }) => {
  if (!isBox(box)) return;
  const typed = typedIn(box);
  if (typed === undefined) return close(box);
  clearTimeout(timer);
  timer = setTimeout(offer, PAUSE_MS, box, typed);
});

document.addEventListener("keydown", (event) => {
  const { target: box, key } = event;
  if (!isBox(box) || event.isComposing || partsOf(box).list.hidden) return;
  const { list } = partsOf(box);
  const chosen = list.querySelector("[aria-selected=true]");
  if (typedIn(box) === undefined) return close(box);
  if (key === "ArrowDown") choose(box, chosen.nextElementSibling ?? list.firstElementChild);
  else if (key === "ArrowUp") choose(box, chosen.previousElementSibling ?? list.lastElementChild);
  else if (key === "Enter" || key === "Tab") take(box, chosen);
  else if (key === "Escape") close(box);
  else return;
  event.preventDefault();
});

// On the press, since by the click the box would have lost its focus.
document.addEventListener("mousedown", (event) => {
  if (isBox(event.target)) close(event.target);
  const option = event.target.closest?.(".suggestions [data-completion]");
  if (!option) return;
  event.preventDefault();
  const { box } = partsOf(option);
  if (typedIn(box) === undefined) close(box);
  else take(box, option);
});

document.addEventListener("focusout", ({ target }) => isBox(target) && close(target));
