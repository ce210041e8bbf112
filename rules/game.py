"""The interface between a game and everything else. Nothing outside a game's folder asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Generic

from rules.calculators import Calculator
from rules.calendars.known import CalendarKind
from rules.combat import Combat
from rules.grids.sheet_columns import Column
from rules.inputs import Input, Option, Value, Values
from rules.layouts.fields import Field
from rules.limits import Excess, overfilled
from rules.money import Currency
from rules.monsters import MonsterSheets
from rules.moves import Actor, Move, S, Situation, Use
from rules.moves.conditions import CONDITION_MOVES
from rules.procedures import Procedure
from rules.props import PropKind
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Entry, Figure, Item, Secrets, StatLine, Summary
from rules.tables import FigureRow, Table, TableFile
from rules.wares import Ware
from rules.worlds import BLANK, Template


@dataclass(frozen=True)
class Created(Generic[S]):
    name: str
    sheet: S


@dataclass(frozen=True)
class Lost:
    """A creation that ends without a character."""

    title: str
    text: str


@dataclass(frozen=True)
class Acquaintance:
    """Somebody that a sheet names, and who can be given a page in the wiki."""

    id: str
    name: str
    about: str  # in Markdown


class Game(ABC, Generic[S]):
    slug: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    credit: ClassVar[str]
    character_noun: ClassVar[str] = "character"
    sections: ClassVar[tuple[str, ...]]  # of the wizard, in order
    settings: ClassVar[Sequence[Option]] = ()
    # No longer offered, though campaigns that began with one keep its tables.
    former_settings: ClassVar[tuple[str, ...]] = ()
    setting_noun: ClassVar[str] = "setting"
    template: ClassVar[Template | None] = None  # with one, a GM can design a setting
    layout_table: ClassVar[TableFile[Field] | None] = None  # with one, a GM lays out the sheet
    options: ClassVar[Sequence[Input]] = ()
    tables: ClassVar[Sequence[TableFile[Any]]]
    figure_table: ClassVar[TableFile[FigureRow]]  # needed only by a game that calls `book.figure`
    abbreviations: ClassVar[Mapping[str, str]] = {}  # each with its meaning, which pages offer wherever it stands
    calculators: ClassVar[Sequence[Calculator]] = ()
    everyday_checks: ClassVar[tuple[str, ...]] = ()  # how the names begin of those that every GM calls for
    points: ClassVar[tuple[str, ...]] = ()  # the counts on the sheet that moves spend, besides money and gear
    calendar: ClassVar[CalendarKind] = CalendarKind.DAYS  # of a new campaign
    first_date: ClassVar[str] = "Day 1"  # on which one begins, as that calendar writes it

    sheet_type: type[S]
    secrets_type: ClassVar[type[Secrets]] = Secrets
    moves: Sequence[Move[S]]
    combat: Combat[S]
    props: Sequence[PropKind[Any]] = ()
    monsters: MonsterSheets[S] | None = None  # with it, twenty-sided stat blocks can be imported

    def __init__(self) -> None:
        self.moves = (*self.moves, *CONDITION_MOVES)

    @property
    def starting_points(self) -> Sequence[Option]:
        return (*self.settings, BLANK) if self.template else self.settings

    def rulebook(
        self,
        setting: str = "",
        options: Mapping[str, Value] | None = None,
        replaced: Mapping[str, Table[Any]] | None = None,
    ) -> Rulebook:
        known = [each.id for each in self.starting_points]
        if setting and setting not in (*known, *self.former_settings):
            choices = f"Choose from {', '.join(known)}." if known else "It has none to choose from."
            raise Refusal(f"{self.title} has no setting “{setting}”. {choices}", field="setting")
        book = Rulebook(self, setting or next(iter(known), ""), replaced=replaced or {})
        return replace(book, options=Values.of(self.options_for(book), options or {}))

    def options_for(self, book: Rulebook) -> Sequence[Input]:
        """A campaign's options. They may depend on its setting and tables, but not on each other."""
        return self.options

    def tables_in_use(self, book: Rulebook) -> Sequence[TableFile[Any]]:
        """The tables to list: all but those of mechanics that this setting does without."""
        return self.tables

    def props_in_use(self, book: Rulebook) -> list[PropKind[Any]]:
        return [kind for kind in self.props if kind.in_use(book)]

    def moves_in_use(self, book: Rulebook, *uses: Use) -> list[Move[Any]]:
        return [move for move in self.moves if move.use in uses and move.in_use(book)]

    def move(self, slug: str) -> Move[S]:
        for move in (*self.moves, *(move for kind in self.props for move in kind.moves)):
            if move.slug == slug:
                return move
        raise Refusal(f"{self.title} has no move “{slug}”.")

    def prop_kind(self, slug: str) -> PropKind[Any]:
        for kind in self.props:
            if kind.slug == slug:
                return kind
        if not self.props:
            raise Refusal(f"{self.title} has no props.")
        raise Refusal(f"{self.title} has no prop “{slug}”. Choose from {', '.join(kind.slug for kind in self.props)}.")

    @abstractmethod
    def create(self, book: Rulebook) -> Procedure[Created[S] | Lost]: ...

    @abstractmethod
    def blank(self, book: Rulebook) -> S:
        """A sheet to copy a paper character into."""

    @abstractmethod
    def currency(self, book: Rulebook) -> Currency: ...

    @abstractmethod
    def summary(self, book: Rulebook, sheet: S) -> Summary: ...

    @abstractmethod
    def layout(self, book: Rulebook, sheet: S) -> object:
        """The derived values that the game's own templates draw."""

    @abstractmethod
    def as_text(self, book: Rulebook, sheet: S) -> str: ...

    @abstractmethod
    def dice_values(self, book: Rulebook, sheet: S) -> Mapping[str, int]:
        """What `@name` stands for in a roll."""

    def fitted(self, book: Rulebook, sheet: S) -> S:
        """A stored sheet as it is read, with any places that its layout has gained since. It must drop nothing."""
        return sheet

    def pinned(self, book: Rulebook, sheet: S) -> S:
        """The sheet with a copy of what tables say about the character, to outlast a house rule or an export."""
        return sheet

    def carried_in(self, book: Rulebook, sheet: S) -> tuple[S, Sequence[str]]:
        """A sheet from another campaign as it stands in this one, with remarks for the GM. It must drop nothing."""
        return sheet, ()

    def secret_figures(self, book: Rulebook, actor: Actor[S]) -> Sequence[Figure]:
        """The character's secrets in words, which the sheet shows to GMs alone."""
        return ()

    def acquaintances(self, book: Rulebook, sheet: S) -> Sequence[Acquaintance]:
        return ()

    def stat_figures(self, book: Rulebook, sheet: S) -> Sequence[Figure]:
        """What a stat block shows beside the tracks, actions and checks: attributes, armour, speed."""
        return ()

    def stat_lines(self, book: Rulebook, sheet: S) -> Sequence[StatLine]:
        """Actions and traits that have words of their own. A weapon needs none, given `describe`."""
        return ()

    def columns(self, book: Rulebook) -> Sequence[Column]:
        """A spreadsheet's columns for the parts of the sheet that its model leaves untitled."""
        return ()

    def broken_rules(self, book: Rulebook, sheet: S) -> Sequence[str]:
        """Notes for a sheet that hand edits have taken outside the rules."""
        return ()

    def guide(self, book: Rulebook) -> object:
        """Whatever the game's `guide.html` draws as `facts`, if it differs from one rulebook to another."""
        return None

    def obstacles(self, book: Rulebook) -> Sequence[str]:
        """Why these tables and options cannot make a character, beyond the faults of any one table."""
        return ()

    def misfits(self, book: Rulebook) -> Sequence[str]:
        """For the layout editor: the rows of other tables that name what the layout lacks."""
        return ()

    def exchange_rate(self, before: Rulebook, after: Rulebook) -> Fraction:
        """How many of the new smallest coin the old one is worth, where tables can change the coins."""
        return Fraction(1)

    def wares(self, book: Rulebook) -> Sequence[Ware]:
        """The price list, with each group's wares together. A game without one has no shop."""
        return ()

    def stock(self, book: Rulebook, list_name: str) -> Sequence[Entry]:
        """Ready-made entries for one of the sheet's lists: its gear, its conditions, its skills."""
        return ()

    def describe(self, book: Rulebook, item: Item) -> str:
        """The figures of a weapon or of armour, in a few words, for a stat block."""
        return ""

    def stock_detail(self, book: Rulebook, entry: Entry) -> str:
        """What one of those does, in a line under its name."""
        return ""

    def spendables(self, book: Rulebook, sheet: S) -> Mapping[str, int | None]:
        """Like `points`, for the paths that differ from sheet to sheet. One that counts up comes with its limit."""
        return {}

    def spare_charges(self, item: Item) -> int:
        """The charges in each item of a stack besides the one in use: none for a gun, a boxful for a box."""
        return 0

    def capacity(self, item: Item) -> int:
        """The most charges that the item holds, or 0 if its row does not say."""
        return 0

    def excesses(self, book: Rulebook, sheet: S) -> Iterator[Excess]:
        """Where the sheet is in a state that no play could reach, beyond what its model refuses."""
        for item in sheet.gear:
            if item.charges and (capacity := self.capacity(item)):
                yield from overfilled(item.id, item.name, item.charges, capacity)

    def time_inputs(self, book: Rulebook) -> Sequence[Input]:
        """What the GM says of how a character spends passing time. The defaults stand for time in a fight."""
        return ()

    def pass_time(self, situation: Situation[S], seconds: int) -> Procedure[None]:
        """What the time from `situation.now` does to one character. It may roll, but asks nothing."""
        yield from ()
