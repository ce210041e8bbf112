"""Damage, and what follows from it. Nothing here is stored but the count of damage."""

from collections.abc import Mapping

from rules.games.underworld.sheet import UnderworldSheet
from rules.games.underworld.vocabulary import Characteristic
from rules.moves import Situation

# In the order that damage comes off them.
PHYSICAL = (Characteristic.ENDURANCE, Characteristic.STRENGTH, Characteristic.DEXTERITY)


def current(sheet: UnderworldSheet) -> Mapping[Characteristic, int]:
    """Every characteristic, less the damage that has reached it."""
    scores, left = {each: sheet.characteristics[each] for each in Characteristic}, sheet.damage
    for each in PHYSICAL:
        taken = min(left, scores[each])
        scores[each] -= taken
        left -= taken
    return scores


def life_force(sheet: UnderworldSheet) -> int:
    return sum(sheet.characteristics[each] for each in PHYSICAL)


def is_dead(sheet: UnderworldSheet) -> bool:
    return sheet.damage >= life_force(sheet)


def is_down(sheet: UnderworldSheet) -> bool:
    """Unconscious, or worse."""
    scores = current(sheet)
    return any(scores[each] == 0 for each in PHYSICAL)


def state(sheet: UnderworldSheet) -> str:
    if is_dead(sheet):
        return "dead"
    if is_down(sheet):
        return "unconscious"
    if not sheet.damage:
        return "unhurt"
    return "badly hurt" if 2 * sheet.damage > sheet.characteristics.endurance else "hurt"


def untreated(sheet: UnderworldSheet) -> int:
    return max(0, sheet.damage - sheet.treated)


def mend(sheet: UnderworldSheet, points: int) -> None:
    sheet.damage = max(0, sheet.damage - points)
    sheet.treated = min(sheet.treated, sheet.damage)


def require_conscious(situation: Situation[UnderworldSheet]) -> None:
    actor = situation.actor
    situation.require(not is_down(actor.sheet), f"{actor.name} is {state(actor.sheet)}.")
