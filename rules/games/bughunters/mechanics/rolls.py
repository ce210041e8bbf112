"""The K/S roll: d% at or under STEEP times the difficulty."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from fractions import Fraction

from rules.games.bughunters.data import AREAS, DIFFICULTIES, share
from rules.games.bughunters.mechanics.skills import LOW_G, held
from rules.games.bughunters.mechanics.wounds import current, is_dazed
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.vocabulary import Trait
from rules.inputs import Input, Number, Option, Pick, Values
from rules.procedures import Procedure, Roll, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Derived

USUAL_DIFFICULTY = "hard"
HALF = "half-"
D100 = range(1, 101)


class Gravity(StrEnum):
    NORMAL = "normal"
    HIGH = "high"
    LOW = "low"


class Grade(Enum):
    """The classes of result, worst first."""

    SPECIAL_FAILURE = (0, "Special failure", Tone.DISASTER)
    FAILURE = (1, "Failure", Tone.BAD)
    SUCCESS = (2, "Success", Tone.GOOD)
    SPECIAL_SUCCESS = (3, "Special success", Tone.TRIUMPH)

    def __init__(self, rank: int, label: str, tone: Tone) -> None:
        self.rank, self.label, self.tone = rank, label, tone

    @property
    def passed(self) -> bool:
        return self in (Grade.SUCCESS, Grade.SPECIAL_SUCCESS)


@dataclass(frozen=True)
class Ability:
    """An area, a TRAIT or half a TRAIT, as one character has it."""

    name: str
    steep: Derived
    physical_area: bool = False


def ability(book: Rulebook, sheet: Trooper, subject: str) -> Ability:
    if area := held(book, sheet, subject):
        return Ability(area.name, Derived(area.steep, (f"STEEP {area.steep}",)), area.trait is Trait.PHYSICAL)
    if row := book[AREAS].get(subject):
        # Never above a newly bought area, or buying one would be a step back.
        steep = min(share(book, "untrained", sheet.trait(row.trait).score), book.figure("new-steep"))
        return Ability(row.name, Derived(steep, (f"Untrained {steep} (house rule)",)), row.trait is Trait.PHYSICAL)
    if subject.removeprefix(HALF) not in tuple(Trait):
        raise Refusal("That K/S area is not on the sheet.")
    trait = Trait(subject.removeprefix(HALF))
    score = current(book, sheet, trait)
    whole = Derived(score, (f"{trait.label} {score}",))
    if subject.startswith(HALF):
        return Ability(f"half {trait.label}", whole.then("÷ 2", score // 2))
    return Ability(trait.label, whole)


@dataclass(frozen=True)
class Attempt:
    subject: str
    difficulty: str = USUAL_DIFFICULTY
    gravity: Gravity = Gravity.NORMAL
    modifiers: tuple[tuple[str, int], ...] = ()

    @classmethod
    def entered(cls, subject: str, values: Values, *modifiers: tuple[str, int]) -> "Attempt":
        modifiers = (*modifiers, ("modifier", values.number("modifier")))
        return cls(subject, values.text("difficulty"), Gravity(values.text("gravity")), modifiers)

    def steep(self, book: Rulebook, sheet: Trooper) -> Derived:
        used = ability(book, sheet, self.subject)
        if self.gravity is not Gravity.LOW or not used.physical_area:
            return used.steep
        maneuvering = held(book, sheet, LOW_G)
        if maneuvering is None:
            return used.steep.then("÷ 2 in Low-G", used.steep.value // 2)
        if maneuvering.steep < used.steep.value:
            return used.steep.then(f"held to {maneuvering.steep} in Low-G", maneuvering.steep)
        return used.steep

    def chance(self, book: Rulebook, sheet: Trooper) -> Derived:
        chance = self.steep(book, sheet)
        difficulty = book[DIFFICULTIES][self.difficulty]
        if difficulty.percent != 100:
            step = f"× {difficulty.percent / 100:g} {difficulty.name}"
            chance = chance.then(step, chance.value * difficulty.percent // 100)
        for reason, change in self.modifiers:
            chance = chance.plus(change, reason)
        if is_dazed(book, sheet):
            step = f"× {book.figure('dazed-chance') / 100:g} dazed"
            chance = chance.then(step, share(book, "dazed-chance", chance.value))
        return Derived(max(0, chance.value), chance.working)


def grade(book: Rulebook, chance: int, face: int, change: int = 0) -> Grade:
    """The class of a roll. `change` is a contest's, and cannot rescue a face that always fails."""
    if face >= book.figure("special-failure"):
        return Grade.SPECIAL_FAILURE
    rolled = max(1, face + change)
    if face >= book.figure("always-fails") or rolled > chance:
        return Grade.FAILURE
    return Grade.SPECIAL_SUCCESS if rolled <= share(book, "special-success", chance) else Grade.SUCCESS


def highest_pass(book: Rulebook, chance: int) -> int:
    return min(chance, book.figure("always-fails") - 1, book.figure("special-failure") - 1, 100)


def odds(book: Rulebook, chance: int) -> Fraction:
    return Fraction(highest_pass(book, chance), 100)


def roll_under(
    book: Rulebook, key: str, title: str, chance: Derived, who: str = "", *, about: str = ""
) -> Procedure[Grade]:
    target = f"{highest_pass(book, chance.value)} or less"
    rolled = yield from Roll(
        key, title, "d%", who=who, target=target, working=chance.breakdown, chance=odds(book, chance.value), about=about
    )
    return grade(book, chance.value, rolled.total)


def circumstances(book: Rulebook) -> list[Input]:
    """The inputs that `Attempt.entered` reads."""
    difficulties = [Option(row.id, row.name, f"STEEP × {row.percent / 100:g}") for row in book[DIFFICULTIES]]
    gravities = [
        Option(Gravity.NORMAL.value, "Normal"),
        Option(Gravity.HIGH.value, "High-G", "A Maneuvering check comes first; failing it hurts and dazes"),
        Option(Gravity.LOW.value, "Low-G", "A Physical area is held to Maneuvering, Low-G, or halved without it"),
    ]
    return [
        Pick("difficulty", "Difficulty", difficulties, default=USUAL_DIFFICULTY),
        Pick("gravity", "Gravity", gravities, default=Gravity.NORMAL.value),
        Number("modifier", "Modifier", low=-100, high=100, help="Added to the chance."),
    ]
