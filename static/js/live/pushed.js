// An element with data-region is drawn by the server, which sends the parts of it that change.
// Its data-digest names the drawing that it shows.
import { idIn, redraw } from "./redrawing.js";
import { reopen, reopenIfOutOfStep } from "./stream.js";

/** Has the server send the whole region, when this page can no longer be sure of what it shows. */
export function resend(region) {
  region.dataset.digest = "";
  queueMicrotask(reopen); // The rest of a message may have other regions to patch first.
}

function patch(region, { digest, parts }) {
  const name = region.dataset.region;
  let whole = true;
  for (const html of parts) {
    const part = document.getElementById(idIn(html));
    if (part) redraw(part, html);
    else whole = false;
  }
  Object.assign(region.dataset, { region: name, digest });
  if (!whole) resend(region);
}

document.addEventListener("live:regions", ({ detail }) => {
  for (const [name, change] of Object.entries(detail)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (region) patch(region, change);
  }
});

document.addEventListener("live:news", ({ detail: { entries = [] } }) => {
  for (const html of entries) {
    const id = idIn(html);
    for (const entry of document.querySelectorAll(`[data-entry="${id.replace("entry-", "")}"]`)) {
      redraw(entry, entry.id ? html : html.replace(` id="${id}"`, ""));
    }
  }
});

// A form that was being filled in has missed a change.
document.addEventListener("morph:missed", ({ target }) => {
  const region = target.closest("[data-region]");
  if (region) resend(region);
});

// A fetched region may bring a pushed one with it.
document.addEventListener("live:fetched", reopenIfOutOfStep);
