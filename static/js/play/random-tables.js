// The editor of a random table: adding and removing rows, and showing the chances that the server works out.
import { markEdited } from "../requests.js";

const form = document.getElementById("random-editor");
const rows = document.getElementById("editor-rows");

function labelRows() {
  const unit = form.querySelector("[name=weighted][value=on]:checked") ? "Weight" : "Range";
  [...rows.children].forEach((row, place) => {
    const number = Number(form.elements.start.value) + place + 1;
    const where = `row ${number}`;
    row.querySelector("[data-number]").textContent = number;
    row.querySelector("input").ariaLabel = `${unit}, ${where}`;
    row.querySelector("textarea").ariaLabel = `Result, ${where}`;
    row.querySelector("button").ariaLabel = `Remove ${where}`;
  });
}

function addRow() {
  rows.append(document.getElementById("blank-row").content.cloneNode(true));
  markEdited(form);
  return rows.lastElementChild;
}

form.addEventListener("click", ({ target }) => {
  if (target.closest("[data-add]")) addRow().querySelector("input").focus();
  const row = target.closest("[data-remove]")?.closest("li");
  if (!row) return;
  (row.nextElementSibling?.querySelector("button") ?? form.querySelector("[data-add]")).focus();
  row.remove();
  markEdited(form);
});

// Enter moves on, as in a spreadsheet. Shift+Enter breaks a line within a result.
rows.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target.matches("button")) return;
  event.preventDefault();
  const row = event.target.closest("li");
  if (event.target.matches("input")) return row.querySelector("textarea").focus();
  const next = row.nextElementSibling ?? addRow();
  next.querySelector(row.querySelector("input").value ? "input" : "textarea").focus();
});

form.addEventListener("input", labelRows);
form.addEventListener("htmx:afterSwap", () => {
  const chances = document.getElementById("outlook").dataset.chances.split(" ");
  rows.querySelectorAll("[data-chance]").forEach((cell, place) => (cell.textContent = chances[place] ?? ""));
});
labelRows();
