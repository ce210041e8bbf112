// The map in a move's form: a tap places the blast, and the server says whom it catches.
import { get, markEdited } from "../requests.js";
import { follow } from "./gestures.js";
import { group, shape } from "./svg.js";
import { keepTiles } from "./tiles.js";
import { View } from "./view.js";

const attached = new WeakSet();

function fillIn(holder, { at, range, distances, caught }) {
  const { elements } = holder.closest("form");
  [elements["spot-x"].value, elements["spot-y"].value] = at;
  const rangeField = elements[holder.dataset.rangeInput];
  // The field is in whole units, as every limit on range is, and 30.5 is beyond a limit of 30.
  if (rangeField && range !== null) rangeField.value = Math.max(Math.ceil(range), +rangeField.min);
  const chosen = caught.slice(0, +holder.dataset.most);
  for (const box of holder.closest("form").querySelectorAll("[name=target]")) {
    // Whoever is not on the map is left as they were.
    if (!(box.value in distances)) continue;
    box.checked = chosen.includes(box.value);
    for (const name of ["distance", "measured"]) elements[`${name}-${box.value}`].value = distances[box.value];
  }
  markEdited(elements["spot-x"]);
}

export function attach() {
  const holder = document.querySelector("[data-blast]");
  if (!holder || attached.has(holder)) return;
  attached.add(holder);
  const [view, { blast: address, radius }] = [new View(holder.querySelector(".map")), holder.dataset];
  let [latest, aimedAt, filled] = [null, null, ""];

  async function tap(point, again = false) {
    aimedAt = point;
    const query = (latest = new URLSearchParams({ x: Math.round(point.x), y: Math.round(point.y), radius }));
    const blast = await get(`${address}?${query}`).then((response) => response.json()).catch(() => null);
    if (query !== latest || !holder.isConnected) return;
    if (!blast) return view.hint("The map could not be measured. Choose the targets below.");
    const area = shape("path", { class: "map-area", d: view.grid.reach(+radius) });
    const centre = shape("path", { class: "unzoomed", d: "M-6 -6 6 6M6 -6 -6 6" });
    view.sketch("blast", group("map-blast", { x: blast.at[0], y: blast.at[1] }, area, centre));
    const walls = `${blast.sheltered.length ? `, ${blast.sheltered.length} sheltered by a wall` : ""}${blast.obstacle && `. That spot is ${blast.obstacle}`}`;
    view.hint(`${blast.range === null ? "" : `${view.inWords(blast.range)} away, `}${blast.caught.length || "nobody"} caught${walls}`);
    // Ticks that someone has changed by hand stand, unless the map says something new.
    if (!again || filled !== JSON.stringify(blast)) fillIn(holder, blast);
    filled = JSON.stringify(blast);
  }

  keepTiles(view.svg);
  follow(view, () => ({ tap: (point) => tap(point) }));
  holder.addEventListener("map:changed", () => aimedAt && tap(aimedAt, true));
  view.hint(`Tap where it goes off. It reaches ${view.inWords(+radius)}.`);
}
