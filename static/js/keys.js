// Gives every write a key. The server acts once for each key, so a double click or a retry is harmless.
import { editCount, formOf, onRequest, randomId, refusalIn, succeeded } from "./requests.js";
import { ifAllowed } from "./storage.js";

const DOUBLE_CLICK_MS = 500;
const PLUMBING = ["key", "changed", "draft_id", "csrfmiddlewaretoken", "page_user", "sent_from"];
const attempts = new WeakMap();
const doubts = new WeakMap();

/**
 * What a sender has sent without learning whether it was saved: a key and a digest for each of its actions.
 * The key is used until that is known, however the form is changed, so at most one of the tries can act.
 */
export function doubtsOf(sender) {
  if (!doubts.has(sender)) doubts.set(sender, {});
  return doubts.get(sender);
}

// A line in the outbox is its own sender.
const senderOf = ({ elt, triggeringEvent }) => triggeringEvent?.sender ?? elt;

// Two buttons of one form are two different actions, and a morph may give an element another job.
const actionOf = (path, button) => `${path} ${button?.name ? `${button.name}=${button.value}` : ""}`;

function digestOf(formData) {
  const asked = [...formData].filter(([name]) => !PLUMBING.includes(name));
  const text = JSON.stringify(asked.map(([name, value]) => [name, value instanceof File ? [value.name, value.size] : value.replaceAll("\r", "")]).sort());
  return [...text].reduce((digest, letter) => (Math.imul(digest, 31) + letter.codePointAt(0)) | 0, 0);
}

function isDoubleClick(attempt, { elt, triggeringEvent }) {
  if (elt.matches("[data-each-tap-counts]")) return false;
  return attempt?.edits === editCount(formOf(elt)) && attempt.submitter === triggeringEvent?.submitter && performance.now() < attempt.expires;
}

document.addEventListener("htmx:configRequest", ({ detail: request }) => {
  if (request.verb === "get") return;
  const previous = attempts.get(senderOf(request));
  const doubt = doubtsOf(senderOf(request))[actionOf(request.path, request.triggeringEvent?.submitter)];
  request.digest = digestOf(request.formData);
  request.parameters.key = doubt?.key ?? (isDoubleClick(previous, request) ? previous.key : randomId());
  if (doubt && doubt.digest !== request.digest) request.parameters.changed = "yes";
});

onRequest((request) => {
  const { verb, elt, path, digest, parameters: { key }, triggeringEvent } = request;
  if (verb === "get") return;
  const [open, action] = [doubtsOf(senderOf(request)), actionOf(path, triggeringEvent?.submitter)];
  const attempt = { key, edits: editCount(formOf(elt)), submitter: triggeringEvent?.submitter, expires: Infinity };
  const earlier = open[action];
  attempts.set(senderOf(request), attempt);
  // Once two different tries are in doubt, no later one is the same as whichever was saved.
  open[action] = { key, digest: earlier && earlier.digest !== digest ? null : digest };
  return (xhr) => {
    const failed = xhr.status === 0 || xhr.status >= 500;
    const earlierWasSaved = xhr.status === 409 && refusalIn(xhr.responseText)?.dataset.field === "key";
    attempt.expires = failed || earlierWasSaved ? -Infinity : performance.now() + DOUBLE_CLICK_MS;
    if (failed) return;
    // A refusal of this try says nothing of an earlier one.
    if (earlier && !succeeded(xhr) && !earlierWasSaved) open[action] = earlier;
    else delete open[action];
  };
});

// A plain form leaves its page, so its doubt waits in the tab until a page of ours arrives in answer.
const PLAIN = "unanswered-form";
const isAnswer = "posted" in document.body.dataset || performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
if (isAnswer) ifAllowed(() => sessionStorage.removeItem(PLAIN));

addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  const field = form.querySelector("input[type=hidden][name=key]");
  if (defaultPrevented || !field) return;
  const action = actionOf(new URL(form.getAttribute("action") ?? "", location).href, submitter);
  const [earlier, digest] = [ifAllowed(() => JSON.parse(sessionStorage.getItem(PLAIN))), digestOf(new FormData(form))];
  const changed = earlier?.action === action && earlier.digest !== digest;
  if (earlier?.action === action) field.value = earlier.key;
  form.querySelector("[name=changed]")?.remove();
  if (changed) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "changed", value: "yes" }));
  ifAllowed(() => sessionStorage.setItem(PLAIN, JSON.stringify({ action, key: field.value, digest: changed ? null : digest })));
});

// A plain form that was answered, brought back with Back and then changed, is a new action.
document.addEventListener("input", ({ target }) => {
  const field = target.form?.querySelector("input[type=hidden][name=key]");
  if (field) field.value = randomId();
});
