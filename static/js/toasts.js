// Short messages, for the eye and for screen readers.
import { onRequest } from "./requests.js";

const SHOWN_MS = 5000;
const ERROR_SHOWN_MS = 12000;
const MOST_SHOWN = 3;
const announcer = document.getElementById("announcer");
const toasts = document.getElementById("toasts");

/** Reads text out to a screen reader. */
export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  // An open dialog makes other live regions inert, and the answer being announced may be about to close it.
  setTimeout(() => (document.querySelector("dialog[open] [data-announcer]") ?? announcer).append(line));
  setTimeout(() => line.remove(), SHOWN_MS);
}

/** Shows text for a few seconds. The tone is "success", "info", "warning" or "error". `undo` is an address to post to. */
export function toast(text, tone = "info", undo = "") {
  for (const shown of [...toasts.children]) {
    if (shown.textContent === text) shown.remove();
  }
  const element = Object.assign(document.createElement("div"), { className: `toast ${tone}` });
  element.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (undo) element.append(undoButton(undo));
  toasts.append(element);
  if (undo) htmx.process(element);
  if (toasts.children.length > MOST_SHOWN) toasts.firstElementChild.remove();
  present(element);
}

function undoButton(address) {
  const button = Object.assign(document.createElement("button"), { className: "button small undo", textContent: "Undo" });
  button.setAttribute("hx-post", address);
  button.setAttribute("hx-swap", "none");
  button.addEventListener("htmx:afterRequest", () => button.parentElement.remove());
  return button;
}

function present(element) {
  announce(element.firstElementChild?.textContent ?? element.textContent);
  element.append(document.getElementById("toast-dismiss").content.cloneNode(true));
  element.lastElementChild.addEventListener("click", () => element.remove());
  setTimeout(() => element.remove(), element.matches(".error, .warning, :has(.undo)") ? ERROR_SHOWN_MS : SHOWN_MS);
  // Showing it afresh lifts it above any dialog.
  toasts.togglePopover(false);
  toasts.togglePopover(true);
}

[...toasts.children].forEach(present);

onRequest(() => (xhr) => {
  const triggers = xhr.getResponseHeader("HX-Trigger");
  const { toast: text, undoable } = triggers?.startsWith("{") ? JSON.parse(triggers) : {};
  if (text) toast(text, xhr.status < 400 ? "success" : "error", undoable?.address);
});
