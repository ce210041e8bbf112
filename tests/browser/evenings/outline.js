// Each region of this page, or of the page in `html`, as a line for each element and text.
// What a browser adds or keeps for its own user is left out.
(html) => {
  const REGIONS = ["party", "turn", "bar", "pins", "panel", "scene", "prompts", "voices", "here", "clock", "session-bar", "secrecy", "stage", "shared-tables", "log", "sheet"];
  const THE_BROWSERS = "#latest, #sheet-tabs, .map-talk, .map-sketch, .map-picture, time[data-local]";
  const PASSING = /^(htmx-.*|fresh)$/;
  const FIELD = "input, select, textarea";
  const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
  const squeezed = (text) => text.replace(/\s+/g, " ").trim();

  function attributes(element) {
    const found = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, squeezed(value)]));
    const without = (...names) => names.forEach((name) => delete found[name]);
    without("class", "data-dirty", "data-away");
    const classes = [...element.classList].filter((name) => !PASSING.test(name));
    if (classes.length) found.class = classes.sort().join(" ");
    if (element.matches("details")) without("open");
    if (element.matches("svg.map, .map-hand")) without("viewBox", "style", "data-near", "data-far", "data-tool");
    if (element.matches(".token-label, .shape-label")) without("style");
    if (element.matches("option")) without("selected");
    // What a field shows is in its properties, which its attributes need not follow.
    if (element.matches(FIELD)) found.value = element.value;
    if (element.matches("[type=checkbox], [type=radio]")) found.checked = element.checked;
    return Object.keys(found).sort().map((name) => ` ${name}="${found[name]}"`).join("");
  }

  function lines(node, within) {
    if (node.nodeType === Node.TEXT_NODE) return squeezed(node.data) ? [`#${within}: ${squeezed(node.data)}`] : [];
    // htmx takes scripts out of whatever it swaps in.
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("script")) return [];
    const id = node.getAttribute("id") ?? within;
    const inside = node.matches(`${THE_BROWSERS}, textarea`) ? [] : [...node.childNodes];
    return [`#${within}: <${node.localName}${attributes(node)}>`, ...inside.flatMap((child) => lines(child, id))];
  }

  const regions = REGIONS.map((id) => page.getElementById(id)).filter(Boolean);
  return Object.fromEntries(regions.map((region) => [region.id, lines(region, region.id).join("\n")]));
}
