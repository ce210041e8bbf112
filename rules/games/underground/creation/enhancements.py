"""Genetic design: choosing enhancements, their Bonuses and Limitations, and their Units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from pydantic import JsonValue

from rules.dice import Dice
from rules.games.underground.creation import advice
from rules.games.underground.data import ENHANCEMENTS, PSYCHOSES, RECONDITIONING, SURGERY, suggestions
from rules.games.underground.mechanics import enhancements, odds
from rules.games.underground.mechanics.skills import boost
from rules.games.underground.rows import Archetype, Power, Specialist, Valued
from rules.games.underground.sheet import Enhancement, Veteran
from rules.games.underground.vocabulary import Grade, Harm, Variant
from rules.inputs import Option
from rules.procedures import Allocate, Choose, ChooseSeveral, Gauge, Notch, Procedure, Slot, Write
from rules.rulebook import Rulebook
from rules.tables import Table

MOST_ENHANCEMENTS = 12
ADVISED_TOLERANCE = 6

V = TypeVar("V", bound=Valued)

Prospects = tuple[tuple[int, float], ...]  # what each grade gives, and its chance


@dataclass(frozen=True)
class Clinic:
    surgeon: Specialist
    counselor: Specialist

    def prospects(self, book: Rulebook) -> tuple[Prospects, Prospects]:
        return (
            _prospects(book, book[SURGERY], self.surgeon.skill - book.figure("surgery")),
            _prospects(book, book[RECONDITIONING], self.counselor.skill - book.figure("reconditioning")),
        )


def _prospects(book: Rulebook, table: Table[V], edge: int) -> Prospects:
    return tuple(
        (table[grade.id].value, float(chance))
        for grade, chance in zip(Grade, odds.grade_chances(book, edge), strict=True)
    )


@lru_cache(maxsize=4096)
def likely_stress(rating: int, most: int, divisor: int, surgery: Prospects, reconditioning: Prospects) -> float:
    return sum(
        max(min(max(rating + gained, 1), most) // divisor - removed, 0) * first * second
        for gained, first in surgery
        for removed, second in reconditioning
    )


def design(book: Rulebook, sheet: Veteran, archetype: Archetype, clinic: Clinic, points: int) -> Procedure[None]:
    sheet.enhancements = yield from _choose(book, archetype, points)
    yield from _vary(book, sheet.enhancements, points)
    for each in sheet.enhancements:
        yield from _detail(book, each)
    prospects = clinic.prospects(book)
    slots = [_slot(book, each, prospects) for each in sheet.enhancements]
    ratings = yield from Allocate(
        "units",
        "Set their Units",
        slots,
        points=points,
        spend_all=False,
        gauge=Gauge("Likely Tolerance", sheet.base_tolerance),
        help="Surgery may add or take a few Units. The highest-rated enhancement decides your psychosis, and if "
        "Tolerance ends below 0 you start again.",
        advice=advice.spread(
            slots, points, advice.ranked(archetype.enhancements), sheet.base_tolerance - ADVISED_TOLERANCE
        ),
    )
    for each in sheet.enhancements:
        each.units = ratings[each.id]
        each.stress = each.units // each.power.divisor


def _choose(book: Rulebook, archetype: Archetype, points: int) -> Procedure[list[Enhancement]]:
    kinds = list(dict.fromkeys(row.kind for row in book[ENHANCEMENTS]))
    listed = sorted(book[ENHANCEMENTS], key=lambda row: kinds.index(row.kind))
    rows = {(f"{row.id[:70]}-{copy + 1}" if copy else row.id): row for row in listed for copy in range(row.repeats + 1)}
    options = [
        Option(
            each,
            row.name if each == row.id else f"{row.name}, again",
            _summary(book, row),
            group=row.kind,
            cost=enhancements.cost(book, row, 1),
        )
        for each, row in rows.items()
    ]

    def advise(dice: Dice) -> JsonValue:
        wanted = [*archetype.enhancements[:2], *advice.shuffled(archetype.enhancements[2:], dice)]
        return advice.pick(options, wanted, points // 2, least=1, most=4)

    chosen = yield from ChooseSeveral(
        "enhancements",
        "Choose enhancements",
        options,
        least=1,
        most=MOST_ENHANCEMENTS,
        budget=points,
        help="Three or four is plenty: these prices buy 1 Unit of power, and you add more next. Tolerance is the "
        "Stress that you can bear. A continuous enhancement lowers it for good; the others add Stress at each use.",
        advice=advise,
    )
    return [enhancements.fitted(rows[each], entry_id=each) for each in chosen]


def _summary(book: Rulebook, row: Power) -> str:
    psychosis = book[PSYCHOSES].get(row.psychosis)
    stress = f"{'Tolerance −1' if row.continuous else '1 Stress a use'} for every {row.divisor}"
    return f"{row.about} Up to {row.most} Units; {stress}.{f' {psychosis.name}.' if psychosis else ''}"


def _vary(book: Rulebook, chosen: Sequence[Enhancement], points: int) -> Procedure[None]:
    offered = {each.id: _variants(book, each) for each in chosen}
    if not (options := [option for variants in offered.values() for option in variants]):
        return
    ticked = yield from ChooseSeveral(
        "variants",
        "Bonuses and Limitations",
        options,
        least=0,
        most=len(options),
        budget=points - sum(enhancements.cost(book, each.power, 1) for each in chosen),
        help="An enhancement may have one. A Bonus makes every Unit dearer, and a Limitation makes it cheaper.",
        one_of_each_group=True,
    )
    for each in chosen:
        each.variant = next((variant for variant in Variant if f"{each.id}.{variant}" in ticked), Variant.PLAIN)


def _variants(book: Rulebook, enhancement: Enhancement) -> list[Option]:
    power = enhancement.power

    def option(variant: Variant, words: str) -> Option:
        varied, usual = (enhancements.cost(book, power, power.most, each) for each in (variant, Variant.PLAIN))
        at_most = f"At {power.most} Units it costs {varied}, not {usual}."
        extra = enhancements.cost(book, power, 1, variant) - enhancements.cost(book, power, 1)
        group = enhancement.name + enhancement.id.removeprefix(power.id).replace("-", " ")
        return Option(f"{enhancement.id}.{variant}", variant.label, f"{words} {at_most}", group=group, cost=extra)

    return [
        option(variant, words)
        for variant, words in ((Variant.BONUS, power.bonus), (Variant.LIMITATION, power.limitation))
        if words
    ]


def _detail(book: Rulebook, enhancement: Enhancement) -> Procedure[None]:
    if enhancement.limited and enhancement.kind == "sealed-systems":
        harms = [Option(each, each.label) for each in (Harm.IMPACT, Harm.HEAT, Harm.COLD, Harm.ELECTRICITY, Harm.SOUND)]
        enhancement.weakness = Harm((yield from Choose(f"weakness.{enhancement.id}", "What hurts you more?", harms)))
    if enhancement.limited and enhancement.kind == "emotion-control":
        enhancement.note = yield from Write(
            f"emotion.{enhancement.id}", "Which emotion can you plant?", suggestions=suggestions(book, "emotions")
        )


def _slot(book: Rulebook, enhancement: Enhancement, prospects: tuple[Prospects, Prospects]) -> Slot:
    power = enhancement.power

    def notch(rating: int) -> Notch:
        stress = likely_stress(rating, power.most, power.divisor, *prospects)
        notes = [f"{power.boosts.label} +{boost(book, rating)}"] if power.boosts else []
        notes.append(f"Tolerance about −{stress:.1f}" if power.continuous else f"about {stress:.1f} Stress a use")
        return Notch(
            enhancements.cost(book, power, rating, enhancement.variant), stress * power.continuous, " · ".join(notes)
        )

    return Slot(
        enhancement.id, enhancement.name, 1, power.most, notches=[notch(rating) for rating in range(1, power.most + 1)]
    )
