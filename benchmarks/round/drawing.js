// Notes when the page has drawn its latest change to the table or the dialog.
() => {
  const WATCHED = "#party, #turn, #bar, #aim, #panel, #stage, #scene, #prompts, #log, #dialog";
  // htmx marks what it is swapping with classes, even where nothing changes.
  const plain = (value) => (value ?? "").replace(/\bhtmx-\w+/g, "").trim().replace(/\s+/g, " ");

  function shows({ type, target, attributeName, oldValue }) {
    if (!(target.closest ? target : target.parentElement)?.closest(WATCHED)) return false;
    return type !== "attributes" || plain(oldValue) !== plain(target.getAttribute(attributeName));
  }

  // A task that is queued during a frame runs once that frame is painted.
  window.nextPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.drawnAt = 0;
  const note = () => nextPaint().then(() => (window.drawnAt = Date.now()));
  document.addEventListener("load", ({ target }) => target.closest(WATCHED) && note(), true); // a picture
  new MutationObserver((changes) => changes.some(shows) && note()).observe(document.body, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
}
