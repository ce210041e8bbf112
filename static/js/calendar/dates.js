// A date field's picker: a month that opens below it, and writes the day that is chosen into it.
import { markEdited } from "../requests.js";

function close(field) {
  field.querySelector(".date-picker").replaceChildren();
  field.querySelector("[data-opens-picker]").ariaExpanded = "false";
}

document.addEventListener("click", ({ target }) => {
  const field = target.closest(".date-field");
  if (!field) return;
  const opener = field.querySelector("[data-opens-picker]");
  const day = target.closest("[data-date]");
  if (day) {
    const input = field.querySelector("input");
    input.value = day.dataset.date;
    close(field);
    opener.focus();
    markEdited(input);
  } else if (opener.contains(target)) {
    if (opener.ariaExpanded === "true") return close(field);
    opener.ariaExpanded = "true";
    opener.dispatchEvent(new Event("open-picker"));
  }
});

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

document.addEventListener("keydown", (event) => {
  const picker = event.target.closest?.(".date-picker");
  if (!picker || !(event.key in ARROWS) || !event.target.dataset.date) return;
  const days = [...picker.querySelectorAll("[data-date]")];
  const week = Math.max(...[...picker.querySelectorAll("tr")].map(({ cells }) => cells.length));
  const [across, down] = ARROWS[event.key];
  event.preventDefault();
  days[days.indexOf(event.target) + across + down * week]?.focus();
});
