// What the Secret button does to a text: afterwards all that was selected is secret, and so is all that was before.
import { codeIn } from "./code.js";
import { MARK, PERCENT, scan } from "./marks.js";

const PADDINGS = ["", " ", "\n", "\n\n"];

function openLength(text) {
  const count = (words) => words.replace(/\s/g, "").length;
  return scan(text).secret.reduce((left, [start, end]) => left - count(text.slice(start, end)), count(text));
}

function widened([start, end], spans, touches) {
  for (const [from, to] of spans) {
    if (touches(from, to, start, end)) [start, end] = [Math.min(start, from), Math.max(end, to)];
  }
  return [start, end];
}

const overlaps = (from, to, start, end) => from <= end && start <= to;
const straddles = (from, to, start, end) => (from < start && start < to) !== (from < end && end < to);

function withoutMarks(text, start, end, { marks, fault }) {
  let [words, reached] = ["", start];
  for (const mark of marks.filter((each) => start <= each && each < end)) {
    const percent = /[0-9]/.test(text[mark - 1] ?? "") && fault?.place === mark && (fault.reason === PERCENT || marks.length % 2);
    words += text.slice(reached, mark) + (percent ? "%" : "");
    reached = mark + MARK.length;
  }
  return words + text.slice(reached, end);
}

/** `{ start, end, passage }` to put in the text's place, `{ fault }` if one has to be mended first, `{ stuck }`, or `{}` if it is secret already. */
export function hiding(text, start, end) {
  while (start < end && !text[start].trim()) start++;
  while (start < end && !text[end - 1].trim()) end--;
  const found = scan(text);
  const { secret, fault } = found;
  const doubt = fault ? secret.at(-1)[0] : Infinity;
  const mends = fault && start <= fault.place && fault.place < end;
  if (end > doubt && !mends) return { fault };
  if (!mends && secret.some(([from, to]) => from <= start && end <= to)) return {};
  if (start === end) return { start, end, passage: MARK + MARK };

  const links = [...text.matchAll(/\[\[[^[\]\n]*\]\]/g)].map((link) => [link.index, link.index + link[0].length]);
  const code = [...codeIn(text)];
  const withPassages = (range) => widened(range, mends ? [...secret.slice(0, -1), [doubt, doubt]] : secret, overlaps);
  const tight = withPassages(widened([start, end], [...code, ...links], straddles));
  const loose = withPassages(widened(tight, code, overlaps));
  // After a figure, as in "Room 12, trapped", a mark would read as a percent sign.
  const withFigure = withPassages([loose[0] - /[0-9]*$/.exec(text.slice(Math.max(loose[0] - 40, 0), loose[0]))[0].length, loose[1]]);
  for (const [from, to] of [tight, loose, withFigure, [0, text.length]]) {
    const words = withoutMarks(text, from, to, found);
    const passages = PADDINGS.map((padding) => MARK + padding + words + padding + MARK);
    // A fence that is never closed would take in the closing mark.
    const fence = /^(`{3,}|~{3,})/.exec(text.slice(code.at(-1)?.[0] ?? text.length));
    if (fence && to === text.length) passages.push(`${MARK}\n\n${words}\n${fence[0]}\n${MARK}`);
    for (const passage of passages) {
      const changed = text.slice(0, from) + passage + text.slice(to);
      const now = scan(changed);
      const covered = now.secret.some(([left, right]) => left <= from && from + passage.length <= right);
      const sound = !now.fault || (fault && !mends && now.fault.place >= from + passage.length);
      if (covered && sound && (mends || openLength(changed) < openLength(text))) return { start: from, end: to, passage };
    }
    if (fault && from === withFigure[0] && to === withFigure[1]) return { fault };
  }
  return { stuck: true };
}
