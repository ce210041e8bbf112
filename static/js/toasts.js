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

/** Shows text for a few seconds. The tone is "success", "info", "warning" or "error". */
export function toast(text, tone = "info") {
  for (const shown of [...toasts.children]) {
    if (shown.textContent === text) shown.remove();
  }
  const element = Object.assign(document.createElement("div"), { className: `toast ${tone}` });
  element.append(Object.assign(document.createElement("span"), { textContent: text }));
  toasts.append(element);
  if (toasts.children.length > MOST_SHOWN) toasts.firstElementChild.remove();
  present(element);
}

function present(element) {
  announce(element.textContent);
  element.append(document.getElementById("toast-dismiss").content.cloneNode(true));
  element.querySelector("button").addEventListener("click", () => element.remove());
  setTimeout(() => element.remove(), element.matches(".error, .warning") ? ERROR_SHOWN_MS : SHOWN_MS);
  // Showing it afresh lifts it above any dialog.
  toasts.togglePopover(false);
  toasts.togglePopover(true);
}

[...toasts.children].forEach(present);

onRequest(() => (xhr) => {
  const triggers = xhr.getResponseHeader("HX-Trigger");
  const text = triggers?.startsWith("{") && JSON.parse(triggers).toast;
  if (text) toast(text, xhr.status < 400 ? "success" : "error");
});
