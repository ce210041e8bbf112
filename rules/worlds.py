"""A game's template for a world: which of its tables make a setting, and how to guide a GM through them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.grids.versions import following
from rules.inputs import Option
from rules.rulebook import Rulebook
from rules.tables import Origin, TableFile

# No game has a folder of this name, so each table is the one that the settings fall back on.
BLANK = Option("blank", "A blank world", "Almost nothing, but playable. Fill it in with the world designer.")


@dataclass(frozen=True)
class Advice:
    text: str
    offered: Mapping[str, int] = field(default_factory=dict)  # figures for other columns, by key


@dataclass(frozen=True)
class Topic:
    """One table of a part."""

    file: TableFile[Any]
    about: str
    adding: str = ""  # the button for a new row: "Add a people"
    # Given the fields of a row, which may be half typed, and so lack some.
    advise: Callable[[Rulebook, Mapping[str, Any]], Advice | None] | None = None
    carried_over: Sequence[str] = ()  # columns in which a new row starts like the first


@dataclass(frozen=True)
class Part:
    slug: str
    title: str
    icon: str
    purpose: str
    topics: Sequence[Topic]
    gist: Callable[[Rulebook], str]  # what it holds now, in a line


@dataclass(frozen=True)
class TableCell:
    file: TableFile[Any]
    row: str
    column: str


@dataclass(frozen=True)
class Template:
    parts: Sequence[Part]
    name_at: TableCell
    # For each sort of character that a preview should show, a rulebook that makes only that sort.
    sorts: Callable[[Rulebook], Mapping[str, Rulebook]]

    @property
    def files(self) -> list[TableFile[Any]]:
        return [topic.file for part in self.parts for topic in part.topics]

    def name_in(self, book: Rulebook) -> str:
        return str(getattr(book[self.name_at.file][self.name_at.row], self.name_at.column))

    def copied(self, book: Rulebook, source: Rulebook) -> Rulebook:
        """Takes the source's world tables, and any core tables that it has changed, since its world may need them."""
        own = [file for file in book.game.tables if file in self.files or source[file].origin is Origin.CAMPAIGN]
        return following(book, source, own)
