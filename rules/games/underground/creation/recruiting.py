"""Recruitment: Traits and Codes, attributes, skills and specialties."""

from collections.abc import Sequence
from itertools import islice

from pydantic import JsonValue

from rules.dice import Dice
from rules.games.underground.creation import advice
from rules.games.underground.data import CODES, RATINGS, SKILLS, TRAITS, WEAPONS, suggestions
from rules.games.underground.mechanics import units
from rules.games.underground.mechanics.skills import focus_for, named, new_skill, slug, wielded_with
from rules.games.underground.rows import Archetype, SkillRow, VowRow
from rules.games.underground.sheet import Skill, Veteran, Vow
from rules.games.underground.vocabulary import Attribute, plain
from rules.inputs import Option
from rules.procedures import Allocate, ChooseSeveral, Notch, Procedure, Slot, Write
from rules.rulebook import Rulebook

MEANINGS = {
    Attribute.STR: "Lifting, punching, and handling big guns.",
    Attribute.DEX: "Aiming, and not being hit.",
    Attribute.SPD: "Moving, and acting first.",
    Attribute.RES: "Standing up to damage.",
    Attribute.INT: "Thinking and noticing.",
    Attribute.WILL: "Keeping the psychosis down.",
    Attribute.AURA: "Being noticed and believed.",
}
ADVISED_FOR_ATTRIBUTES = 0.6


def take_vows(book: Rulebook, sheet: Veteran, archetype: Archetype) -> Procedure[int]:
    """Returns the Recruitment Points that they add."""
    least, most = book.figure("least-traits"), book.figure("most-traits")
    traits = _vow_rows(book[TRAITS].rows, "Trait")
    sheet.traits = yield from _choose_vows(book, "trait", traits, min(least, most, len(traits)), most, archetype.traits)
    codes = _vow_rows(book[CODES].rows, "Code")
    sheet.codes = yield from _choose_vows(book, "code", codes, 0, book.figure("most-codes"), ())
    kinds = (("trait", sheet.traits), ("code", sheet.codes))
    return sum(_worth(book, kind, limiting=vow.limiting) for kind, vows in kinds for vow in vows)


def _vow_rows(listed: Sequence[VowRow], noun: str) -> list[VowRow]:
    return [
        *listed,
        VowRow(id="own-words", name=f"A {noun} of your own", about="You write it next."),
        VowRow(
            id="own-words-limiting", name=f"A limiting {noun} of your own", about="You write it next.", limiting=True
        ),
    ]


def _worth(book: Rulebook, kind: str, *, limiting: bool) -> int:
    return book.figure(f"limiting-{kind}" if limiting else kind)


def _choose_vows(
    book: Rulebook, kind: str, rows: Sequence[VowRow], least: int, most: int, favourites: Sequence[str]
) -> Procedure[list[Vow]]:
    noun = kind.capitalize()
    options = [
        Option(
            row.id,
            row.name,
            row.about,
            group=f"Limiting {noun}s" if row.limiting else f"{noun}s",
            cost=-_worth(book, kind, limiting=row.limiting),
        )
        for row in rows
    ]

    def advise(dice: Dice) -> JsonValue:
        wanted = advice.shuffled(favourites or [row.id for row in rows[:-2]], dice)
        return advice.pick(options, wanted, 0, least, min(least + 1, most))

    penalty = "halves" if kind == "trait" else "forfeits"
    explained = f"Each adds Recruitment Points. Breaking one in play {penalty} that story’s Reward Points."
    chosen = yield from ChooseSeveral(
        f"{kind}s", f"Choose your {noun}s", options, least=least, most=most, help=explained, advice=advise
    )
    vows = []
    for row in (row for row in rows if row.id in chosen):
        name = row.name
        if row.id.startswith("own-words"):
            name = yield from Write(f"{kind}s.{row.id}", row.name, advice=lambda _: "Stubborn")
        vows.append(Vow(id=row.id, name=name, limiting=row.limiting))
    return vows


def _curve(book: Rulebook, column: str) -> list[int]:
    """The cost of each level from 0, which is free."""
    rows = sorted((row for row in book[RATINGS] if row.level), key=lambda row: row.level)
    return [0, *(getattr(row, column) for row in rows)]


