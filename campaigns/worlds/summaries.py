"""Summaries of a world's tables and sample characters, for the world designer's pages."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from rules.dice import SeededDice
from rules.grids.columns import NAME, columns_of
from rules.reference.listings import ListedRow, listing
from rules.rulebook import Rulebook
from rules.simulation.generation import generate
from rules.tables import Origin, Row
from rules.worlds import Template, Topic

FEWEST_SAMPLES, MOST_SAMPLES = 3, 6
UNNAMED = "Anyone else"


@dataclass(frozen=True)
class RowSummary:
    id: str
    label: str
    facts: list[tuple[str, str]]
    remark: str
    origin: Origin | None  # where it differs from the table's, or is the campaign's own


@dataclass(frozen=True)
class TableSummary:
    topic: Topic
    title: str
    origin: Origin
    dice: str
    rows: list[RowSummary]


@dataclass(frozen=True)
class Sample:
    name: str
    sheet: Any
    layout: object


def summary_of(book: Rulebook, topic: Topic) -> TableSummary:
    table = book[topic.file]
    listed = listing(table, topic.file.row_type, book.tables, book.game.currency(book)).rows
    rows = [_row_summary(book, topic, row, shown) for row, shown in zip(table, listed, strict=True)]
    return TableSummary(topic, table.title, table.origin, table.dice, rows)


def label_of(book: Rulebook, topic: Topic, row: Row) -> str:
    """A row without a name is labelled by its first column, which says whom it is for."""
    if hasattr(row, NAME) or not topic.file.open_ended:
        return str(getattr(row, NAME, ""))
    label = columns_of(book, topic.file)[0].write(row).replace(";", ",")
    return label or (UNNAMED if len(book[topic.file].rows) > 1 else "Anyone")


def _row_summary(book: Rulebook, topic: Topic, row: Row, shown: ListedRow) -> RowSummary:
    label, advice = label_of(book, topic, row), topic.advise(book, dict(row)) if topic.advise else None
    facts = [(title, text) for title, text in shown.cells if text and text != label and title != "Entry"]
    origin = Origin.CAMPAIGN if row.origin is Origin.CAMPAIGN else shown.origin
    return RowSummary(row.id, label, facts, advice.text if advice else "", origin)


def samples_of(book: Rulebook, template: Template, sort: str, seed: int) -> list[Sample]:
    """Of one sort, or else of each in turn. The same seed shows the same characters."""
    sorts, dice = template.sorts(book), SeededDice(seed)
    books = [sorts[sort]] if sort in sorts else list(sorts.values()) or [book]
    count = FEWEST_SAMPLES if len(books) <= FEWEST_SAMPLES else MOST_SAMPLES
    made = (generate(each, dice) for each in islice(cycle(books), count))
    return [Sample(each.name, each.sheet, book.game.layout(book, each.sheet)) for each in made]
