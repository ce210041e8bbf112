// The page's one connection to its campaign. It resumes from a cursor, so nothing is missed or repeated.
const SILENCE_MS = 40_000; // The server pings every 15 seconds.
const LONGEST_WAIT_MS = 5_000;

const { stream: address, cursor: firstCursor } = document.body.dataset;
const staysWhenHidden = "streamStays" in document.body.dataset;
let cursor = firstCursor;
let source = null;
let timer = 0;
let failures = 0;
let lastHeard = 0;
let greeted = false;
let inStepWith = "";

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`live:${name}`, { detail }));

const regionsShown = () => [...document.querySelectorAll("[data-region]")].map(({ dataset }) => `${dataset.region}.${dataset.digest}`).join();

function later(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function close() {
  clearTimeout(timer);
  source?.close();
  source = null;
}

function heard() {
  if (failures) tell("back");
  if (!greeted) tell("open");
  greeted = true;
  failures = 0;
  lastHeard = Date.now();
  later(open, SILENCE_MS);
}

function open() {
  close();
  greeted = false;
  inStepWith = regionsShown();
  source = new EventSource(`${address}?after=${cursor}&regions=${inStepWith}`);
  later(open, SILENCE_MS);
  source.addEventListener("ping", heard);
  source.addEventListener("news", (message) => {
    heard();
    cursor = message.lastEventId || cursor;
    tell("news", JSON.parse(message.data));
  });
  source.addEventListener("regions", (message) => {
    heard();
    tell("regions", JSON.parse(message.data));
    inStepWith = regionsShown();
  });
  source.addEventListener("outdated", async () => {
    close();
    if (!(await shutOut())) return location.reload();
    failures++;
    tell("shut-out");
  });
  source.addEventListener("error", retry);
}

// An EventSource does not say why it failed.
async function shutOut() {
  const response = await fetch(address, { method: "HEAD" }).catch(() => null);
  return [401, 404].includes(response?.status);
}

async function retry() {
  close();
  if (await shutOut()) {
    failures++; // Signing in from another tab, and returning to this one, brings it back.
    return tell("shut-out");
  }
  if (source) return;
  tell("away");
  // The spread keeps every browser from returning at once after a restart.
  later(open, Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++) * (0.5 + Math.random()));
}

// A browser allows six connections to a site, so only the table keeps its own while hidden.
// A phone that slept may hold a dead one without knowing.
function followVisibility() {
  if (document.hidden && !staysWhenHidden) close();
  else if (!source || Date.now() - lastHeard > SILENCE_MS / 2) open();
}

// A closed stream says what the page shows when it next opens.
export const reopen = () => source && open();

export const reopenIfOutOfStep = () => regionsShown() !== inStepWith && reopen();

export const isLive = () => lastHeard > 0 && !failures;

export const everHeard = () => lastHeard > 0;

export function connect() {
  document.addEventListener("visibilitychange", followVisibility);
  addEventListener("online", open);
  addEventListener("offline", retry);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  followVisibility();
}
