"""Sensible answers for generated veterans. They follow the archetype's favourites."""

from collections.abc import Callable, Mapping, Sequence

from pydantic import JsonValue

from rules.dice import Dice, Die
from rules.inputs import Option
from rules.procedures import Slot

Advice = Callable[[Dice], JsonValue]


def shuffled(ids: Sequence[str], dice: Dice) -> list[str]:
    return sorted(ids, key=lambda _: dice.throw(Die(1000)))


def pick(options: Sequence[Option], wanted: Sequence[str], budget: int, least: int = 0, most: int = 99) -> JsonValue:
    """Those wanted, in order, while they can be paid for; then the cheapest, if more are owed."""
    open_options = {option.id: option for option in options if not option.barred}
    chosen: list[str] = []
    for each in dict.fromkeys(wanted):
        if each in open_options and open_options[each].cost <= budget and len(chosen) < most:
            chosen.append(each)
            budget -= open_options[each].cost
    spare = sorted((each for each in open_options if each not in chosen), key=lambda each: open_options[each].cost)
    return [*chosen, *spare[: max(least - len(chosen), 0)]]


def spread(slots: Sequence[Slot], points: int, weights: Mapping[str, int], most_load: float | None = None) -> Advice:
    """Raises whichever slot is furthest behind its weight, until the points or the load run out."""

    def advise(dice: Dice) -> JsonValue:
        shares = {slot.id: slot.low for slot in slots}
        leaning = {slot.id: weights.get(slot.id, 1) * (8 + dice.throw(Die(4))) for slot in slots}

        def fits(raised: Slot) -> bool:
            notches = [slot.notch(shares[slot.id] + (slot is raised)) for slot in slots]
            bearable = (
                most_load is None or sum(each.load for each in notches) <= most_load or not _loads(raised, shares)
            )
            return bearable and sum(each.cost for each in notches) <= points

        while roomy := [slot for slot in slots if shares[slot.id] < slot.high and fits(slot)]:
            shares[min(roomy, key=lambda slot: (shares[slot.id] + 1) / leaning[slot.id]).id] += 1
        return {**shares}

    return advise


def _loads(slot: Slot, shares: Mapping[str, int]) -> bool:
    return slot.notch(shares[slot.id] + 1).load > slot.notch(shares[slot.id]).load


def ranked(favourites: Sequence[str]) -> dict[str, int]:
    """Weights that fall from the first favourite to the last."""
    return {each: max(6 - place, 2) for place, each in enumerate(favourites)}
