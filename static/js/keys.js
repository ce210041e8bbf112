// Gives every write a key. The server acts once for each key, so a double click or a retry is harmless.
import { editCount, formOf, onRequest } from "./requests.js";

const DOUBLE_CLICK_MS = 500;
const attempts = new WeakMap();

// crypto.randomUUID exists only over https.
function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function repeats(attempt, request) {
  if (attempt?.edits !== editCount(formOf(request.elt))) return false;
  // Two buttons of one form are two different actions.
  if (attempt.submitter !== request.triggeringEvent?.submitter) return false;
  // A morph may have given the element another job since it failed.
  return attempt.failed ? attempt.path === request.path : performance.now() < attempt.expires;
}

document.addEventListener("htmx:configRequest", ({ detail: request }) => {
  if (request.verb === "get") return;
  const previous = attempts.get(request.elt);
  request.parameters.key = repeats(previous, request) ? previous.key : newKey();
});

onRequest(({ verb, elt, path, parameters, triggeringEvent }) => {
  if (verb === "get") return;
  const attempt = { key: parameters.key, path, edits: editCount(formOf(elt)), submitter: triggeringEvent?.submitter, expires: Infinity };
  attempts.set(elt, attempt);
  return ({ status }) => {
    attempt.failed = status === 0 || status >= 500;
    attempt.expires = performance.now() + DOUBLE_CLICK_MS;
  };
});

// A plain form that was brought back with Back, and then changed, is a new action too.
document.addEventListener("input", ({ target }) => {
  const field = target.form?.querySelector("input[type=hidden][name=key]");
  if (field) field.value = newKey();
});
