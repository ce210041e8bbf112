// Where the %% marks in a text pair up. It follows rules/secrets/marks.py, which has the last word when a text is saved.
// The Secret button cannot wait for the server: a save could overtake it.
import { codeIn } from "./code.js";

export const MARK = "%%";
export const NO_PARTNER = "has no partner. Close its passage, or take it away";
export const EMPTY = "opens a passage with nothing in it. Put the secret between the marks, or take them away";
export const NESTED = "closes one passage where it seems to open another. Passages cannot stand inside each other";
export const PERCENT = "looks like a percent sign, but would open a passage. Write one %, or put a space before it";

const ALPHANUMERIC = /[\p{L}\p{N}]/u;
const isBlank = (character = "") => !character.trim();
const marksIn = (text, start, end) => [...text.slice(start, end).matchAll(/%%/g)].map(({ index }) => start + index);
const paired = (marks) => marks.flatMap((mark, at) => (at % 2 ? [[marks[at - 1], mark + 2]] : []));
const padding = (text, [start, end]) => `${+isBlank(text[start + 2])}${+isBlank(text[end - 3])}`;
const seemsToOpen = (text, mark) => isBlank(text[mark - 1]) && !isBlank(text[mark + 2]);
const seemsToClose = (text, mark) => !isBlank(text[mark - 1]) && !ALPHANUMERIC.test(text[mark + 2] ?? "");

function isPlain(text, [start, end]) {
  return padding(text, [start, end]) === "00" && !/[\p{L}\p{N}%]/u.test((text[start - 1] ?? "") + (text[end] ?? ""));
}

function isInsideOut(text, one, other) {
  return (seemsToOpen(text, one[1] - 2) && seemsToClose(text, other[0])) || padding(text, one) + padding(text, other) === "0110";
}

function runsIntoTheNext(text, start, end) {
  return seemsToOpen(text, start) && seemsToOpen(text, end - 2) && /\n|[^\s0-9]%/.test(text.slice(start + 2, end - 2).trim());
}

function mistypedOpening(text, mark) {
  const sign = text.slice(0, mark).lastIndexOf("%");
  const beginsAWord = sign >= 0 && isBlank(text[sign - 1]) && /\p{L}/u.test(text[sign + 1]);
  return beginsAWord && !text.slice(sign, mark).includes("`") && seemsToClose(text, mark) ? sign : null;
}

function faultIn(text, marks) {
  const passages = paired(marks);
  if (marks.length % 2) {
    const misfit = passages.find(([start, end]) => seemsToClose(text, start) || seemsToOpen(text, end - 2));
    return { place: misfit?.[0] ?? marks.at(-1), reason: NO_PARTNER };
  }
  for (const [at, [start, end]] of passages.entries()) {
    if (isBlank(text.slice(start + 2, end - 2))) return { place: start, reason: EMPTY };
    if (/^[0-9]%%[\s.,;:!?)]$/.test(text.slice(Math.max(start - 1, 0), start + 3))) return { place: start, reason: PERCENT };
    if (passages[at + 1] && isInsideOut(text, [start, end], passages[at + 1])) return { place: end - 2, reason: NESTED };
    if (runsIntoTheNext(text, start, end) || mistypedOpening(text, start) !== null) return { place: start, reason: NO_PARTNER };
  }
  return null;
}

function secretInCode(text, marks) {
  if (marks.length < 2) return [];
  const passages = paired(marks);
  const doubtful = faultIn(text, marks) || passages.some(([start, end]) => text.slice(start, end).includes("\n"));
  return doubtful ? [[marks[0], marks.at(-1) + 2]] : passages;
}

function outermost(spans) {
  let reached = 0;
  return spans.sort((one, other) => one[0] - other[0] || one[1] - other[1]).filter(([start, end]) => start >= reached && (reached = end));
}

/** The `secret` spans with their marks, the first `fault` if there is one, and the `marks` that are outside code. */
export function scan(text) {
  if (!text.includes(MARK)) return { secret: [], fault: null, marks: [] };
  const [outside, inCode] = [[], []];
  let reached = 0;
  for (const [start, end] of codeIn(text)) {
    outside.push(marksIn(text, reached, start));
    inCode.push(secretInCode(text, marksIn(text, start, end)));
    reached = end;
  }
  const marks = [...outside.flat(), ...marksIn(text, reached, text.length)];
  const fault = faultIn(text, marks);
  let passages = paired(marks);
  if (fault) {
    let doubt = Math.min(mistypedOpening(text, fault.place) ?? fault.place, passages.find((each) => !isPlain(text, each))?.[0] ?? Infinity);
    doubt = passages.find(([start, end]) => start < doubt && doubt < end)?.[0] ?? doubt;
    passages = [...passages.filter(([, end]) => end <= doubt), [doubt, text.length]];
  }
  return { secret: outermost([...passages, ...inCode.flat()]), fault, marks };
}

export function describe(text, { place, reason }) {
  const lines = text.slice(0, place).split("\n");
  const around = lines.at(-1).slice(-20) + text.slice(place, place + 24).split("\n")[0];
  return `The %% on line ${lines.length}, in “${around.trim()}”, ${reason}.`;
}
