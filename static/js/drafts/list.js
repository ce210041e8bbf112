// Shows drafts away from their forms, so that words whose field or page has gone can still be copied.
import { allDrafts, drop, wordsOf } from "./store.js";

const list = document.getElementById("drafts");
const isHere = ({ page }) => page.split("?")[0] === location.pathname;

function rowFor(draft) {
  const row = list.querySelector("template").content.firstElementChild.cloneNode(true);
  const [link, box] = [row.querySelector("a"), row.querySelector("textarea")];
  link.textContent = box.ariaLabel = draft.title;
  if (!isHere(draft)) link.href = draft.page;
  Object.assign(box, { id: `draft-${draft.id}`, value: wordsOf(draft) });
  row.querySelector("[data-copy]").dataset.copy = `#${box.id}`;
  row.querySelector("[data-discard]").addEventListener("click", () => {
    drop(draft.name);
    row.remove();
    list.hidden = !list.querySelector("li");
  });
  return row;
}

export function showDrafts(wanted) {
  const drafts = allDrafts().filter((draft) => wanted(draft) && wordsOf(draft));
  list.querySelector("ul").replaceChildren(...drafts.reverse().map(rowFor));
  list.hidden = !drafts.length;
  return list;
}

if (list.dataset.show === "all") showDrafts(() => true);
if (list.dataset.show === "here") showDrafts(isHere);
