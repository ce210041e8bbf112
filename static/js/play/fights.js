// The table's conveniences during a fight.
const showPane = (name) => document.querySelector(`.pane-tabs [value="${name}"]`).click();

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-show-panel]")) showPane("panel");
  const speaker = target.closest("[data-speak-as]");
  if (!speaker) return;
  speaker.closest("dialog").close();
  document.getElementById("voice").value = speaker.dataset.speakAs;
  showPane("log");
  document.querySelector("#say [name=text]").focus();
});

// A button in the dock goes once it is pressed, and would take the keyboard's place in the page with it.
const dock = document.getElementById("dock");
let focused = null;
// The stream's redraw may come before the button's own reply, so the focus is noted as it moves.
document.addEventListener("focusin", ({ target }) => (focused = dock.contains(target) ? target : null));
dock.addEventListener("htmx:afterSettle", () => {
  if (focused && !focused.isConnected && document.activeElement === document.body) dock.focus({ preventScroll: true });
});

// Only a change of who acts moves a list, so that it never jumps under someone who is reading it.
function keepInView(region, selector) {
  let shown = "";
  function follow() {
    const current = region.querySelector(selector);
    if (current && current.id !== shown) current.scrollIntoView({ block: "nearest", inline: "nearest" });
    shown = current?.id;
  }
  // Later, since scrolling between two parts of one change would lay the page out for each.
  region.addEventListener("htmx:afterSettle", () => requestAnimationFrame(follow));
  follow();
}

keepInView(document.getElementById("party"), ".slot[aria-current]");
keepInView(document.getElementById("panel"), ".group-chips [aria-pressed=true]");
