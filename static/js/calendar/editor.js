// The rows of one's own calendar, and the choices for today that follow from them.
import { markEdited } from "../requests.js";

const form = document.getElementById("calendar-editor");
const months = document.getElementById("month-rows");

function offer(select, names, chosen) {
  select.replaceChildren(...names.map((name, place) => new Option(name || "(no name)", place)));
  select.selectedIndex = Math.max(0, Math.min(chosen, names.length - 1));
}

function offerToday(month = Number(form.elements.month.value)) {
  const typed = form.elements.weekdays.value;
  const weekdays = typed.split(/[,;，、]/.test(typed) ? /[,;，、]/ : /\s/).map((name) => name.trim()).filter(Boolean);
  offer(form.elements.weekday, weekdays, Number(form.elements.weekday.value));
  offer(form.elements.month, [...months.querySelectorAll("[name=month_name]")].map(({ value }) => value.trim()), month);
}

function rearrange(button) {
  const row = button.closest("li");
  if (button.dataset.adds) {
    const list = document.getElementById(button.dataset.adds);
    list.append(document.querySelector(list.dataset.draftRows).content.cloneNode(true));
    list.lastElementChild.querySelector("input").focus();
  } else if (button.dataset.row === "up") {
    // Its neighbour is what moves, so that the button keeps the focus.
    if (row.previousElementSibling) row.after(row.previousElementSibling);
  } else {
    row.closest("section").querySelector("[data-adds]").focus({ preventScroll: true });
    row.remove();
  }
}

if (months) {
  form.addEventListener("input", ({ target }) => ["weekdays", "month_name"].includes(target.name) && offerToday());
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-adds], [data-row]");
    if (!button) return;
    const thisMonth = months.children[form.elements.month.value];
    rearrange(button);
    offerToday([...months.children].indexOf(thisMonth));
    markEdited(form.elements.weekdays);
  });
}
