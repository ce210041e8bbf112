"""What characters do in play. A move reads a situation, rolls, and leaves effects to be applied."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, JsonValue

from rules.clock import ClockFace
from rules.dice import whole_percent
from rules.geometry import Burst, Distance
from rules.inputs import Input, Option, Values
from rules.procedures import Procedure, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Secrets, Sheet, Versioned
from rules.sheets.edits import Edit, diff

S = TypeVar("S", bound=Sheet)
V = TypeVar("V", bound=Versioned)
K = TypeVar("K", bound=Secrets)


class Objection(Refusal):
    """A refusal by the rules, which the GM may overrule."""


@dataclass(frozen=True)
class Actor(Generic[V]):
    id: str
    name: str
    sheet: V
    distance: Distance | None = None  # of a target, in the game's units; None is unknown, and never blocks a move
    secrets: dict[str, JsonValue] = field(default_factory=dict)  # as stored
    has_gone: bool = False  # in this round of a fight, has acted or let their turn pass

    def secrets_as(self, secrets_type: type[K]) -> K:
        return secrets_type.model_validate(self.secrets)


@dataclass
class Turn:
    """The acting character's place in a fight."""

    round: int
    # The game's own notes of what the character has done this round, to count actions by. A move appends to them.
    marks: list[str] = field(default_factory=list)


class Effect(BaseModel, frozen=True):
    actor: str
    label: str  # "12 damage", "50 rounds"
    edits: tuple[Edit, ...]
    held: bool  # waits for the GM to apply it


@dataclass
class Situation(Generic[S]):
    book: Rulebook
    actor: Actor[S]
    subject: str = ""  # which skill, weapon or item the move is made with
    values: Values = field(default_factory=Values)
    targets: Sequence[Actor[S]] = ()
    now: int = 0  # the game clock, in seconds
    turn: Turn | None = None
    overruled: bool = False
    effects: list[Effect] = field(default_factory=list)
    companions: Sequence[Actor[S]] = ()  # the rest of the party, to read only, if the move `heeds_party`
    prop: Actor[Any] | None = None  # what a prop's move is made on, secrets and all
    secret_effects: list[Effect] = field(default_factory=list)
    calendar: ClockFace = field(default_factory=ClockFace)  # the campaign's, while time passes
    in_fight: bool = False  # the actor or a target is in one; unlike `turn`, it is known to free moves too

    def require(self, allowed: object, reason: str) -> None:
        if not allowed and not self.overruled:
            raise Objection(reason)

    def take_only_action(self) -> None:
        """For a game in which each combatant does one thing in a round."""
        if self.turn:
            self.require(not self.turn.marks, f"{self.actor.name} has already acted this round.")
            self.turn.marks.append("acted")

    @contextmanager
    def effect(self, actor: Actor[V], label: str, *, held: bool = False) -> Iterator[V]:
        """Whatever the block does to the sheet becomes one effect."""
        before = actor.sheet.model_copy(deep=True)
        yield actor.sheet
        if edits := diff(before, actor.sheet):
            self.effects.append(Effect(actor=actor.id, label=label, edits=tuple(edits), held=held))

    @contextmanager
    def secret_effect(self, actor: Actor[S], label: str, secrets_type: type[K]) -> Iterator[K]:
        """The same for the actor's secrets. It is never held, and only GMs read its label."""
        before, after = actor.secrets_as(secrets_type), actor.secrets_as(secrets_type)
        yield after
        if edits := diff(before, after):
            actor.secrets.update(after.model_dump(mode="json"))
            self.secret_effects.append(Effect(actor=actor.id, label=label, edits=tuple(edits), held=False))


class Use(StrEnum):
    CHECK = "check"  # one tap, with remembered modifiers and no target; the GM can ask for it
    ACTION = "action"  # opens a form; in a fight, only on the character's turn
    FREE = "free"  # opens a form; at any time
    GM = "gm"  # the GM does it to several characters, each in turn as the actor


@dataclass(frozen=True)
class Offer:
    """A button for a move."""

    subject: str
    label: str
    group: str = ""
    detail: str = ""  # "1,950 rounds"
    featured: bool = False  # it is on the bar unasked, beside the first attacks

    @property
    def option(self) -> Option:
        return Option(self.subject, self.label, group=self.group)


@dataclass(frozen=True)
class Aim:
    """Whom a move is made against."""

    least: int = 1
    most: int = 1
    label: str = "Target"
    distance: str = ""  # the label of each target's distance, if it matters: "Yards away"
    includes_actor: bool = False
    radius: int = 0  # of an area, in the game's units. Distances are then from its centre, which a scene can place
    range_input: str = ""  # the name of the input for how far away that centre is
    melee: bool = False  # a scene warns of a target that is not beside the actor
    friendly: bool = False  # allies are listed first, and no opponent is suggested


@dataclass(frozen=True)
class Share:
    """One way in which a roll can end."""

    name: str
    chance: Fraction
    tone: Tone
    plain: bool = False  # mere success or failure, which a button leaves unsaid

    @property
    def figure(self) -> str:
        return whole_percent(self.chance)


@dataclass(frozen=True)
class Forecast:
    chance: Fraction | None
    figure: str  # short enough for a button: "57%"
    working: str = ""
    about: str = ""  # an actor other than the acting one whose figures this gives away
    shares: tuple[Share, ...] = ()  # best first, where there is more to it than success and failure

    @classmethod
    def of(cls, chance: Fraction, working: str, about: str = "") -> "Forecast":
        return cls(chance, whole_percent(chance), working, about)


@dataclass(frozen=True)
class Outcome:
    title: str  # follows the actor's name: "fires a burst at Drone 2"
    verdict: str = ""  # in the game's own words: "Special success"
    tone: Tone = Tone.PLAIN
    burst: Burst | None = None  # of a move whose aim has a radius, if it went off
    figures: bool = False  # the verdict gives away the actor's, as "3 of 6 shots" does


class Move(ABC, Generic[S]):
    slug: ClassVar[str]
    title: ClassVar[str]
    use: ClassVar[Use]
    between_fights: ClassVar[bool] = False  # a GM's move that is not offered on a combatant
    award: ClassVar[bool] = False  # a GM's move that is offered with a recap, and told of in it
    advances: ClassVar[bool] = False  # a free move that is offered on the sheet, under Advancement
    heeds_party: ClassVar[bool] = False  # its situation has the actor's companions
    watched: ClassVar[bool] = False  # made in the open, the whole table follows it while it waits for answers
    # What `inputs` and `aim` give, for a move in which they depend on nothing.
    fixed_inputs: ClassVar[Sequence[Input]] = ()
    fixed_aim: ClassVar[Aim | None] = None

    def in_use(self, book: Rulebook) -> bool:
        """A move that belongs to some settings or options is left out of the others."""
        return True

    def offers(self, book: Rulebook, sheet: S) -> Sequence[Offer]:
        """The buttons that this character has for the move."""
        return (Offer("", self.title),)

    def subjects(self, book: Rulebook) -> Sequence[Offer]:
        """What the GM can ask anyone to check."""
        return ()

    def inputs(self, book: Rulebook, sheet: S, subject: str) -> Sequence[Input]:
        """A check's inputs, and those of a GM's move, are the same for every sheet and subject."""
        return self.fixed_inputs

    def aim(self, book: Rulebook, sheet: S, subject: str) -> Aim | None:
        return self.fixed_aim

    def forecast(self, situation: Situation[S]) -> Forecast | None:
        """What to show before the dice fall. The targets may not be chosen yet."""
        return None

    @abstractmethod
    def play(self, situation: Situation[S]) -> Procedure[Outcome]: ...
