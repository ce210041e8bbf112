"""A Markdown note, which may hold any number of tables and lists among its prose."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from rules.grids.spreadsheets import MOST_CELLS_IN_A_LINE, SpreadsheetLine
from rules.random_tables.drafts import Draft
from rules.random_tables.reading import columns, lists, numbered, typed
from rules.random_tables.reading.contents import attempt, is_all_hidden, require_few
from rules.random_tables.reading.headings import name_in
from rules.random_tables.reading.layouts import Layout, is_row, layouts_of, parted, require_few_cells, stacked
from rules.random_tables.reading.markup import words_of_markdown
from rules.random_tables.reading.named_dice import dice_named, fitting_dice, totals_of
from rules.random_tables.reading.note_parts import FRONT_MATTER, RULE, NoteLine, Part, parts_of
from rules.random_tables.reading.secrecy import SEAM, all_words, each_piece, is_hidden, split_hidden
from rules.random_tables.reading.spans import ends_in, follows
from rules.random_tables.table import LONGEST_NOTE
from rules.refusal import Refusal
from rules.text.words import tidy

SIGN_OF_A_NOTE = re.compile(r"(?im)^[> \t]*+(?:\|[ :]*+-[-|: \t]*+|:?-++[ :]*+\|[-|: \t]*+)$|<table\b|^\^[\w-]++ *$")
# A bar within a link or a roll parts nothing, whether or not its author escaped it.
BAR = re.compile(r"\\\||\[\[[^\[\]\n]{0,300}+\]\]|`dice[^`\n]{0,300}+`|\|")
CAPTION = re.compile(r"(\*\*|__).*\1:?|\[![^\]]*\][-+]? *\S.*|(?i:table\b ?[\d.-]*[:.]|title:).*|\**[dD]\d+\b.{0,80}")
CAPTION_LABEL = re.compile(r"^ *(?:\[![^\]]*\][-+]?|(?i:table|title)\b ?[\d.-]*[:.]) *")
LONGEST_CAPTION = 80
LINES_ABOVE = 8


def is_note(text: str) -> bool:
    return bool(SIGN_OF_A_NOTE.search(text) or FRONT_MATTER.match(text) or re.search(r"\S\s*?\n#{1,6} +\w", text))


def read(text: str) -> list[Draft]:
    require_few_cells(text, "|")
    parts = parts_of(text)
    drafts: list[Draft] = []
    for part in _wanted(parts):
        for draft in attempt(_read_table if part.kind == "table" else _read_list, part):
            _describe(draft, part)
            if not (drafts and _carried_on(drafts[-1], draft)):
                drafts.append(draft)
        require_few(len(drafts))
    if not drafts:
        raise Refusal("That note has no table or list in it.")
    return drafts


def _wanted(parts: Sequence[Part]) -> list[Part]:
    """Plain lines are a list only under dice that fit them, or in a note that has nothing else."""
    marked = [part for part in parts if part.kind == "table" or (part.kind == "list" and _is_list(part))]
    if not marked:
        return _whole_sections(parts)
    chosen = set(map(id, marked))
    return [part for part in parts if id(part) in chosen or (part.kind == "words" and _fits_its_heading(part))]


def _whole_sections(parts: Sequence[Part]) -> list[Part]:
    sections: dict[int, Part] = {}
    for part in parts:
        section = sections.setdefault(id(part.headings), Part("words", part.headings, block_id=part.block_id))
        section.lines += part.lines
    return list(sections.values())


def _fits_its_heading(part: Part) -> bool:
    return bool(part.headings) and len(totals_of(dice_named(part.headings[-1]))) == len(part.lines)


def _is_list(part: Part) -> bool:
    if len(part.lines) < 2:
        return False
    first = part.lines[0].bare.lstrip()
    ends = [ends_in(re.split(r"[ ,;|\t]", line.bare.lstrip())[0]) for line in part.lines]
    running = any(one and other and follows(one, other) for one, other in pairwise(filter(None, ends)))
    return running or bool(lists.BULLET.match(first) or re.match(r"\W*[\d, –-]+\W*[.):]", first))


def _read_table(part: Part) -> list[Draft]:
    lines = [line for each in part.lines if not RULE.fullmatch(each.bare) and any((line := _cells_of(each)).cells)]
    if not lines:
        return []
    headed = len(part.lines) > 1 and lines[0].number == part.lines[0].number and RULE.fullmatch(part.lines[1].bare)
    return [draft for layout in stacked(_layout_of(lines, headed=bool(headed))) for draft in columns.read(layout)]


def _layout_of(lines: Sequence[SpreadsheetLine], *, headed: bool) -> Layout:
    """Markdown insists on a header, so it may be empty, or hold a title or the first row."""
    top = lines[0]
    titled = sum(map(bool, top.cells)) == 1 and top.cell(0) and lines[1:] and not is_row(lines[1].cells)
    if headed and not ends_in(top.cell(0)) and not (titled and lines[1].width > 1):
        return Layout("|", (), top, lines[1:])
    found = parted(lines, "|")
    if found and len(found.titles) <= 1:
        return found
    return Layout("|", (), top, lines[1:]) if headed and titled else Layout("|", (), None, lines)


def _cells_of(line: NoteLine) -> SpreadsheetLine:
    parting = {"|": SEAM, "\\|": "|"}
    cells = split_hidden(line.text, lambda text: BAR.sub(lambda found: parting.get(found[0], found[0]), text))
    if len(cells) > MOST_CELLS_IN_A_LINE + 2:
        raise Refusal(f"Line {line.number} has more than {MOST_CELLS_IN_A_LINE} cells.")
    return SpreadsheetLine(line.number, tuple(map(tidy, cells[line.bare.lstrip().startswith("|") :])))


def _read_list(part: Part) -> list[Draft]:
    first = part.lines[0].number
    written = {line.number: line.text for line in _nested_joined(part.lines)}
    text = "\n".join(written.get(number, "") for number in range(first, part.lines[-1].number + 1))
    lines = typed.plain_lines(lists.lines_of(text, first))
    if part.kind == "words" or (not numbered.read(lines) and not lists.BULLET.match(text) and layouts_of(text)):
        return typed.read(text)
    drafts = [numbered.read(each) or lists.read(each) for each in numbered.parts_of(lines)]
    for draft in drafts:
        draft.incidental = not part.block_id and all(entry.low == entry.high for entry in draft.entries)
    return drafts


def _nested_joined(lines: Sequence[NoteLine]) -> list[NoteLine]:
    """What is indented beneath an item belongs to it."""
    if not re.match(r" *(?:[-*+]|\d+[.)]) ", lines[0].bare):
        return list(lines)
    margin = len(lines[0].bare) - len(lines[0].bare.lstrip())
    items: list[tuple[NoteLine, list[str]]] = []
    for line in lines:
        if items and line.bare.expandtabs(4).startswith(" " * (margin + 2)):
            items[-1][1].append(line.text.strip())
        else:
            items.append((line, [line.text]))
    return [line._replace(text="<br>".join(texts)) for line, texts in items]


def _describe(draft: Draft, part: Part) -> None:
    """Its caption or else its heading names it, and the other words above it describe it."""
    above = [line for line in part.above[-LINES_ABOVE:] if not re.match(r"[\W]*dice: *\[", all_words(line))]
    captions = [line for line in above if CAPTION.fullmatch(all_words(line).strip())]
    if not (captions or part.headings) and above and len(above[0]) <= LONGEST_CAPTION and not is_hidden(above[0]):
        captions = [] if re.search(r"[.?`]|: ", above[0]) else above[:1]
    # Only a table that is hidden itself goes by a title that is.
    hidden = is_all_hidden(draft)
    titles = [_words(title) for title in (*part.headings, *captions[-1:]) if hidden or not is_hidden(title)]
    described = [words for line in above if line not in captions[-1:] and (words := _words(line))]
    draft.name = draft.name or next(filter(None, map(name_in, reversed(titles))), "")
    if described and len(note := "\n".join([*described, draft.note]).strip()) <= LONGEST_NOTE:
        draft.note = note
    draft.source = part.block_id
    _take_dice(draft, titles[-1:], [*reversed(described), *reversed(titles)])


def _words(line: str) -> str:
    return each_piece(words_of_markdown(line[:LONGEST_NOTE]), partial(CAPTION_LABEL.sub, "")).strip()


def _take_dice(draft: Draft, own_title: Sequence[str], nearby: Sequence[str]) -> None:
    """Its own title is believed, unless other dice nearby fit the rows."""
    if not draft.entries or (draft.dice and not draft.bare):
        return
    if not (dice := fitting_dice(draft, nearby) or next(map(dice_named, own_title), "")):
        return
    draft.dice, draft.incidental = dice, False
    if draft.bare:
        draft.weighted = draft.bare = False
        draft.remarks = [each for each in draft.remarks if "equally likely" not in each.text]
        lists.equally_likely(draft, [entry.text for entry in draft.entries])


def _carried_on(before: Draft, draft: Draft) -> bool:
    """Joins a table to the one above it, if it is the rest of that one, as a long table is after a page break."""
    if before.weighted or draft.weighted or before.source or not (before.entries and draft.entries):
        return False
    totals = totals_of(before.dice)
    unfinished = not totals or (before.entries[-1].high or 0) < totals[-1]
    if not (unfinished and draft.dice in ("", before.dice) and follows(before.entries[-1][:2], draft.entries[0][:2])):
        return False
    above = len(before.entries)
    if not before.dice:
        before.remark("The table beneath carries on from here, so the two were joined.", above)
    before.remarks += [remark._replace(row=remark.row and remark.row + above) for remark in draft.remarks]
    before.entries += draft.entries
    before.source = draft.source
    return True
