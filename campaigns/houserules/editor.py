"""The table editor's grid: what its template draws, and how the posted form is read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.functional import cached_property

from campaigns.houserules.proposals import Proposal
from rules.grids.cells import Coins, Fractional, Several, Whole
from rules.grids.columns import NAME, RANGE, Column, columns_of
from rules.grids.grid import MOST_ROWS, Fault, Grid, GridRow
from rules.grids.reading import DICE
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.tables import Origin, references
from rules.text.words import spelt_out

MOST_CHOICES_IN_A_MENU = 120
MOST_OPTIONS_ON_A_PAGE = 12_000
MOST_COLUMNS_UNFOLDED = 3
# The longest text that each width of column suits.
WIDTHS = {"tiny": 7, "short": 14, "medium": 26, "long": 44}


def grid_sent(fields: QueryDict, columns: Sequence[Column]) -> Grid:
    ids, removed, cells = (fields.getlist(name) for name in ("row", "removed", "cell"))
    width = len(columns)
    if len(removed) != len(ids) or len(cells) != len(ids) * width or len(ids) > 3 * MOST_ROWS:
        raise Refusal("This page no longer fits the table. Copy anything that you have typed, then reload it.")
    rows = (
        GridRow(tuple(cells[at * width : (at + 1) * width]), row_id, bool(removed[at])) for at, row_id in enumerate(ids)
    )
    return Grid(tuple(rows), fields.get("dice", ""))


@dataclass(frozen=True)
class Head:
    title: str
    width: str
    choices: Sequence[str]
    menu: bool  # otherwise the choices are only suggested
    is_list: bool


@dataclass(frozen=True)
class Cell:
    head: Head
    text: str
    faulty: bool = False

    @property
    def shown(self) -> str:
        """A text input drops line breaks, so those between a list's items become semicolons."""
        return self.text.replace("\n", "; " if self.head.is_list else " ")

    @property
    def options(self) -> Sequence[str]:
        """Includes the pasted value even if it is not a valid choice, so that it is not lost."""
        return list(dict.fromkeys(["", *self.head.choices, self.shown]))


@dataclass(frozen=True)
class EditorRow:
    number: int
    row: GridRow
    cells: list[Cell]
    faults: list[str]
    origin: Origin | None = None

    @property
    def entry(self) -> str:
        return spelt_out(self.row.id)


class Editor:
    def __init__(self, book: Rulebook, proposal: Proposal) -> None:
        self.book, self.proposal, self.file = book, proposal, proposal.file
        self.columns = columns_of(book, self.file)
        table = book[self.file]
        self.title, self.note, self.origin, self.rolled = table.title, table.note, table.origin, bool(table.dice)
        self.folds = len(self.columns) > MOST_COLUMNS_UNFOLDED
        self.has_lists = any(isinstance(column.kind, Several) for column in self.columns)
        self.most_rows = MOST_ROWS
        self.ranged = self.columns[0].key == RANGE
        self.shows_entries = not (self.file.open_ended or any(each.key in (NAME, RANGE) for each in self.columns))

    @cached_property
    def heads(self) -> list[Head]:
        return [self._head(place, column) for place, column in enumerate(self.columns)]

    def _head(self, place: int, column: Column) -> Head:
        rows, choices, is_list = self.proposal.grid.rows, column.kind.choices, isinstance(column.kind, Several)
        longest = max((len(row.cells[place]) for row in rows), default=0)
        # A row may refer to another new row of the same table, which a menu could not offer yet.
        own = self.file.slug in references(self.file.row_type).get(column.key, ())
        few = len(choices) <= MOST_CHOICES_IN_A_MENU and len(choices) * len(rows) <= MOST_OPTIONS_ON_A_PAGE
        menu = bool(choices) and few and not (own or is_list)
        if not isinstance(column.kind, Whole | Fractional | Coins):
            longest = max(longest + 4 * menu, 7 if menu else 8)
        width = next((name for name, most in WIDTHS.items() if longest <= most), "longest")
        return Head(column.title, width, choices, menu, is_list)

    @cached_property
    def lines(self) -> list[EditorRow]:
        by_row = defaultdict(list)
        for fault in self.proposal.faults:
            by_row[fault.row].append(fault)
        return [self._line(number, row, by_row[number]) for number, row in enumerate(self.proposal.grid.rows, 1)]

    def _line(self, number: int, row: GridRow, faults: Sequence[Fault]) -> EditorRow:
        faulty = {fault.column for fault in faults}
        columns = zip(self.columns, self.heads, row.cells, strict=True)
        cells = [Cell(head, text, column.key in faulty) for column, head, text in columns]
        saved = self.book[self.file].get(row.id)
        return EditorRow(number, row, cells, list(map(self._in_words, faults)), saved and (saved.origin or self.origin))

    def _in_words(self, fault: Fault) -> str:
        title = next((column.title for column in self.columns if column.key == fault.column), "")
        return f"{title}: {fault.message}" if title else fault.message

    @property
    def blank(self) -> EditorRow:
        return EditorRow(0, GridRow(()), [Cell(head, "") for head in self.heads], [])

    @property
    def faults(self) -> list[tuple[int, str]]:
        return [(fault.row, self._in_words(fault)) for fault in self.proposal.faults]

    @property
    def dice_fault(self) -> str:
        return next((fault.message for fault in self.proposal.faults if fault.column == DICE), "")
