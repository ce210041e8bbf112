"""Challenges: both sides roll, and then either may spend Karma."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

from rules.dice import whole_percent
from rules.games.underground.mechanics import karma, odds
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import Ability, Modifier, adjusted, flat, hindrances, natural
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import Attribute, Grade, plain
from rules.inputs import Number
from rules.moves import Forecast, Move, Outcome, Situation
from rules.procedures import GM, Procedure, Roll, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived
from rules.text.words import signed

PASS_FAIL = ("Failed", "Passed")
STANDARD = tuple(f"Grade {grade.name}" for grade in Grade)
OTHER = Number("modifier", "Modifier", low=-50, high=50, help="Added to the Difficulty.")


@dataclass(frozen=True)
class Side:
    ability: Ability
    person: Person | None = None

    @classmethod
    def of(cls, book: Rulebook, person: Person, which: Attribute) -> Self:
        return cls(natural(book, person.sheet, which), person)

    @classmethod
    def rated(cls, name: str, value: int, person: Person | None = None) -> Self:
        return cls(Ability(name, flat(name, value)), person)

    @property
    def id(self) -> str:
        return self.person.id if self.person else ""


def entered_modifier(situation: Situation[Veteran]) -> Modifier:
    return "circumstances", situation.values.number(OTHER.name)


def difficulty(value: int) -> Side:
    return Side.rated("Difficulty", value)


@dataclass(frozen=True)
class Challenge:
    key: str
    acting: Side
    resisting: Side
    modifiers: Sequence[Modifier] = ()
    _: KW_ONLY
    # What each grade means, from F up: two for a Pass/Fail Challenge, five for a Standard one.
    results: Sequence[str] = PASS_FAIL
    title: str = ""
    secret: bool = False  # the GM alone sees the dice, so they earn no Karma, and none is offered
    about: str = ""  # someone on neither side, whose figures set the Difficulty
    hindered: bool = True
    ordered: bool = False  # the sheet's standing orders spend Karma on it when nobody can be asked

    @property
    def graded(self) -> bool:
        return len(self.results) > len(PASS_FAIL)

    def opposition(self, book: Rulebook) -> Derived:
        person = self.acting.person if self.hindered else None
        own = hindrances(book, person.sheet, self.acting.ability.attribute) if person else []
        return adjusted(self.resisting.ability.rating, [*self.modifiers, *own])

    def edge(self, book: Rulebook) -> int:
        return self.acting.ability.rating.value - self.opposition(book).value

    def spread(self, book: Rulebook) -> str:
        """The chance of each grade, best first."""
        chances = odds.grade_chances(book, self.edge(book))
        return " · ".join(f"{grade.name} {whole_percent(chances[grade])}" for grade in reversed(Grade))

    def forecast(self, book: Rulebook) -> Forecast:
        opposition = self.opposition(book)
        chance = odds.chance_to_pass(self.acting.ability.rating.value - opposition.value)
        working = f"{self.acting.ability.name} {plain(self.acting.ability.rating.value)} against {opposition.breakdown}"
        spread = f": {self.spread(book)}" if self.graded else ""
        return Forecast(chance, whole_percent(chance), working + spread, about=self.about or self.resisting.id)


def resolve(scene: Scene, challenge: Challenge) -> Procedure[Grade]:
    challenge = replace(challenge, key=scene.key(challenge.key))
    grade = yield from throw(scene, challenge)
    title = challenge.title or challenge.acting.ability.name
    stakes = karma.Stakes(
        challenge.key, title, challenge.results, challenge.acting.person, challenge.resisting.person, challenge.secret
    )
    if scene.asks and not challenge.secret:
        return (yield from karma.bargain(scene, stakes, grade))
    return (yield from karma.follow_orders(scene, stakes, grade)) if challenge.ordered else grade


def throw(scene: Scene, challenge: Challenge) -> Procedure[Grade]:
    """The dice alone, before Karma is spent."""
    book, acting, resisting = scene.book, challenge.acting, challenge.resisting
    opposition = challenge.opposition(book)
    # In a move the GM throws for a Difficulty. As time passes, the GM's dice would be hidden.
    nobody = GM if scene.asks else ""
    ours = yield from _acting_roll(book, challenge, opposition, nobody)
    theirs = yield from _resisting_roll(book, challenge, opposition, nobody, scene.asks)
    totals = ours.total + acting.ability.rating.value, theirs.total + opposition.value
    margin = totals[0] - totals[1]
    grade = odds.grade_for(book, margin) if challenge.graded else Grade(margin > 0)
    verdict = f"grade {grade.name}" if challenge.graded else PASS_FAIL[grade].lower()
    about = GM if challenge.secret else (acting.id, resisting.id, challenge.about)
    tie = "" if margin or grade else ", on a tie"
    yield from Tell(f"{plain(totals[0])} against {plain(totals[1])}: {verdict}{tie}.", about=about)
    if acting.person and not challenge.secret and ours.total >= book.figure("karma-dice"):
        with scene.change(acting.person, "1 Karma earned") as sheet:
            sheet.karma += 1
    return grade


def _acting_roll(book: Rulebook, challenge: Challenge, opposition: Derived, nobody: str) -> Roll:
    acting, rating = challenge.acting, challenge.acting.ability.rating
    return Roll(
        f"{challenge.key}.acting",
        challenge.title or acting.ability.name,
        odds.DICE,
        who=GM if challenge.secret else acting.id or nobody,
        target=signed(rating.value),
        working=rating.breakdown if rating.working[1:] else "",
        # Against a person the chance would give away their rating.
        chance=None if challenge.resisting.person else odds.chance_to_pass(rating.value - opposition.value),
        about=GM if challenge.secret else challenge.about,
    )


def _resisting_roll(book: Rulebook, challenge: Challenge, opposition: Derived, nobody: str, in_a_move: bool) -> Roll:
    resisting = challenge.resisting
    # A day passes with many Challenges, and the chance of every grade would bury their results.
    spread = challenge.spread(book) if challenge.graded and in_a_move else ""
    breakdown = opposition.breakdown if resisting.person or opposition.working[1:] else ""
    return Roll(
        f"{challenge.key}.resisting",
        f"{resisting.person.name} resists" if resisting.person else resisting.ability.name,
        odds.DICE,
        who=GM if challenge.secret else resisting.id or nobody,
        target=signed(opposition.value),
        working="; ".join(filter(None, (breakdown, spread))),
        about=GM if challenge.secret else (challenge.acting.id, challenge.about),
    )


def outcome(title: str, challenge: Challenge, grade: Grade) -> Outcome:
    tone = Tone.TRIUMPH if grade is Grade.A else Tone.GOOD if grade else Tone.BAD
    return Outcome(title, challenge.results[grade], tone)


class AimedChallenge(Move[Veteran]):
    """A move that comes down to one Challenge, once it has a target."""

    @abstractmethod
    def _challenge(self, situation: Situation[Veteran]) -> Challenge: ...

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        return self._challenge(situation).forecast(situation.book) if situation.targets else None
