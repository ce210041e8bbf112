// Says why a request did not work, as near to the cause as it can, and leaves what was typed alone.
import { editCount, formOf, onRequest, post, refusalIn, sentToSignIn } from "./requests.js";
import { announce, toast } from "./toasts.js";

const UNREACHABLE = "The server could not be reached. Check your connection, then try again.";
const SIGNED_OUT = "You have been signed out. Sign in from another tab, then try again.";
const BROKEN = "Something went wrong on the server. Try again in a moment.";
const NO_ROOM = "The server’s disk is too full to take that. Ask the site’s administrator to make room.";
const FAILURES = {
  400: "The server could not understand that. Reload the page and try again.",
  401: SIGNED_OUT,
  403: "You are not allowed to do that. If you should be, reload the page and try again.",
  404: "That is no longer there. Reload the page to catch up.",
  413: "That is too large to send.",
  429: "That was too many tries. Wait a moment, then try again.",
  502: UNREACHABLE,
  504: UNREACHABLE,
  507: NO_ROOM,
};

// For each form that shows a refusal, the function that takes it away.
const shown = new WeakMap();
// For each form, its edit count when its last request left.
const sentAt = new WeakMap();
let notes = 0;

function describe(field, note) {
  const before = field.getAttribute("aria-describedby");
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", [note.id, before].filter(Boolean).join(" "));
  return () => {
    note.remove();
    field.removeAttribute("aria-invalid");
    if (before) field.setAttribute("aria-describedby", before);
    else field.removeAttribute("aria-describedby");
  };
}

function placeBeside(field, note) {
  const group = field.closest(field.matches("[type=radio], [type=checkbox]") ? "fieldset, .field" : ".field");
  if (group) group.append(note);
  else (field.closest(".row:has(> .input-group)") ?? field.closest(".input-group, .row, .segmented, .choices") ?? field.closest("label") ?? field).after(note);
}

function showRefusal(form, { textContent, dataset }) {
  const note = Object.assign(document.createElement("p"), { id: `refusal-${++notes}`, className: "field-error", textContent });
  const field = [...form.querySelectorAll("[name]:not([type=hidden])")].find(({ name }) => name === dataset.field);
  const slot = form.querySelector("[data-errors]");
  if (field?.checkVisibility()) {
    placeBeside(field, note);
    shown.set(form, describe(field, note));
  } else if (slot && form.checkVisibility()) {
    slot.append(note);
    shown.set(form, () => note.remove());
  } else {
    return toast(textContent, "error");
  }
  note.scrollIntoView({ block: "nearest" });
  announce(textContent);
}

function clearRefusal(form) {
  shown.get(form)?.();
  shown.delete(form);
}

function explain(xhr, element) {
  const quiet = element.hasAttribute("data-quiet");
  const refusal = ([409, 413, 422, 429].includes(xhr.status) || (xhr.status >= 500 && !quiet)) && refusalIn(xhr.responseText);
  if (refusal) {
    clearRefusal(formOf(element));
    showRefusal(formOf(element), refusal);
  } else if (![409, 422].includes(xhr.status) && !quiet) {
    // An abandoned request has no status either, but only a failed one raises these.
    for (const failure of ["error", "timeout"]) xhr.addEventListener(failure, () => toast(UNREACHABLE, "error"));
    if (sentToSignIn(xhr)) toast(SIGNED_OUT, "error");
    else if (xhr.status >= 400) toast(FAILURES[xhr.status] ?? BROKEN, "error");
  }
}

/** For a write that no form sends. Resolves to the response if it worked, and otherwise says why not. */
export async function postOrExplain(address, body) {
  const response = await post(address, body).catch(() => null);
  if (response?.ok) return response;
  const reason = response ? (refusalIn(await response.text())?.textContent ?? FAILURES[response.status] ?? BROKEN) : UNREACHABLE;
  toast(reason, "error");
}

onRequest(({ elt, triggeringEvent }) => {
  const form = formOf(elt);
  // A preview waits for a pause in the typing, so it may leave after the same values were sent and refused.
  const latePreview = triggeringEvent?.type === "input" && sentAt.get(form) === editCount(form);
  if (!latePreview) clearRefusal(form);
  sentAt.set(form, editCount(form));
  return (xhr) => explain(xhr, elt);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (sentToSignIn(detail.xhr)) detail.shouldSwap = false;
});
