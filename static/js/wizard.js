// The second half of a double click must not land on the next screen's button.
const SETTLING_MS = 400;
let swappedAt = -Infinity;

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "wizard") swappedAt = performance.now();
});

document.addEventListener("click", (event) => {
  const tooSoon = event.detail > 1 && performance.now() - swappedAt < SETTLING_MS;
  if (!tooSoon || !event.target.closest("#wizard")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