def buy_attributes(book: Rulebook, sheet: Veteran, archetype: Archetype, points: int) -> Procedure[int]:
    """Returns the points left."""
    costs = _curve(book, "attribute")
    slots = [
        Slot(
            each,
            each.label,
            0,
            len(costs) - 1,
            MEANINGS[each],
            notches=[Notch(cost, note=units.feat(book, each, level)) for level, cost in enumerate(costs)],
        )
        for each in Attribute
    ]
    shares = yield from Allocate(
        "attributes",
        "Buy attributes",
        slots,
        points=points,
        spend_all=False,
        help=f"An average person has 0. Skills come out of the same points, "
        f"at {book.figure('skill-cost')} each, so keep about a third.",
        advice=advice.spread(slots, int(points * ADVISED_FOR_ATTRIBUTES), advice.ranked(archetype.attributes)),
    )
    for each in Attribute:
        sheet.attributes[each] = shares[each]
    return points - sum(costs[level] for level in shares.values())


def buy_skills(book: Rulebook, sheet: Veteran, archetype: Archetype, points: int) -> Procedure[None]:
    price = book.figure("skill-cost")
    options = [
        Option(
            row.id,
            row.name,
            ", ".join(row.specialties),
            group=f"{which.label} {plain(sheet.attributes[which])}",
            cost=price,
        )
        for which in Attribute
        for row in book[SKILLS]
        if row.attribute is which
    ]
    chosen = yield from ChooseSeveral(
        "skills",
        "Choose skills",
        options,
        least=0,
        most=len(options),
        budget=points,
        help="A skill starts at its attribute. Points left over raise it on the next screen.",
        advice=lambda _: advice.pick(options, archetype.skills, max(points * 3 // 5, min(points, price))),
    )
    rows = [row for row in book[SKILLS] if row.id in chosen]
    sheet.skills = [new_skill(row) for row in rows]
    if rows:
        yield from _raise_skills(book, sheet, archetype, points - price * len(rows))
        yield from _specialise(book, sheet, archetype, rows)


def _raise_skills(book: Rulebook, sheet: Veteran, archetype: Archetype, points: int) -> Procedure[None]:
    costs = _curve(book, "skill")

    def slot(skill: Skill) -> Slot:
        base = sheet.attributes[skill.attribute]
        notches = [Notch(cost, note=f"rating {plain(base + level)}") for level, cost in enumerate(costs)]
        return Slot(skill.id, skill.name, 0, len(costs) - 1, notches=notches)

    slots = [slot(skill) for skill in sheet.skills]
    levels = yield from Allocate(
        "levels",
        "Raise your skills",
        slots,
        points=points,
        spend_all=False,
        help=f"A skill can stand up to {len(costs) - 1} above its attribute. Points left after this are lost.",
        advice=advice.spread(slots, points, advice.ranked(archetype.skills)),
    )
    for skill in sheet.skills:
        skill.level = levels[skill.id]


def _specialise(book: Rulebook, sheet: Veteran, archetype: Archetype, rows: Sequence[SkillRow]) -> Procedure[None]:
    options = [Option(f"{row.id}.{slug(name)}", name, group=row.name) for row in rows for name in row.specialties]
    arms = [wielded_with(row) for row in book[WEAPONS] if row.id in archetype.gear]
    chosen: tuple[str, ...] = ()
    if options:
        chosen = yield from ChooseSeveral(
            "specialties",
            "Narrow any skills",
            options,
            least=0,
            most=len(options),
            help="Tick nothing to keep a whole skill. One specialty alone gives +2 and several give +1, but you lose "
            "the others. A skill with only two specialties gives +1.",
            advice=lambda _: advice.pick(options, [*arms, "acrobatics.dodge"], 0),
        )
    for skill, row in zip(sheet.skills, rows, strict=True):
        names = [name for name in row.specialties if f"{row.id}.{slug(name)}" in chosen]
        if row.named:
            names = yield from _name_specialties(book, row)
        skill.focus = focus_for(len(names), row.named or len(row.specialties))
        skill.specialties = named(names) if skill.focus or row.named else []


def _name_specialties(book: Rulebook, row: SkillRow) -> Procedure[list[str]]:
    names: list[str] = []
    for number in range(1, row.named + 1):
        name = yield from Write(
            f"specialties.{row.id}.{number}",
            f"{row.name}: name number {number} of up to {row.named}",
            suggestions=list(islice((each for each in suggestions(book, row.id) if each not in names), 6)),
            required=False,
            help="Leave it empty to stop. One alone gives +2, and fewer than all give +1.",
        )
        if not name:
            break
        names.append(name)
    return names
