// The editor's text box.
const LAYOUT = ["font", "letterSpacing", "padding", "borderWidth", "borderStyle", "boxSizing", "tabSize"];

export function partsOf(element) {
  const editor = element.closest("[data-editor]");
  return { editor, box: editor.querySelector("textarea"), list: editor.querySelector(".suggestions") };
}

/** Replaces the selection as typing would, so that it can be undone. */
export function insert(box, text) {
  box.focus();
  document.execCommand("insertText", false, text);
}

/** The width is left to the stylesheet: a copied one would lag behind a window that narrows. */
export function layOutLike(box, copy) {
  const style = getComputedStyle(box);
  for (const property of LAYOUT) copy.style[property] = style[property];
}

/** Where the line that holds a character ends, measured on an unseen copy of the box. */
export function pointBelow(box, index) {
  const mirror = Object.assign(document.createElement("div"), { className: "editor-mirror", textContent: box.value.slice(0, index) });
  layOutLike(box, mirror);
  const mark = mirror.appendChild(Object.assign(document.createElement("span"), { textContent: "[" }));
  box.after(mirror);
  const point = { left: mark.offsetLeft, top: mark.offsetTop + mark.offsetHeight - box.scrollTop + 4 };
  mirror.remove();
  return point;
}
