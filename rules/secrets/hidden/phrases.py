"""What is hidden within a line or a table, or between two markers that the author made up."""

import re
from collections.abc import Iterator, Sequence

from rules.secrets.hidden.blocks import MarkdownLine, lines_of
from rules.secrets.hidden.names import is_gm_label, is_gm_name
from rules.secrets.hidden.spans import Hidden, examples_in

ASIDE, SPOILER, CELL, MARKED = "an aside for the GM", "a spoiler", "a cell for the GM", "a part marked for the GM"

MARKER = re.compile(
    r"<!--([^<>\n]{1,60}?)-->|\[(/?(?:secret|spoiler|hidden|hide|gm|dm))(?:[=:][^\]\n]{0,60})?\](?!\])", re.IGNORECASE
)
OPENS = re.compile(r"\b(?:begin|start)s?\b", re.IGNORECASE)
CLOSES = re.compile(r"^\s*/|\b(?:end|stop)s?\b(?: of\b)?", re.IGNORECASE)
LABELLED = re.compile(r"(?:(?<!\[)([(\[])[*_]{0,3}|(?<=[.!?] )[*_]{0,3})([^\W\d_][\w '’-]{1,30}+)[*_]{0,3}:")
BRACKET = re.compile(r"[()\[\]]|\n[ \t>]*+\n")
REST_OF_A_LINE = re.compile(r"(?>(?:[^|\n]|\|(?=[^\s|]))*)")  # or of a cell
BARS = re.compile(r"(?<!\|)\|\|(?![\s|])[^|\n]++\|\|(?!\|)")
RULE_OF_A_TABLE = re.compile(r"(?=.*\|)(?=.*-)[ \t|:-]++")
A_CELL = re.compile(r"(?>(?:\[\[[^\[\]]*+\]\]|[^|\\\[]++|\[|\\.?)+)|(?<=\|)(?=\|)")


def marked_parts(text: str) -> Iterator[Hidden]:
    """From `<!-- secret:begin -->` to `<!-- secret:end -->`, or from `[secret]` to `[/secret]`."""
    if not (markers := list(MARKER.finditer(text))):
        return
    is_example, starts, bare = examples_in(text), list[int](), None
    for marker in markers:
        words = marker[1] or marker[2]
        name = CLOSES.sub(" ", OPENS.sub(" ", words)).strip(" :-_")
        if is_example(marker.start()) or len(name) > 20 or (name and not is_gm_name(name)):
            continue
        if CLOSES.search(words):
            start = starts.pop() if starts else bare
            if start is not None:
                yield Hidden(start, marker.end(), MARKED)
            bare = None
        elif name and OPENS.search(words):
            starts.append(marker.start())
        elif name and bare is None:  # It counts only if something closes it.
            bare = marker.start()
    if starts:
        yield Hidden(starts[0], len(text), MARKED, closed=False)


def hidden_phrases(text: str) -> Iterator[Hidden]:
    yield from _asides(text)
    if "|" in text:
        yield from _between_bars(text, lines_of(text))


def _asides(text: str) -> Iterator[Hidden]:
    """`(GM note: he lies)`, or a sentence that opens so, with the rest of its line."""
    if not (labels := [found for found in LABELLED.finditer(text) if is_gm_label(found[2])]):
        return
    is_example, reached = examples_in(text), 0
    for label in labels:
        if label.start() >= reached and not is_example(label.start()):
            reached = _end_of_brackets(text, label.start()) if label[1] else _end_of_line(text, label.end())
            yield Hidden(label.start(), reached, ASIDE)


def _end_of_brackets(text: str, start: int) -> int:
    depth = 0
    for bracket in BRACKET.finditer(text, start):
        if len(bracket[0]) > 1:
            return bracket.start()
        depth += 1 if bracket[0] in "([" else -1
        if not depth and not text.startswith("(", bracket.end()):  # A link's address goes with its words.
            return bracket.end()
    return len(text)


def _end_of_line(text: str, start: int) -> int:
    rest = REST_OF_A_LINE.match(text, start)
    return rest.end() if rest else start


def _between_bars(text: str, lines: Sequence[MarkdownLine]) -> Iterator[Hidden]:
    columns: set[int] | None = None  # the GM's, while in a table
    for at, line in enumerate(lines):
        if line.is_example or "|" not in line.words:
            columns = None
        elif columns is None and at + 1 < len(lines) and RULE_OF_A_TABLE.fullmatch(lines[at + 1].words):
            heads = _cells(text, line)
            columns = {place for place, head in enumerate(heads) if is_gm_label(head[0])}
            yield from (_whole(heads[place]) for place in columns)
        elif columns is None:
            yield from (Hidden(*found.span(), SPOILER) for found in BARS.finditer(text, line.start, line.end))
        elif not RULE_OF_A_TABLE.fullmatch(line.words):
            yield from _hidden_cells(_cells(text, line), columns)


def _cells(text: str, line: MarkdownLine) -> list[re.Match[str]]:
    """A link's bar parts no cells for its author, though a parser may think so."""
    start = line.start + len(line.lead)
    return list(A_CELL.finditer(text, start, start + len(line.words)))


def _hidden_cells(cells: Sequence[re.Match[str]], columns: set[int]) -> Iterator[Hidden]:
    whole_row = len(cells) == 2 and is_gm_label(cells[0][0])
    for place, cell in enumerate(cells):
        label, colon, _ = cell[0].partition(":")
        if whole_row or place in columns or (colon and is_gm_label(label)):
            yield _whole(cell)


def _whole(cell: re.Match[str]) -> Hidden:
    return Hidden(cell.end() - len(cell[0].lstrip()), cell.end(), CELL)
