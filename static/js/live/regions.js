// An element with data-topics and data-source fetches itself again whenever one of its topics is outdated.
// With data-gone, it shows the template of that id once its source is refused. With data-placeholder, it fetches itself at once.
import { get } from "../requests.js";

const fetching = new WeakSet();
const outdatedAgain = new WeakSet();
const failed = new Set();
const RETRY_MS = 5000;

// A list of people may change under someone's choice. Losing it could turn a whisper into a shout.
function redraw(region, html) {
  const choices = [...region.querySelectorAll("select[data-chosen]")].map((list) => [list, list.selectedOptions[0]?.cloneNode(true)]);
  htmx.swap(region, html, { swapStyle: "morph" }, { contextElement: region });
  for (const [list, option] of choices) {
    if (!option) continue;
    if (![...list.options].some(({ value }) => value === option.value)) list.add(option);
    list.value = option.value;
  }
}

function showGone(region) {
  const notice = document.getElementById(region.dataset.gone);
  if (notice) region.replaceChildren(notice.content.cloneNode(true));
}

export async function refresh(region) {
  if (fetching.has(region)) return void outdatedAgain.add(region);
  fetching.add(region);
  try {
    const response = await get(region.dataset.source);
    if (response.status >= 500 || response.status === 429) failed.add(region);
    if ([403, 404].includes(response.status)) showGone(region);
    const html = response.ok && (await response.text()).trim();
    if (html && region.isConnected) redraw(region, html);
  } catch {
    failed.add(region);
  } finally {
    fetching.delete(region);
  }
  if (outdatedAgain.delete(region)) refresh(region);
}

export function refreshIfUnderWay(region) {
  if (fetching.has(region)) outdatedAgain.add(region);
}

export function refreshTopics(topics) {
  for (const region of document.querySelectorAll("[data-topics]")) {
    if (region.dataset.topics.split(" ").some((topic) => topics.includes(topic))) refresh(region);
  }
}

export function retryFailed() {
  const regions = [...failed];
  failed.clear();
  regions.forEach(refresh);
}

document.addEventListener("htmx:load", ({ target }) => target.querySelectorAll("[data-placeholder]").forEach(refresh));

// A stream stays open while the database is down, so nothing announces its return.
setInterval(retryFailed, RETRY_MS);
