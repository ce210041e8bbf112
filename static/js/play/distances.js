// Keeps an open move's form in step with the map. A distance that someone has typed over is left alone.
import { get, markEdited, parsed } from "../requests.js";

let latest = null;

function follow(form, fresh) {
  for (const facts of fresh.querySelectorAll("[data-target-facts]")) document.getElementById(facts.id)?.replaceWith(facts);
  for (const { name, value } of fresh.querySelectorAll("[name^=measured-]")) {
    const [measured, field] = [form.elements[name], form.elements[name.replace("measured-", "distance-")]];
    if (!measured || measured.value === value) continue;
    const untouched = field.value === measured.value;
    measured.value = value;
    if (!untouched) continue;
    field.value = value;
    markEdited(field);
  }
}

async function measure() {
  const targets = document.querySelector("#move [data-measured-at]");
  if (!targets || targets.form.matches(".htmx-request") || !targets.checkVisibility()) return;
  const blast = targets.form.querySelector("[data-blast]");
  if (blast) return void blast.dispatchEvent(new Event("map:changed"));
  const asked = (latest = get(targets.dataset.measuredAt).catch(() => null));
  const response = await asked;
  const html = response?.ok && (await response.text());
  if (html && asked === latest && targets.isConnected) follow(targets.form, parsed(html));
}

document.addEventListener("live:news", ({ detail: { signal, topics = [] } }) => {
  if (signal?.token || topics.includes("scene") || topics.includes("fight")) measure();
});
