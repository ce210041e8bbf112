// data-copy="#selector" copies that element's value or text.
import { toast } from "./toasts.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.querySelector(button.dataset.copy);
  if (source.matches("input, textarea")) source.select();
  else getSelection().selectAllChildren(source);
  // navigator.clipboard exists only over https, and many tables are served on a home network.
  if (document.execCommand("copy")) toast("Copied.", "success");
  else toast("Your browser would not copy that. It is selected, ready for you to copy.", "warning");
});
