// A button means the turn, step or question that it showed. The answer to a first click may put the next one under the
// pointer, and the second click of the pair must not land on that.
const PAIR_MS = 400;
const NEAR_PX = 30;
const WRITES = "[hx-post]:not(form), form[hx-post] button:not([type=button]), form[method=post] button:not([type=button])";

let last = null;

function meaningOf(button) {
  const { form } = button;
  const address = button.getAttribute("hx-post") ?? form?.getAttribute("hx-post") ?? form?.getAttribute("action");
  const named = [...(form?.querySelectorAll("[type=hidden]:not([name=key])") ?? [])].map(({ value }) => value);
  return JSON.stringify([address, button.name, button.value, button.getAttribute("hx-vals"), named]);
}

// Two taps, or two presses of Enter, are not counted as a double click, so where they advance the game the time decides.
function follows(event, button) {
  if (event.detail > 1) return true;
  const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PX;
  return near && event.timeStamp - last.at < PAIR_MS && button.closest("[data-advances]") !== null;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(WRITES);
  if (!button) return void (event.detail > 1 || (last = null));
  const meaning = meaningOf(button);
  if (last && last.meaning !== meaning && follows(event, button)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { meaning, at: event.timeStamp, x: event.clientX, y: event.clientY };
  }
}, true);

document.addEventListener("input", () => (last = null), true);
