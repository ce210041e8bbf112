"""Rule data: flat tables in TOML files, each saying where its figures come from."""

import tomllib
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain, count
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, create_model

from rules import dice
from rules.refusal import Refusal

LONGEST_ID = 80
Id = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=LONGEST_ID)]


def unused_id(wanted: str, taken: Container[str]) -> str:
    """The one wanted, or else the first of "rifle-2", "rifle-3" and so on that is not taken."""
    suffixes = chain([""], (f"-{number}" for number in count(2)))
    candidates = (wanted[: LONGEST_ID - len(suffix)] + suffix for suffix in suffixes)
    return next(candidate for candidate in candidates if candidate not in taken)


class Origin(StrEnum):
    BOOK = "book"
    SECONDARY = "secondary"
    HOUSE = "house"
    CAMPAIGN = "campaign"

    @property
    def label(self) -> str:
        return {
            Origin.BOOK: "Book",
            Origin.SECONDARY: "Secondary source",
            Origin.HOUSE: "House default",
            Origin.CAMPAIGN: "This campaign",
        }[self]


STORED = "stored"  # the context in which to validate what was saved earlier, as against what is typed now


def _settled(text: str, info: ValidationInfo) -> str:
    return dice.settled(text) if text and info.context == STORED else text


@lru_cache(maxsize=2048)  # A sheet's gear is read as rows again and again.
def _rollable(text: str) -> str:
    if text:
        try:
            dice.validate(text)
        except dice.DiceError as error:
            raise ValueError(error.with_offers) from error
    return text


FormulaText = Annotated[str, AfterValidator(_settled)]
DiceText = Annotated[FormulaText, AfterValidator(_rollable)]

# Marks a column that holds a sum in the smallest coin, which people read and write in the game's currency.
IN_COIN = "in coin"
HIGHEST_PRICE = 10**12
Price = Annotated[int, Field(ge=0, le=HIGHEST_PRICE), IN_COIN]


@dataclass(frozen=True)
class RowOf:
    """Marks a column that holds the id, or a tuple of ids, of rows in any of these tables."""

    tables: tuple[str, ...]

    def __init__(self, *tables: str) -> None:
        object.__setattr__(self, "tables", tables)


class Row(BaseModel):
    """Columns are scalars or tuples of them, so that any table fits a spreadsheet."""

    # Allows rows to name each other in a circle. Set it only if the rules follow one step at most.
    may_loop: ClassVar[bool] = False

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Id
    origin: Origin | None = None

    @property
    def secret(self) -> bool:
        """Whether it is for GMs alone in a table that players can read, as a monster's bite is among the weapons."""
        return False


class NamedRow(Row):
    name: str = Field(min_length=1, max_length=120)


class RangedRow(Row):
    """A row that dice pick."""

    low: int = Field(title="From")
    high: int = Field(title="To")


class FigureRow(NamedRow):
    """One of the single numbers that a game's rules look up by id."""

    value: int

    @classmethod
    def between(cls, least: int, most: int) -> type[Self]:
        return create_model(cls.__name__, __base__=cls, value=(int, Field(ge=least, le=most)))


R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class RowFault:
    row: int  # counted from 1; 0 is the table as a whole
    message: str


