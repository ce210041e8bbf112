// Where a Markdown text has code. It follows rules/secrets/code.py, and a browser test holds the two together.
const BULLET = /^[ \t>]*(?:[-+*]|[0-9]+[.)])[ \t]/;
const FENCE = /^([ \t>]*(?:(?:[-+*]|[0-9]+[.)]) +)?(?:%% ?)?)(`{3,}(?![^`]*`)|~{3,})/;
const FENCE_END = /^([ \t>]*(`{3,}|~{3,}))[ \t]*(?:%%|\n?$)/;

const isIndented = (line) => /^( {4}|\t)/.test(line) && line.trim() !== "";
const endOf = (line) => line.index + line[0].length;

function endOfIndented(lines, at) {
  while (at < lines.length && (isIndented(lines[at][0]) || !lines[at][0].trim())) at++;
  return [at, endOf(lines[at - 1])];
}

function endOfFenced(lines, opening, fence, quoted) {
  for (let at = opening + 1; at < lines.length; at++) {
    const { 0: line, index: start } = lines[at];
    if (quoted && !/^[ \t]*>/.test(line)) return [at, start];
    const closing = FENCE_END.exec(line);
    if (closing?.[2].startsWith(fence)) return [at + 1, start + closing[1].length];
  }
  return [lines.length, endOf(lines.at(-1))];
}

function* codeSpans(line, offset) {
  const runs = [...line.matchAll(/(\\?)(`+)/g)];
  const [closers, latest] = [new Map(), new Map()];
  for (let at = runs.length - 1; at >= 0; at--) {
    const [, escaped, ticks] = runs[at];
    if (latest.has(ticks) && !escaped) closers.set(at, latest.get(ticks));
    latest.set(ticks, at);
  }
  for (let at = 0; at < runs.length; at = (closers.get(at) ?? at) + 1) {
    if (closers.has(at)) yield [offset + runs[at].index, offset + endOf(runs[closers.get(at)])];
  }
}

/** The start and end of each fenced or indented block, and of each span between backticks on one line. */
export function* codeIn(text) {
  const lines = [...text.matchAll(/[^\n]*\n|[^\n]+/g)];
  let [at, afterBlank, inList, end] = [0, true, false, 0];
  while (at < lines.length) {
    const { 0: line, index: start } = lines[at];
    if (afterBlank && !inList && isIndented(line)) {
      [at, end] = endOfIndented(lines, at);
      yield [start, end];
      continue;
    }
    inList = BULLET.test(line) || (inList && !(afterBlank && !" \t\n".includes(line[0])));
    const fence = FENCE.exec(line);
    if (fence) {
      [at, end] = endOfFenced(lines, at, fence[2], fence[1].includes(">"));
      yield [start + fence[1].length, end];
    } else {
      yield* codeSpans(line, start);
      at++;
    }
    afterBlank = !line.trim();
  }
}
