// A form with data-draft keeps what is typed in it until the server has saved it, and has it back when it is next shown.
import { doubtsOf } from "../keys.js";
import { onRequest } from "../requests.js";
import { contentOf, controlsOf, differs, drawnIn, fill } from "./fields.js";
import { clearSaved, draftNamed, drop, keep } from "./store.js";

const WHEN = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
// For each form on the page: its draft's name, and what the server drew in it, unless that was unsaved typing too.
const known = new WeakMap();
// The name and id of the draft whose form is being answered. What comes back, such as a merge, is its next state.
let answered = null;
let filling = false;

export const draftForms = () => [...document.querySelectorAll("form[data-draft]")];
export const nameOf = (form) => form.dataset.draft || location.pathname + location.search;

function remember(form) {
  const [content, drawn] = [contentOf(form), known.get(form).drawn];
  if (drawn && !differs(content.fields, drawn)) drop(nameOf(form));
  else keep(nameOf(form), { ...content, doubts: doubtsOf(form) });
}

function fillAtOnce(form, fields) {
  filling = true;
  fill(form, fields);
  filling = false;
}

function discard(form, fields) {
  drop(nameOf(form));
  if (fields) fillAtOnce(form, fields);
  form.querySelector("[data-restored]").remove();
  for (const mark of ["data-dirty", "data-unsaved"]) form.removeAttribute(mark);
  if (!fields) location.reload();
}

/** `before` is what Discard goes back to. Without it, the page is loaded again. */
function sayRestored(form, { at }, before) {
  const notice = document.getElementById("draft-restored").content.firstElementChild.cloneNode(true);
  notice.querySelector("time").textContent = new Date(at).toLocaleString(undefined, WHEN);
  notice.querySelector("button").addEventListener("click", () => discard(form, before));
  form.prepend(notice);
}

async function redraw(form, draft) {
  await htmx.ajax("post", form.dataset.draftRedraw, { source: form, values: draft.fields }).catch(() => {});
  const redrawn = draftForms().find((each) => nameOf(each) === draft.name);
  if (redrawn === form) return;
  fillAtOnce(redrawn, draft.fields);
  remember(redrawn);
  sayRestored(redrawn, draft);
}

function restore(form, draft) {
  if (!differs(draft.fields, known.get(form).drawn)) return drop(draft.name);
  if (form.dataset.draftRedraw) return redraw(form, draft);
  const before = { ...contentOf(form).fields, ...known.get(form).drawn };
  fillAtOnce(form, draft.fields);
  form.toggleAttribute("data-dirty", true);
  Object.assign(doubtsOf(form), draft.doubts);
  if (!form.matches("[data-reset]")) sayRestored(form, draft, before);
}

function meet(form, sent) {
  const [name, drawn] = [nameOf(form), drawnIn(form)];
  const draft = draftNamed(name);
  // Typing since it was sent is newer than the answer.
  const sentBack = draft && sent && (sent.id === draft.id || !differs(draft.fields, drawn));
  known.set(form, { name, drawn: sentBack ? null : drawn });
  if (sentBack) remember(form);
  else if (draft) restore(form, draft);
}

// By then htmx and the page's own scripts are listening for the input that a restored draft raises.
addEventListener("DOMContentLoaded", () => setTimeout(() => {
  const { posted } = document.body.dataset;
  for (const form of draftForms().filter((each) => !known.has(each))) meet(form, posted !== undefined && { id: posted });
}));

document.addEventListener("htmx:afterSettle", () => {
  for (const form of draftForms()) {
    const sent = answered?.name === nameOf(form) && answered;
    if (known.get(form)?.name !== nameOf(form)) meet(form, sent);
    else if (sent && draftNamed(sent.name) && form.matches("[data-dirty]")) remember(form); // Its version may have moved on.
  }
});

document.addEventListener("input", ({ target }) => {
  if (filling) return;
  const form = target.closest("form[data-draft]") ?? draftForms().find((each) => each.dataset.draftWith && controlsOf(each).includes(target));
  if (known.has(form)) remember(form);
});

document.addEventListener("reset", ({ target }) => known.has(target) && drop(nameOf(target)));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-draft-discard]");
  const form = button && (document.getElementById(button.dataset.draftDiscard) ?? button.closest("form"));
  if (known.has(form)) drop(nameOf(form));
}, true);

// Whichever way the form is sent, it names its draft, for the server to say once that is saved.
document.addEventListener("formdata", ({ target: form, formData }) => {
  const draft = known.has(form) && draftNamed(nameOf(form));
  // Another tab may have typed over this one's.
  if (draft && JSON.stringify(draft.fields) === JSON.stringify(contentOf(form).fields)) formData.set("draft_id", draft.id);
}, true);

onRequest(({ elt, verb, triggeringEvent }) => {
  const form = elt.closest("form[data-draft]");
  if (!known.has(form) || triggeringEvent?.sender) return clearSaved;
  const [name, restoring] = [nameOf(form), !triggeringEvent];
  // Once more, now with the key under which it left.
  if (elt === form && verb !== "get" && !restoring && draftNamed(name)) remember(form);
  const id = draftNamed(name)?.id;
  return (xhr) => {
    clearSaved();
    if (!draftNamed(name)) form.querySelector("[data-restored]")?.remove();
    answered = { name, id };
    xhr.addEventListener("loadend", () => (answered = null));
  };
});
