// The shared dialog, and the ways in which dialogs and menus close.
import { onRequest } from "./requests.js";

const frame = document.getElementById("dialog-frame");
const content = document.getElementById("dialog");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Whatever hx-swap the opening button inherits, the dialog itself must survive.
  if (detail.target === content) detail.swapOverride ??= "innerHTML";
});

content.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== content || !content.firstElementChild) return;
  frame.ariaLabel = content.querySelector("h1, h2, h3")?.textContent.trim() ?? "Dialog";
  if (!frame.open) frame.showModal();
  else if (!frame.contains(document.activeElement)) content.querySelector("[aria-invalid=true], [autofocus], .button")?.focus();
  // What is typed goes on from any text that the box came with. Browsers would put it first.
  const box = content.querySelector("textarea[autofocus]");
  box?.setSelectionRange(box.value.length, box.value.length);
});

frame.addEventListener("close", () => {
  // The event comes late, and by then the dialog may be showing something else.
  if (!frame.open) content.replaceChildren();
});

onRequest(({ elt, verb }) => {
  const dialog = elt.closest("dialog");
  if (verb === "get" || !dialog) return;
  return ({ status }) => {
    // Someone may be typing their next line.
    if (status === 204 && dialog.contains(elt) && !elt.matches("[data-reset]:is([data-dirty], :has(.unsent))")) dialog.close();
  };
});

function onBackdrop({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const box = target.getBoundingClientRect();
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}

// Selecting text and letting go outside the dialog is also a click on the backdrop.
let pressedBackdrop = false;
document.addEventListener("pointerdown", (event) => (pressedBackdrop = onBackdrop(event)));

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-close]") || (pressedBackdrop && onBackdrop(event))) target.closest("dialog")?.close();
  target.closest(".menu > a, .menu > button, .menu > form > button:not(.button)")?.closest(".menu").togglePopover(false);
});
