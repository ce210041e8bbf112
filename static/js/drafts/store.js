// What a user has typed and the server has not saved, kept in this browser. docs/interface.md describes a draft.
import { cookies, randomId } from "../requests.js";
import { ifAllowed } from "../storage.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const ANYONES = "draft:";
const { user } = document.body.dataset;
const mine = `${ANYONES}${user}:`;

const stored = (use) => ifAllowed(() => use(localStorage));
const placesUnder = (prefix) => stored(Object.keys)?.filter((place) => place.startsWith(prefix)) ?? [];
const readAt = (place) => stored((storage) => JSON.parse(storage.getItem(place)));
const removeAt = (place) => stored((storage) => storage.removeItem(place));

export const draftNamed = (name) => (user ? readAt(mine + name) : null);
export const drop = (name) => removeAt(mine + name);

/** The user's drafts, oldest first. */
export const allDrafts = () => placesUnder(mine).map(readAt).filter(Boolean).sort((one, other) => one.at - other.at);

/**
 * `content` has `fields`, a list of values for each name, and `texts`, the names of those that hold typed words.
 * Each change of the fields brings a new `id`, so that saving one state never clears a later one.
 */
export function keep(name, content) {
  if (!user) return;
  const before = draftNamed(name);
  const unchanged = JSON.stringify(before?.fields) === JSON.stringify(content.fields);
  const { id, at } = unchanged ? before : { id: randomId(), at: Date.now() };
  const draft = { title: document.title, ...content, name, id, at, page: location.pathname + location.search };
  stored((storage) => storage.setItem(mine + name, JSON.stringify(draft)));
}

export const wordsOf = ({ fields, texts }) => texts.flatMap((name) => fields[name]).filter((text) => text.trim()).join("\n");

/** The server names what it saved, and who signed out, in cookies, which arrive even if the page has gone. */
export function clearSaved() {
  for (const cookie of Object.keys(cookies())) {
    const [, news, subject] = cookie.match(/^(saved|signed-out)-(.+)$/) ?? [];
    if (!news) continue;
    const places = news === "saved" ? placesUnder(ANYONES).filter((place) => readAt(place)?.id === subject) : placesUnder(`${ANYONES}${subject}:`);
    places.forEach(removeAt);
    document.cookie = `${cookie}=; path=/; max-age=0`;
  }
}

clearSaved();
placesUnder(ANYONES).filter((place) => !(Date.now() - readAt(place)?.at < KEPT_MS)).forEach(removeAt);
