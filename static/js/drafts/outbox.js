// A form with data-reset is emptied as it is sent, so that the next line can be typed at once. Lines leave one at a
// time, in order. One that fails returns to the form or, if that is in use, waits under it.
import { doubtsOf } from "../keys.js";
import { onRequest, randomId, succeeded } from "../requests.js";
import { contentOf, differs, drawnIn, fill } from "./fields.js";
import { draftForms, nameOf } from "./forms.js";
import { allDrafts, draftNamed, drop, keep, wordsOf } from "./store.js";

const PATIENCE_MS = 20_000;
const queues = new WeakMap();
const underWay = new Set();
const met = new WeakSet();

function remember(form, line) {
  if (form.matches("[data-draft]")) keep(line.name, { ...line, doubts: doubtsOf(line) });
}

function moveDoubts(from, to) {
  for (const [action, doubt] of Object.entries(doubtsOf(from))) {
    doubtsOf(to)[action] = doubt;
    delete doubtsOf(from)[action];
  }
}

async function send(form, line) {
  const event = Object.assign(new Event("submit"), { sender: line });
  await htmx.ajax("post", line.path, { source: form, event }).catch(() => {});
  if (!form.isConnected) underWay.delete(line.name); // Its dialog closed before its turn came.
}

function enqueue(form, line) {
  underWay.add(line.name);
  remember(form, line);
  queues.set(form, (queues.get(form) ?? Promise.resolve()).then(() => send(form, line)));
}

function giveBack(form, line) {
  if (!form.isConnected) return;
  if (differs(contentOf(form).fields, drawnIn(form)) || underWay.size) return showUnsent(form, line);
  drop(line.name);
  moveDoubts(line, form);
  fill(form, line.fields);
}

function showUnsent(form, line) {
  const row = document.getElementById("draft-unsent").content.firstElementChild.cloneNode(true);
  row.querySelector("[data-words]").textContent = wordsOf(line);
  row.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    row.remove();
    if ("again" in button.dataset) enqueue(form, line);
    else drop(line.name);
  });
  form.append(row);
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, path, triggeringEvent } = event.detail;
  if (!form.matches("form[data-reset]") || triggeringEvent.sender) return;
  event.preventDefault();
  const of = nameOf(form);
  const line = { ...contentOf(form), name: `${of}#${randomId()}`, of, path, values: { ...htmx.values(form) } };
  moveDoubts(form, line);
  enqueue(form, line);
  // A field named "reset" would hide the form's own method.
  HTMLFormElement.prototype.reset.call(form);
});

// Captured, so that the key is chosen for what is really sent.
document.addEventListener("htmx:configRequest", ({ detail: request }) => {
  const line = request.triggeringEvent?.sender;
  if (!line) return;
  for (const name of Object.keys(request.parameters)) delete request.parameters[name];
  Object.assign(request.parameters, line.values, { draft_id: draftNamed(line.name)?.id ?? "" });
  request.timeout = PATIENCE_MS; // The lines behind it are waiting.
  request.errors = []; // They are about the emptied form.
}, true);

onRequest(({ elt, triggeringEvent }) => {
  const line = triggeringEvent?.sender;
  if (!line) return;
  remember(elt, line);
  return (xhr) => {
    underWay.delete(line.name);
    if (succeeded(xhr)) drop(line.name);
    else giveBack(elt, line);
  };
});

// Lines that were on their way when the page or its dialog went.
function recover() {
  for (const form of draftForms().filter((each) => each.matches("[data-reset]") && !met.has(each))) {
    met.add(form);
    for (const line of allDrafts().filter(({ of, name }) => of === nameOf(form) && !underWay.has(name))) {
      Object.assign(doubtsOf(line), line.doubts);
      giveBack(form, line);
    }
  }
}

addEventListener("DOMContentLoaded", () => setTimeout(recover));
document.addEventListener("htmx:afterSettle", recover);
