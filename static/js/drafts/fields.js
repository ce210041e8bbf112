// Reads a form's fields into a draft, and fills them from one.
import { markEdited } from "../requests.js";

const CONTROLS = "input[name], select[name], textarea[name]";
const NEVER_KEPT = "[type=password], [type=file], [name=csrfmiddlewaretoken], [name=key], [data-draft-skip], [data-draft-skip] *";
const isTick = ({ type }) => type === "checkbox" || type === "radio";
const ownControls = (form) => [...form.querySelectorAll(CONTROLS)].filter((control) => !control.matches(NEVER_KEPT));

/** Its own, and those that `data-draft-with` names outside it. */
export function controlsOf(form) {
  const others = form.dataset.draftWith && document.querySelector(form.dataset.draftWith);
  return [...ownControls(form), ...(others ? ownControls(others) : [])];
}

function valuesIn(controls) {
  const fields = {};
  for (const control of controls) {
    fields[control.name] ??= [];
    if (!isTick(control) || control.checked) fields[control.name].push(control.value);
  }
  return fields;
}

export function contentOf(form) {
  const texts = ownControls(form).filter(({ type }) => type === "textarea" || type === "text").map(({ name }) => name);
  return { fields: valuesIn(controlsOf(form)), texts: [...new Set(texts)] };
}

/** What the server drew in the fields that a user can change. */
export function drawnIn(form) {
  const copy = form.cloneNode(true);
  HTMLFormElement.prototype.reset.call(copy);
  // A form that the server redraws holds its rows in hidden fields too.
  return valuesIn(ownControls(copy).filter(({ type }) => type !== "hidden" || "draftRedraw" in form.dataset));
}

export const differs = (fields, drawn) => Object.keys(drawn).some((name) => name in fields && JSON.stringify(fields[name]) !== JSON.stringify(drawn[name]));

function fitRows(list, fields) {
  const blank = document.querySelector(list.dataset.draftRows).content;
  const count = fields[blank.querySelector(CONTROLS).name]?.length ?? 0;
  list.replaceChildren(...Array.from({ length: count }, () => blank.cloneNode(true)));
}

/** Returns whether that changed it. */
function put(control, values) {
  if (isTick(control)) return control.checked !== (control.checked = !control.disabled && values.includes(control.value));
  const value = values.shift();
  if (value === undefined || value === control.value) return false;
  // Falling back to the first choice could turn a whisper into a shout.
  if (control.options && ![...control.options].some((option) => option.value === value)) control.add(new Option("(no longer here)", value));
  control.value = value;
  return control.type !== "hidden";
}

/** Each field that changes raises `input`, once they are all filled. */
export function fill(form, fields) {
  form.querySelectorAll("[data-draft-rows]").forEach((list) => fitRows(list, fields));
  const left = structuredClone(fields);
  const changed = controlsOf(form).filter((control) => control.name in left && put(control, left[control.name]));
  for (const control of changed) {
    if (form.contains(control.closest("details"))) control.closest("details").open = true;
    markEdited(control);
  }
}
