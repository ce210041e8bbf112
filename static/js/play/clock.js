// A quick button, or "Stop here" in the preview, fills in the span as if it had been typed.
import { markEdited } from "../requests.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#pass-time [data-span]");
  if (!button) return;
  const fields = button.form.querySelectorAll(".span-fields input");
  for (const field of fields) field.value = Number(button.dataset[field.name]) || "";
  // The preview is about to be replaced, and the focus would go with it.
  if (button.closest("#time-preview")) button.form.querySelector(".span-fields").focus();
  markEdited(fields[0]);
});
