"""A check of any area or TRAIT, and a contest between two."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.dice import whole_percent
from rules.games.bughunters.data import AREAS, CONTESTS
from rules.games.bughunters.mechanics.gravity import COLLAPSE, bear_gravity, foresee, suffer_strain, weighed
from rules.games.bughunters.mechanics.rolls import (
    D100,
    HALF,
    Attempt,
    Grade,
    Gravity,
    ability,
    circumstances,
    grade,
    roll_under,
)
from rules.games.bughunters.mechanics.skills import HIGH_G
from rules.games.bughunters.mechanics.wounds import require_conscious
from rules.games.bughunters.moves.languages import practise
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.vocabulary import Trait
from rules.inputs import Input, Number, Option, Pick
from rules.moves import Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Roll, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived
from rules.text.words import signed

TRAITS = [Offer(trait.value, trait.label, "TRAITS") for trait in Trait]
HALF_TRAITS = [Offer(HALF + trait, f"Half {trait.label}", "TRAITS") for trait in Trait]
SAME = "same"


class Check(Move[Trooper]):
    slug = "check"
    title = "Check"
    use = Use.CHECK

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        areas = sorted(sheet.areas, key=lambda area: (area.trait, area.name))
        return [*(Offer(area.id, area.name, area.trait.label) for area in areas), *TRAITS, *HALF_TRAITS]

    def subjects(self, book: Rulebook) -> Sequence[Offer]:
        return [*(Offer(row.id, row.name, row.trait.label) for row in book[AREAS]), *TRAITS, *HALF_TRAITS]

    def inputs(self, book: Rulebook, sheet: Trooper, subject: str) -> Sequence[Input]:
        return circumstances(book)

    def forecast(self, situation: Situation[Trooper]) -> Forecast:
        return foresee(situation, Attempt.entered(situation.subject, situation.values))

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        book, sheet = situation.book, situation.actor.sheet
        attempt = Attempt.entered(situation.subject, situation.values)
        name = ability(book, sheet, attempt.subject).name
        require_conscious(situation)
        if not (yield from bear_gravity(situation, attempt)):
            return COLLAPSE
        result = yield from roll_under(book, "check", name, attempt.chance(book, sheet))
        if attempt.subject == HIGH_G and attempt.gravity is Gravity.HIGH and not result.passed:
            yield from suffer_strain(situation)
        practise(situation, attempt.subject)
        return Outcome(f"checks {name}", result.label, result.tone)


@dataclass(frozen=True)
class Side:
    name: str
    ability: str
    steep: int
    chance: Derived
    who: str = ""

    def change(self, book: Rulebook, other: "Side") -> int:
        return book[CONTESTS].at(self.steep - other.steep).change

    def ranks(self, book: Rulebook, other: "Side") -> Counter[int]:
        change = self.change(book, other)
        return Counter(grade(book, self.chance.value, face, change).rank for face in D100)

    def roll(self, book: Rulebook, key: str, other: "Side") -> Procedure[Grade]:
        # The change is left out of the roll's working, where it would give away the other side's STEEP.
        title, target = f"{self.name}: {self.ability}", f"{self.chance.value} or less, after any change for the gap"
        rolled = yield from Roll(key, title, "d%", who=self.who, target=target, working=self.chance.breakdown)
        return grade(book, self.chance.value, rolled.total, self.change(book, other))


class Contest(Move[Trooper]):
    """Two sides roll, the gap in STEEP shifts each roll, and the better class of result wins."""

    slug = "contest"
    title = "Contest"
    use = Use.FREE
    fixed_aim = Aim(least=0, label="Opponent")

    def inputs(self, book: Rulebook, sheet: Trooper, subject: str) -> Sequence[Input]:
        anyone = {offer.subject: offer.option for offer in Check().subjects(book)}
        own = {offer.subject: offer.option for offer in Check().offers(book, sheet)}
        untrained = [Option(each.id, each.label, group="Untrained") for each in anyone.values() if each.id not in own]
        return [
            Pick("area", "Your area", [*own.values(), *untrained]),
            Pick("against", "Their area", [Option(SAME, "The same"), *anyone.values()], default=SAME),
            Number("steep", "Their STEEP", high=999, default=30, help="Used only when no opponent is chosen."),
            *circumstances(book),
        ]

    def forecast(self, situation: Situation[Trooper]) -> Forecast:
        book, theirs = situation.book, _opposition(situation)

        def wins(sheet: Trooper) -> Fraction:
            ours = _challenger(situation, sheet)
            own, other = ours.ranks(book, theirs), theirs.ranks(book, ours)
            return Fraction(sum(own[high] * other[low] for high in own for low in other if high > low), 100 * 100)

        chance = weighed(situation, _attempt(situation), wins)
        working = f"To win outright: STEEP {_challenger(situation, situation.actor.sheet).steep} against {theirs.steep}"
        return Forecast(chance, whole_percent(chance), working, about=theirs.who)

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        book, theirs = situation.book, _opposition(situation)
        require_conscious(situation)
        if not (yield from bear_gravity(situation, _attempt(situation))):
            return COLLAPSE
        ours = _challenger(situation, situation.actor.sheet)
        own = yield from ours.roll(book, "contest.own", theirs)
        other = yield from theirs.roll(book, "contest.other", ours)
        if any(changes := (ours.change(book, theirs), theirs.change(book, ours))):
            by = " and ".join(map(signed, changes))
            yield Tell(
                f"STEEP {ours.steep} against {theirs.steep} changes the rolls by {by}.",
                about=(situation.actor.id, theirs.who),
            )
        practise(situation, _attempt(situation).subject)
        return _judge(f"pits {ours.ability} against {theirs.name}", own, other)


def _attempt(situation: Situation[Trooper]) -> Attempt:
    return Attempt.entered(situation.values.text("area"), situation.values)


def _side(book: Rulebook, name: str, sheet: Trooper, attempt: Attempt, who: str = "") -> Side:
    used = ability(book, sheet, attempt.subject).name
    return Side(name, used, attempt.steep(book, sheet).value, attempt.chance(book, sheet), who)


def _challenger(situation: Situation[Trooper], sheet: Trooper) -> Side:
    return _side(situation.book, situation.actor.name, sheet, _attempt(situation))


def _opposition(situation: Situation[Trooper]) -> Side:
    values = situation.values
    if not situation.targets:
        steep = values.number("steep")
        return Side("the opposition", f"STEEP {steep}", steep, Derived(steep))
    target = situation.targets[0]
    subject = values.text("area" if values.text("against") == SAME else "against")
    attempt = Attempt(subject, gravity=Gravity(values.text("gravity")))
    return _side(situation.book, target.name, target.sheet, attempt, target.id)


def _judge(title: str, own: Grade, other: Grade) -> Outcome:
    results = f"{own.label.lower()} against {other.label.lower()}"
    if own is other:
        return Outcome(title, f"A draw for the GM to settle: {results}")
    won = own.rank > other.rank
    return Outcome(title, f"{'Wins' if won else 'Loses'}: {results}", Tone.GOOD if won else Tone.BAD)
