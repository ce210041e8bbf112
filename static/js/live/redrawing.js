// Puts new markup in the place of an element that may be in use.

// A list of people may change under someone's choice. Losing it could turn a whisper into a shout.
function keepingChoices(element, change) {
  const choices = [...element.querySelectorAll("select[data-chosen]")].map((list) => [list, list.selectedOptions[0]?.cloneNode(true)]);
  change();
  for (const [list, option] of choices) {
    if (!option) continue;
    if (![...list.options].some(({ value }) => value === option.value)) list.add(option);
    list.value = option.value;
  }
}

// htmx would read the markup as HTML.
function redrawShape(shape, html) {
  const holder = document.createElementNS(shape.namespaceURI, "svg");
  holder.innerHTML = html;
  Idiomorph.morph(shape, holder.firstElementChild);
}

export function redraw(element, html) {
  if (element instanceof SVGElement) return redrawShape(element, html);
  keepingChoices(element, () => htmx.swap(element, html, { swapStyle: "morph" }, { contextElement: element }));
}

export const idIn = (html) => html.match(/^<[^>]*?\sid="([^"]*)"/)?.[1];
