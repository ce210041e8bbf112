// A sheet's unsaved typing outlives the tab, and the field that it was typed in.
import { showDrafts } from "../drafts/list.js";
import { allDrafts, clearSaved, drop, keep } from "../drafts/store.js";
import { toast } from "../toasts.js";

const sheet = document.getElementById("sheet");
const TYPED = "input[type=text], textarea";
const boxFor = ({ path }) => sheet.querySelector(`.autosave[data-path="${CSS.escape(path)}"]:has(${TYPED})`);
const isOurs = ({ address }) => address === sheet.dataset.save;
const showStranded = () => showDrafts((draft) => isOurs(draft) && !boxFor(draft));

function remember({ draftName, box, control, address, text, unanswered }) {
  const { path, seen } = box.dataset;
  keep(draftName, { fields: { value: [text] }, texts: ["value"], title: `${control.ariaLabel} · ${document.title}`, address, path, seen, unanswered });
}

document.addEventListener("sheet:state", ({ detail: field }) => {
  if (!field.control.matches(TYPED)) return;
  clearSaved();
  const mistypedFigure = field.state === "refused" && field.box.isConnected && field.box.matches(".holds-number");
  if (field.state === "saved" || mistypedFigure) drop(field.draftName);
  else remember(field);
  if (!field.box.isConnected) showStranded();
});

/** For a field that has left the sheet with typing in it. */
export function strand(field) {
  if (!field.control.matches(TYPED) || !field.text.trim()) return;
  remember(field);
  toast(`“${field.control.ariaLabel}” has gone from this sheet. What you typed is kept at the top of the page.`, "warning");
  showStranded();
}

/** Each goes back into its field, and is saved against the value that it was typed over. */
export function restoreDrafts(fieldAt) {
  for (const draft of allDrafts().filter((each) => isOurs(each) && boxFor(each))) {
    const [field, [text]] = [fieldAt(boxFor(draft)), draft.fields.value];
    if (text === field.control.defaultValue) drop(draft.name);
    else {
      field.resume(text, draft);
      toast(`What you had typed in “${field.control.ariaLabel}” is back.`);
    }
  }
  showStranded();
}
