// The layout editor: a reference goes in at the caret of the formula that was last in use.
import { markEdited } from "./requests.js";

let formula = null;

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".notation")) formula = target;
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-reference]");
  if (!button) return;
  const input = button.form.contains(formula) ? formula : button.form.querySelector(".notation");
  const [start, end] = input === formula ? [input.selectionStart, input.selectionEnd] : [input.value.length, input.value.length];
  const followsValue = /[\p{L}\d)}]\s*$/u.test(input.value.slice(0, start));
  input.setRangeText((followsValue ? " + " : "") + button.textContent, start, end, "end");
  input.focus();
  markEdited(input);
});

// A morph would keep the menu of kinds open.
document.addEventListener("click", ({ target }) => target.closest(".kinds button")?.closest("[popover]").hidePopover());

// An opened form comes into view with its field in the preview, and a closed one hands the focus back to its row.
let open = null;

document.addEventListener("htmx:afterSettle", () => {
  const [was, form] = [open, document.querySelector(".field-form")];
  open = form && { id: form.id, field: form.dataset.field, section: form.closest(".outline-section").id };
  if (form && form.id !== was?.id) {
    form.scrollIntoView({ block: "nearest" });
    const [preview, cell] = [document.getElementById("layout-preview"), document.getElementById(`cell-${open.field}`)];
    if (cell) preview.scrollTop += cell.getBoundingClientRect().top - preview.getBoundingClientRect().top - preview.clientHeight / 3;
  } else if (was && !form) {
    const rows = document.getElementById(was.section)?.querySelectorAll(".outline-name") ?? [];
    (document.getElementById(`edit-${was.field}`) ?? [...rows].at(-1) ?? document.getElementById("add-section")).focus();
  }
});
