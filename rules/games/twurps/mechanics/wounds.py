"""What damage has done to someone. Every state is read from the damage in each location."""

from dataclasses import dataclass

from rules.games.twurps.data import LOCATIONS, WOUND_LEVELS
from rules.games.twurps.rows.core import Severity, WoundLevel
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Location
from rules.moves import Situation
from rules.rulebook import Rulebook

SURVIVABLE = (Severity.HURT, Severity.DOWN)
MOST_DAMAGE = 9999


@dataclass(frozen=True)
class Wound:
    location: Location
    damage: int
    level: WoundLevel

    def __str__(self) -> str:
        return f"{self.level.name} to the {self.location}"


def worst_survivable(book: Rulebook) -> WoundLevel:
    levels = [level for level in book[WOUND_LEVELS] if level.leaves in SURVIVABLE] or book[WOUND_LEVELS].rows[:1]
    return max(levels, key=lambda level: level.high)


def wound_of(book: Rulebook, location: Location, damage: int) -> Wound:
    level = book[WOUND_LEVELS].at(damage)
    if level.leaves not in SURVIVABLE and not book[LOCATIONS][location].vital:
        level = worst_survivable(book)
    return Wound(location, damage, level)


def wounds(book: Rulebook, sheet: Person) -> list[Wound]:
    """Worst first."""
    found = [wound_of(book, location, sheet.wounds[location]) for location in Location if sheet.wounds[location]]
    return sorted(found, key=lambda wound: (wound.level.low, wound.damage), reverse=True)


def penalty(book: Rulebook, sheet: Person) -> int:
    return sum(wound.level.penalty for wound in wounds(book, sheet))


def endurance(book: Rulebook, sheet: Person) -> int:
    return max(sheet.stats.constitution, 1) * book.figure("endurance")


def total_damage(sheet: Person) -> int:
    return sum(sheet.wounds[location] for location in Location)


def severity(book: Rulebook, sheet: Person) -> Severity | None:
    """None for someone unhurt."""
    if sheet.died_of_age:
        return Severity.DEAD
    states = {wound.level.leaves for wound in wounds(book, sheet)}
    if total_damage(sheet) >= endurance(book, sheet):
        states.add(Severity.DOWN)
    return next((state for state in reversed(Severity) if state in states), None)


def is_able(book: Rulebook, sheet: Person) -> bool:
    return severity(book, sheet) in (None, Severity.HURT)


def require_able(situation: Situation[Person]) -> None:
    actor = situation.actor
    state = severity(situation.book, actor.sheet)
    situation.require(is_able(situation.book, actor.sheet), f"{actor.name} is {state} and cannot act.")


def require_steady(situation: Situation[Person]) -> None:
    actor = situation.actor
    require_able(situation)
    situation.require(not is_tumbling(actor.sheet), f"{actor.name} is tumbling, and must first regain control.")


def take_round(situation: Situation[Person]) -> None:
    """Requires that the character can act, and uses the round's one action."""
    require_steady(situation)
    situation.take_only_action()


def is_tumbling(sheet: Person) -> bool:
    return sheet.drift.weightless and sheet.drift.tumbling
