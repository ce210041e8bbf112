export function entryFrom(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const entry = template.content.firstElementChild;
  entry.classList.add("fresh");
  return entry;
}