@dataclass(frozen=True)
class Table(Generic[R]):
    slug: str
    title: str
    origin: Origin
    rows: tuple[R, ...]
    note: str = ""
    dice: str = ""
    # Rows that a GM has removed. Nothing offers them, but an older sheet may still lead to one by its id.
    retired: tuple[R, ...] = ()

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows)

    def __contains__(self, row_id: str) -> bool:
        return row_id in self._by_id

    def __getitem__(self, row_id: str) -> R:
        if (row := self.get_even_retired(row_id)) is None:
            raise Refusal(f"The table “{self.title}” has no row “{row_id}”.")
        return row

    def get(self, row_id: str) -> R | None:
        return self._by_id.get(row_id)

    def get_even_retired(self, row_id: str) -> R | None:
        return self.get(row_id) or next((row for row in self.retired if row.id == row_id), None)

    def at(self, total: int) -> R:
        """The row for a roll. A modifier that carries it off the table stops at the nearest end."""
        ranged = self._ranged
        place = next((place for place, row in ranged if total <= row.high), ranged[-1][0])
        return self.rows[place - 1]

    def faults(self, others: Mapping[str, "Table[Any]"]) -> list[RowFault]:
        if not self.rows:
            return [RowFault(0, "The table needs at least one row.")]
        found = [*self._repeats(), *self._gaps_and_overlaps(), *self._unknown_names(others)]
        return sorted(found, key=lambda fault: fault.row)

    @cached_property
    def _by_id(self) -> dict[str, R]:
        return {row.id: row for row in self.rows}

    @cached_property
    def _ranged(self) -> list[tuple[int, RangedRow]]:
        ranged = [(place, row) for place, row in enumerate(self.rows, 1) if isinstance(row, RangedRow)]
        return sorted(ranged, key=lambda numbered: numbered[1].low)

    def _repeats(self) -> Iterator[RowFault]:
        seen: Counter[str] = Counter()
        for place, row in enumerate(self.rows, 1):
            seen[row.id] += 1
            if seen[row.id] > 1:
                yield RowFault(place, f"“{row.id}” is already in the table.")

    def _gaps_and_overlaps(self) -> Iterator[RowFault]:
        ranged = self._ranged
        for place, row in ranged:
            if row.low > row.high:
                yield RowFault(place, f"The range {row.low}–{row.high} runs backwards.")
        # Each row is compared with the one before it that reaches furthest, which may not be its neighbour.
        furthest = accumulate(ranged, partial(max, key=_high))
        for (earlier_place, earlier), (place, row) in zip(furthest, ranged[1:], strict=False):
            if row.low <= earlier.high:
                yield RowFault(place, f"{row.low} is also in row {earlier_place}.")
            elif row.low > earlier.high + 1:
                yield RowFault(place, f"No row covers {written_span(earlier.high + 1, row.low - 1)}.")
        if ranged and self.dice:
            yield from self._uncovered_ends(ranged)

    def _uncovered_ends(self, ranged: Sequence[tuple[int, RangedRow]]) -> Iterator[RowFault]:
        totals = dice.odds(self.dice).chances
        (first_place, first), (last_place, last) = ranged[0], max(ranged, key=_high)
        if first.low > min(totals):
            yield RowFault(first_place, f"No row covers {written_span(min(totals), first.low - 1)}.")
        if last.high < max(totals):
            yield RowFault(last_place, f"No row covers {written_span(last.high + 1, max(totals))}.")

    def _unknown_names(self, others: Mapping[str, "Table[Any]"]) -> Iterator[RowFault]:
        for column, slugs in references(type(self.rows[0])).items():
            known = [others[slug] for slug in slugs]
            for place, row in enumerate(self.rows, 1):
                cell = getattr(row, column)
                for name in cell if isinstance(cell, tuple) else [cell]:
                    if name and not any(name in table for table in known):
                        titles = " or ".join(f"“{table.title}”" for table in known)
                        yield RowFault(place, f"“{name}” is not in {titles}.")


def _high(numbered: tuple[int, RangedRow]) -> int:
    return numbered[1].high


def written_span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def references(row_type: type[Row]) -> dict[str, tuple[str, ...]]:
    """For each column that names rows, the slugs of the tables that they may be in."""
    return {
        column: mark.tables
        for column, field in row_type.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, RowOf)
    }


@dataclass(frozen=True)
class TableFile(Generic[R]):
    """Names a table. Rules read it through a rulebook, which may hold a campaign's own version."""

    path: Path
    row_type: type[R]
    # Rules that look rows up by id need every row; a list of weapons or skills may grow and shrink.
    open_ended: bool = False
    secret: bool = False  # for GMs alone. The table of stock opponents is secret without this

    @cached_property
    def slug(self) -> str:
        return self.path.stem

    @cached_property
    def default(self) -> Table[R]:
        """The table of every setting that has none of its own."""
        return self._read(self.path)

    def default_in(self, setting: str) -> Table[R]:
        """A setting's own table is the file of the same name in a folder called after the setting."""
        if setting not in self._by_setting:
            own = self.path.parent / setting / self.path.name
            self._by_setting[setting] = self._read(own) if setting and own.exists() else self.default
        return self._by_setting[setting]

    @cached_property
    def _by_setting(self) -> dict[str, Table[R]]:
        return {}

    def _read(self, path: Path) -> Table[R]:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        rows = tuple(self.row_type.model_validate(row) for row in data.pop("rows"))
        return Table(slug=self.slug, origin=Origin(data.pop("origin")), rows=rows, **data)
