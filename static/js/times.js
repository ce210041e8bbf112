// Shows <time data-local> in the reader's own zone, however it reached the page.
const LOCAL = "time[datetime][data-local]";
const LANGUAGE = document.documentElement.lang; // Not the browser's: these stand beside times that the server wrote.
const FORMATS = {
  time: format({ timeStyle: "short" }),
  date: format({ dateStyle: "medium" }),
  datetime: format({ dateStyle: "medium", timeStyle: "short" }),
  zoned: format({ weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" }),
};

// The server takes this zone for an account that has none.
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

function format(options) {
  try {
    return new Intl.DateTimeFormat(LANGUAGE, { ...options, timeZone: document.body.dataset.zone || undefined });
  } catch {
    return new Intl.DateTimeFormat(LANGUAGE, options); // The account's zone is newer than this browser.
  }
}

function localise(time) {
  const moment = new Date(time.dateTime);
  if (Number.isNaN(moment.getTime())) return;
  const text = (FORMATS[time.dataset.local] ?? FORMATS.datetime).format(moment);
  if (time.textContent !== text) time.textContent = text;
}

function localiseAround(node) {
  const element = node instanceof Element ? node : node.parentElement;
  if (element?.matches(LOCAL)) localise(element);
  else if (element === node) element.querySelectorAll(LOCAL).forEach(localise);
}

localiseAround(document.body);

new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    (addedNodes.length ? addedNodes : [target]).forEach(localiseAround);
  }
}).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["datetime"] });
