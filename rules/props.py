"""Things with state that are not characters. Each has a sheet of its own, which only a GM sees whole."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from rules.dice import Dice
from rules.inputs import Input, Values
from rules.moves import Actor, Move, Offer, S, Situation, Use, V
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import E, find


@dataclass(frozen=True)
class Named(Generic[V]):
    name: str
    sheet: V


@dataclass(frozen=True)
class Onlooker:
    """A player who is looking at a prop, given as the ids of characters."""

    own: frozenset[str] = frozenset()
    party: frozenset[str] = frozenset()  # every character that they may know of


@dataclass(frozen=True)
class Work(Generic[V]):
    book: Rulebook
    prop: Named[V]
    dice: Dice
    subject: str = ""  # the id of the part that is worked on
    values: Values = Values()  # noqa: RUF009 - frozen
    now: int = 0


class Tool(ABC, Generic[V]):
    """One of the GM's moves on a prop. It involves no character and waits for nobody."""

    slug: ClassVar[str]
    title: ClassVar[str]
    asks: ClassVar[bool] = False  # it has inputs, and so opens a form
    told: ClassVar[bool] = False  # it happens in the story: the log shows its words after the prop's name

    def inputs(self, book: Rulebook, sheet: V, subject: str) -> Sequence[Input]:
        return ()

    @abstractmethod
    def use(self, work: Work[V]) -> str:
        """Changes the sheet in place, and says what it did: "Rolled Vega II again"."""


class PropMove(Move[S], Generic[S, V]):
    """A character's move on a prop. Its effects on `prop_in(situation)` are applied like any others."""

    use = Use.FREE

    def offers(self, book: Rulebook, sheet: S) -> Sequence[Offer]:
        return ()

    @abstractmethod
    def offers_on(self, book: Rulebook, actor: Actor[S], known: V) -> Sequence[Offer]:
        """Its buttons, from what the actor knows of the prop. Nothing else can be played."""

    def prop_in(self, situation: Situation[S]) -> Actor[V]:
        assert situation.prop
        return situation.prop


class PropKind(ABC, Generic[V]):
    slug: ClassVar[str]
    title: ClassVar[str]
    plural: ClassVar[str]
    blurb: ClassVar[str]
    icon: ClassVar[str]
    page_kind: ClassVar[str] = ""  # such as "place", if one can be given a page in the wiki

    sheet_type: type[V]
    tools: Sequence[Tool[V]] = ()
    moves: Sequence[PropMove[Any, V]] = ()

    def in_use(self, book: Rulebook) -> bool:
        return True

    def tool(self, slug: str) -> Tool[V]:
        for tool in self.tools:
            if tool.slug == slug:
                return tool
        raise Refusal(f"A {self.title.lower()} has no tool “{slug}”.")

    def generation_inputs(self, book: Rulebook) -> Sequence[Input]:
        return ()

    @abstractmethod
    def blank(self, book: Rulebook) -> V: ...

    @abstractmethod
    def generate(self, book: Rulebook, values: Values, dice: Dice) -> Named[V]: ...

    def faults(self, book: Rulebook, prop: Named[V]) -> Sequence[str]:
        """Where hand edits have taken it outside the rules. For the GM alone."""
        return ()

    @abstractmethod
    def seen_by(self, sheet: V, onlooker: Onlooker) -> V:
        """A copy without what they may not know. All that they are sent is made from it."""

    @abstractmethod
    def brief(self, book: Rulebook, prop: Named[V]) -> str:
        """A line for a list: "2 stars, 5 planets"."""

    @abstractmethod
    def layout(self, book: Rulebook, prop: Named[V]) -> object:
        """The derived values and drawings that the kind's templates draw."""

    @abstractmethod
    def as_text(self, book: Rulebook, prop: Named[V]) -> str: ...


def part_of(entries: Sequence[E], entry_id: str) -> E:
    if (entry := find(entries, entry_id)) is None:
        raise Refusal("That part has been removed since.")
    return entry


def require_room(entries: Sequence[object], most: int, noun: str) -> None:
    if len(entries) >= most:
        raise Refusal(f"There is room for at most {most} {noun}. Remove one first.")
