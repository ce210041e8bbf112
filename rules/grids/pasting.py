"""Laying pasted or uploaded rows over a grid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import eq

from rules.grids.columns import NAME, RANGE, Column
from rules.grids.grid import ID, MOST_ROWS, Grid, GridRow
from rules.grids.headings import Heading, Headings
from rules.grids.ranges import read_range, write_range
from rules.grids.spreadsheets import SpreadsheetLine, read_lines
from rules.refusal import Refusal
from rules.text.words import loose, plain, quoted


@dataclass(frozen=True)
class Pasted:
    grid: Grid
    notes: list[str]  # all that was assumed or left out


@dataclass(frozen=True)
class _Likeness:
    """What a row is recognised by."""

    id: str
    cells: tuple[str | None, ...]  # None for a column that was not pasted
    naming: int

    @cached_property
    def name(self) -> str | None:
        return self.cells[self.naming]


def paste(grid: Grid, columns: Sequence[Column], text: str, *, adding: bool = False) -> Pasted:
    """The pasted rows replace the grid's, or with `adding`, join them. A row that is recognised keeps its id."""
    headings = Headings(columns)
    lines = read_lines(text, headings.fit)
    heading = headings.heading_of(lines)
    body = _body(lines, heading)
    given = [tuple(heading.text(line, column.key) for column in columns) for line in body]
    ids = [heading.text(line, ID) or "" for line in body]
    twins = _recognise(grid, columns, given, ids, adding=adding)
    rows = [_filled(cells, grid.rows[twins[at]] if at in twins else None) for at, cells in enumerate(given)]
    if adding:
        updated = {place: rows[at] for at, place in twins.items()}
        new = [row for at, row in enumerate(rows) if at not in twins]
        rows = [*(updated.get(place, row) for place, row in enumerate(grid.rows)), *new]
    else:
        rows += [replace(row, removed=True) for place, row in enumerate(grid.rows) if place not in twins.values()]
    pasted = Grid(tuple(rows), heading.dice or grid.dice).tidied()
    return Pasted(pasted, list(_notes(lines, body, heading, columns)))


def _body(lines: Sequence[SpreadsheetLine], heading: Heading) -> list[SpreadsheetLine]:
    if titles := heading.line:
        body = [line for line in lines if line.number > titles.number and line.cells != titles.cells]
    else:
        first = next((line for line in lines if line.width > min(heading.places.values()) + 1), lines[0])
        body = [line for line in lines if line.number >= first.number]
    if not body:
        raise Refusal("There are no rows under the titles.")
    if len(body) > MOST_ROWS:
        raise Refusal(f"A table holds at most {MOST_ROWS} rows; this has {len(body):,}.")
    if wide := next((line for line in body if line.width > heading.width), None):
        raise Refusal(
            f"Line {wide.number} has more cells than there are columns, ending with "
            f"{quoted(wide.cell(wide.width - 1))}. Put quotation marks round a cell that holds the separator."
        )
    return body


def _notes(
    lines: Sequence[SpreadsheetLine], body: Sequence[SpreadsheetLine], heading: Heading, columns: Sequence[Column]
) -> Iterator[str]:
    if heading.line is None:
        yield f"No line names the columns, so they were read as: {', '.join(column.title for column in columns)}."
    for line in lines:
        if line.number < (heading.line or body[0]).number:
            yield f"Line {line.number} was taken for a title, and left out: {quoted(' '.join(line.cells).strip())}."
    if any(loose(cell) in ("total", "totals", "sum") for cell in body[-1].cells):
        yield f"Line {body[-1].number} looks like a spreadsheet’s total, but was read as a row."
    if heading.unknown:
        yield f"This table has no such column, so it was left out: {', '.join(map(quoted, heading.unknown))}."
    if missing := [column.title for column in columns if heading.text(body[0], column.key) is None]:
        yield f"These columns were not given, so existing rows keep what they had: {', '.join(missing)}."


def _filled(cells: Sequence[str | None], twin: GridRow | None) -> GridRow:
    """A cell that differs only in letter case stays as it was."""
    had = twin.cells if twin else [""] * len(cells)
    filled = (old if new is None or plain(new) == plain(old) else new for new, old in zip(cells, had, strict=True))
    return GridRow(tuple(filled), twin.id if twin else "")


def _recognise(
    grid: Grid, columns: Sequence[Column], given: Sequence[Sequence[str | None]], ids: Sequence[str], *, adding: bool
) -> dict[int, int]:
    """For each pasted row that is already in the grid, its place there. The best likenesses pair off first."""
    old = [_likeness(columns, row.id, row.cells) for row in grid.rows]
    new = [_likeness(columns, row_id, cells) for row_id, cells in zip(ids, given, strict=True)]
    bearers = Counter(each.name for each in old)
    if adding:  # a name that several rows share, or a mere first cell, is as likely to begin a further row
        named = any(column.key in (NAME, RANGE) for column in columns)
        bearers = Counter(name for name, count in bearers.items() if named and count == 1)
    scored = [
        (score, -at, -place)
        for at, one in enumerate(new)
        for place, other in enumerate(old)
        if (score := _score(one, other, by_name=one.name in bearers))
    ]
    twins: dict[int, int] = {}
    taken: set[int] = set()
    for _, at, place in sorted(scored, reverse=True):
        if -at not in twins and -place not in taken:
            twins[-at] = -place
            taken.add(-place)
    return twins


def _score(new: _Likeness, old: _Likeness, *, by_name: bool) -> tuple[int, ...]:
    same_id, same_name = bool(new.id) and new.id == old.id, new.name == old.name
    if not (same_id or same_name):
        return ()
    agreeing = sum(map(eq, new.cells, old.cells))
    identical = agreeing + new.cells.count(None) == len(new.cells)
    return (same_id and same_name, identical, same_id, agreeing) if same_id or identical or by_name else ()


def _likeness(columns: Sequence[Column], row_id: str, cells: Sequence[str | None]) -> _Likeness:
    keys = [column.key for column in columns]
    folded = tuple(None if cell is None else _folded(key, cell) for key, cell in zip(keys, cells, strict=True))
    return _Likeness(loose(row_id), folded, keys.index(NAME) if NAME in keys else 0)


def _folded(key: str, cell: str) -> str:
    try:
        return write_range(*read_range(cell)) if key == RANGE else plain(cell)
    except Refusal:
        return plain(cell)
