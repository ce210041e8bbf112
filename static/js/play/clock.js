// A quick button fills in the span, as if it had been typed.
import { markEdited } from "../requests.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".quick-spans button");
  if (!button) return;
  const { unit, number } = button.dataset;
  for (const field of button.form.querySelectorAll(".span-fields input")) field.value = field.name === unit ? number : "";
  markEdited(button.form.elements[unit]);
});
