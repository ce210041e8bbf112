// Keeps a morph away from whatever the user is in the middle of.
import { editCount, formOf, onRequest, succeeded } from "./requests.js";

const USER_EVENTS = ["submit", "click", "change", "input", "keyup", "keydown"];
const toggledByUser = new WeakSet();
// The form whose own answer is being swapped in. Dirty or not, it must show its errors or its next state.
let answered = null;
const passedOver = new WeakSet();

function markClean(form) {
  form.removeAttribute("data-dirty");
  if (passedOver.delete(form)) form.dispatchEvent(new Event("morph:missed", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => formOf(target).toggleAttribute("data-dirty", true), true);
document.addEventListener("reset", ({ target }) => markClean(target));
document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggledByUser.add(summary.parentElement);
});

onRequest(({ elt, verb, triggeringEvent }) => {
  if (verb === "get" && !USER_EVENTS.includes(triggeringEvent?.type)) return;
  const form = formOf(elt);
  const editsWhenSent = editCount(form);
  return (xhr) => {
    if (editCount(form) !== editsWhenSent) return;
    answered = form;
    xhr.addEventListener("loadend", () => (answered = null));
    // What the outbox sent had left the form already.
    if (verb !== "get" && succeeded(xhr) && !triggeringEvent?.sender) markClean(form);
  };
});

// The server trims what it saves, which would eat the space that someone has just typed before their next word.
function keepSpaces(field, replacement) {
  if (field.value.trim() !== replacement.value.trim()) return;
  replacement.defaultValue = field.value;
}

const held = new WeakMap();

// Keeps morphs off attributes that a script is in charge of, until the function that it returns is called.
export function hold(element, ...names) {
  if (!held.has(element)) held.set(element, new Set());
  names.forEach((name) => held.get(element).add(name));
  return () => names.forEach((name) => held.get(element).delete(name));
}

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(node, replacement) {
    if (!(node instanceof Element)) return true;
    if (node.hasAttribute("data-keep") || replacement.hasAttribute("data-same")) return false;
    if (node.hasAttribute("data-dirty") && node !== answered) {
      passedOver.add(node);
      return false;
    }
    if (node === document.activeElement && node.matches("textarea, input[type=text]")) keepSpaces(node, replacement);
    return true;
  },
  beforeAttributeUpdated(name, element, change) {
    if (held.get(element)?.has(name)) return false;
    if (name === "open") return change !== "remove" && !toggledByUser.has(element);
    return name !== "data-dirty";
  },
});
