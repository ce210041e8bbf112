// The Markdown editor's buttons, its preview, and pictures that are chosen, pasted or dropped.
import { postOrExplain } from "../refusals.js";
import { markEdited } from "../requests.js";
import { toast } from "../toasts.js";
import { insert, partsOf } from "./box.js";
import "./completion.js";
import { makeSecret } from "./secrets.js";

function post(address, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return postOrExplain(address, body);
}

function wrap(box, opening, closing = opening) {
  const { selectionStart: start, selectionEnd: end } = box;
  const chosen = box.value.slice(start, end);
  insert(box, opening + chosen + closing);
  box.setSelectionRange(start + opening.length + chosen.length, start + opening.length + chosen.length);
  markEdited(box);
}

function showPreview(editor, showing) {
  const { box } = partsOf(editor);
  editor.querySelector("[data-previewing]").ariaPressed = showing;
  editor.querySelector(".editor-preview").hidden = !showing;
  box.hidden = showing;
}

async function togglePreview(editor) {
  const { box } = partsOf(editor);
  if (box.hidden) return showPreview(editor, false);
  const response = await post(editor.dataset.preview, { text: box.value, page: editor.dataset.page });
  if (!response) return;
  editor.querySelector(".editor-preview").innerHTML = await response.text();
  showPreview(editor, true);
}

async function addPictures(editor, files) {
  for (const picture of files) {
    toast("Sending the picture…");
    const response = await post(editor.dataset.upload, { picture });
    if (!response) continue;
    // A file's name may give something away, so it does not become the description.
    insert(partsOf(editor).box, `![Picture](${(await response.json()).source})\n`);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".editor-tools button");
  if (!button) return;
  const { editor, box } = partsOf(button);
  if ("previewing" in button.dataset) return togglePreview(editor);
  showPreview(editor, false);
  if ("picture" in button.dataset) editor.querySelector("[type=file]").click();
  else if ("link" in button.dataset) wrap(box, "[[", "]]");
  else if ("secret" in button.dataset) makeSecret(box);
  else wrap(box, button.dataset.wrap);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-editor] [type=file]")) return;
  addPictures(partsOf(target).editor, [...target.files]);
  target.value = "";
});

// A new page that turns out to be a journal entry should not be saved for all to read by oversight.
document.addEventListener("change", ({ target }) => {
  if (target.matches("#page-form [name=kind]") && target.value === "journal") target.form.querySelector("[value=private]")?.click();
});

for (const name of ["paste", "drop"]) {
  document.addEventListener(name, (event) => {
    const editor = event.target.closest?.("[data-editor][data-upload]");
    const { files, types } = event.clipboardData ?? event.dataTransfer;
    // A word processor puts a picture of the copied text beside the text itself.
    if (!editor || !files.length || types.includes("text/plain")) return;
    event.preventDefault();
    addPictures(editor, [...files]);
  });
}

// A plain form leaves the page in order to be saved.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented) target.removeAttribute("data-dirty");
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("form[data-guard-leaving][data-dirty]")) event.preventDefault();
});
