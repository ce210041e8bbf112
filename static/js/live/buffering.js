// Times a short stream to learn whether a proxy holds messages back. The element has the addresses.
import { post } from "../requests.js";

/** Whether the probe's two messages arrive together. It is undefined if they do not arrive. */
function arriveTogether({ dataset: { probe } }) {
  const source = new EventSource(probe);
  return new Promise((resolve) => {
    let first;
    source.addEventListener("first", () => (first = performance.now()));
    source.addEventListener("last", ({ data: pause }) => resolve((performance.now() - first) / 1000 < pause / 4));
    source.addEventListener("error", () => resolve());
  }).finally(() => source.close());
}

// A stalled network can bunch them up once.
export const isHeldBack = async (element) => (await arriveTogether(element)) && arriveTogether(element);

export const report = (element, heldBack) => post(element.dataset.report, new URLSearchParams({ held_back: heldBack }));
