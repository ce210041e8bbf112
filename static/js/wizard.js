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

// On a phone the bar is fixed, and a long run of rolls can put its question far below the screen.
const BAR_ROOM_PX = 130;

function markQuestion() {
  const question = document.querySelector("#wizard-form h1")?.getBoundingClientRect();
  if (!question) return;
  // Under an open keyboard there may be no room for it at all, and the way on must stay.
  const below = question.bottom > innerHeight - BAR_ROOM_PX && question.top > innerHeight / 2;
  document.querySelector(".wizard-bar").toggleAttribute("data-question-below", below);
}

for (const name of ["scroll", "resize", "pageshow"]) addEventListener(name, markQuestion, { passive: true });
for (const name of ["htmx:afterSwap", "htmx:afterSettle", "htmx:historyRestore"]) document.addEventListener(name, markQuestion);
markQuestion();

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-to-question]")) return;
  document.querySelector("#wizard-form").scrollIntoView();
  swappedAt = performance.now();
});
