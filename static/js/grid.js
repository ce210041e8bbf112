// The grid of a table: adding, moving and removing rows, and going from cell to cell by keyboard.
import { markEdited } from "./requests.js";
import { announce, toast } from "./toasts.js";

const editor = () => document.getElementById("editor");
const rows = () => [...editor().querySelectorAll(".cells > tbody")];
const cellsOf = (row) => [...row.querySelectorAll("[name=cell]")];

function renumber() {
  rows().forEach((row, index) => {
    row.querySelector("[data-number]").textContent = index + 1;
    for (const control of row.querySelectorAll("[name=cell], [data-do]")) {
      control.ariaLabel = `${control.closest("[data-label]").dataset.label}, row ${index + 1}`;
    }
  });
}

function unfold(row, open) {
  row.classList.toggle("open", open);
  row.querySelector("[data-do=unfold]")?.setAttribute("aria-expanded", open);
}

// The neighbour moves, and not the row, so that the button keeps the focus.
function swap(row, step) {
  const neighbour = rows()[rows().indexOf(row) + step];
  if (!neighbour) return;
  if (step < 0) row.after(neighbour);
  else row.before(neighbour);
  renumber();
  markEdited(editor());
  announce(`Now row ${rows().indexOf(row) + 1}.`);
}

const commands = {
  add() {
    const table = editor().querySelector(".cells");
    const kept = rows().filter((row) => !row.classList.contains("removed"));
    if (kept.length >= Number(table.dataset.most)) return toast(`A table holds at most ${table.dataset.most} rows.`, "error");
    const row = document.getElementById("new-row").content.firstElementChild.cloneNode(true);
    table.append(row);
    unfold(row, true);
    renumber();
    cellsOf(row)[0].focus();
  },
  remove(row, button) {
    const removed = row.classList.toggle("removed");
    row.querySelector("[name=removed]").value = removed ? "1" : "";
    button.ariaPressed = removed;
    markEdited(editor());
  },
  raise: (row) => swap(row, -1),
  lower: (row) => swap(row, 1),
  unfold: (row) => unfold(row, !row.classList.contains("open")),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("#editor [data-do]");
  if (button) commands[button.dataset.do](button.closest("tbody"), button);
  const link = event.target.closest("#editor a[href^='#row-']");
  if (!link) return;
  event.preventDefault();
  const row = document.getElementById(link.hash.slice(1));
  unfold(row, true);
  (row.querySelector("[aria-invalid]") ?? row.querySelector("[aria-pressed=true]") ?? cellsOf(row)[0]).focus();
});

function stepFor({ key, shiftKey, target }) {
  if (key === "Enter") return shiftKey ? -1 : 1;
  // Menus and suggestions need the arrows for themselves.
  return target.matches("input:not([list])") ? { ArrowUp: -1, ArrowDown: 1 }[key] : 0;
}

document.addEventListener("keydown", (event) => {
  const step = event.target.matches(".cells [name=cell]") && !event.isComposing && stepFor(event);
  if (!step) return;
  event.preventDefault();
  const row = event.target.closest("tbody");
  const next = rows()[rows().indexOf(row) + step];
  const cell = next && cellsOf(next)[cellsOf(row).indexOf(event.target)];
  if (cell && !cell.checkVisibility()) unfold(next, true);
  cell?.focus();
  cell?.select?.();
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "editor") (target.querySelector("[data-start]") ?? target.querySelector("[name=cell]"))?.focus();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) editor().dataset.saved = "";
});

window.addEventListener("beforeunload", (event) => {
  if (editor().matches(":is([data-dirty], [data-unsaved]):not([data-saved])")) event.preventDefault();
});
