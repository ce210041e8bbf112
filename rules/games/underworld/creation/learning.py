"""Gaining skills and characteristics, and choosing within cascades."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.games.underworld.creation.life import Life
from rules.games.underworld.creation.throws import Stakes, consult, legend
from rules.games.underworld.data import AREA_SKILLS, CASCADES, ORGANISATION_SKILLS
from rules.games.underworld.mechanics.skills import skill_row
from rules.games.underworld.sheet import HIGHEST_CHARACTERISTIC, Skill
from rules.games.underworld.vocabulary import CHARACTERISTIC_IDS, Characteristic, Word
from rules.procedures import Choose, Option, Procedure, Tell, Tone
from rules.sheets import find
from rules.tables import TableFile

# A generated character is better served by a few good skills than by many at level 1.
KNOWN_SKILL_WEIGHT = 4


def gain(life: Life, name: str, gain_id: str) -> Procedure[None]:
    """Takes one cell of a skill table."""
    cascade = None if gain_id in CHARACTERISTIC_IDS else life.book[CASCADES].get(gain_id)
    if cascade:
        yield from choose_gain(life, name, f"{cascade.name}: choose one", cascade.choices, within=cascade.id)
    else:
        yield from improve(life, gain_id)


def choose_gain(life: Life, name: str, title: str, gains: Sequence[str], within: str = "") -> Procedure[None]:
    levels = {skill.id: skill.level for skill in life.sheet.skills}
    choices = _unfolded(life, gains, "", {within})
    options = [
        _option(life, each, group, levels.get(each, 0)) for each, group in choices.items() if can_gain(life, each)
    ]
    if options:
        yield from improve(life, (yield from Choose(life.key(f"{name}.choice"), title, options)))
    elif choices:
        yield from improve(life, next(iter(choices)))  # which says what stands in the way
    else:
        yield from Tell("That cascade has nothing to choose from.")


def can_gain(life: Life, *gains: str) -> bool:
    """Whether any of them would add something, in spite of the limits on skills and characteristics."""
    sheet = life.sheet
    return any(
        sheet.characteristics[CHARACTERISTIC_IDS[each]] < HIGHEST_CHARACTERISTIC
        if each in CHARACTERISTIC_IDS
        else sheet.skill_levels < sheet.skill_limit
        for each in _unfolded(life, gains, "", set())
    )


def stakes_of(life: Life, *gains: str) -> Stakes:
    """The stakes of a throw for one of these gains: none, if the character can take none of them."""
    return Stakes.ORDINARY if can_gain(life, *gains) else Stakes.NONE


def stakes_on_the_job(life: Life) -> Stakes:
    """At the limit on skills, a roll is worth points only on a table whose every row would still add something."""
    sure = life.sheet.skill_levels < life.sheet.skill_limit or any(
        all(can_gain(life, getattr(row, whose.column)) for row in life.book[table])
        for table, whose in _job_tables(life).values()
    )
    return Stakes.ORDINARY if sure else Stakes.NONE


def _unfolded(life: Life, gains: Sequence[str], group: str, opened: set[str]) -> dict[str, str]:
    """Every skill and characteristic within reach, with its cascade's name. A GM's cascades may run in a circle."""
    cascades = life.book[CASCADES]
    plain = {each: group for each in gains if each in CHARACTERISTIC_IDS or each not in cascades}
    for each in gains:
        if each not in plain and each not in opened:
            opened.add(each)
            for choice, inner in _unfolded(life, cascades[each].choices, cascades[each].name, opened).items():
                plain.setdefault(choice, inner)
    return plain


def _option(life: Life, gain_id: str, group: str, level: int) -> Option:
    if characteristic := CHARACTERISTIC_IDS.get(gain_id):
        score = life.sheet.characteristics[characteristic]
        return Option(gain_id, f"+1 {characteristic.label}", f"From {score} to {score + 1}", group=group)
    detail = f"From level {level} to {level + 1}" if level else "New, at level 1"
    return Option(gain_id, life.name_of(gain_id), detail, group=group, weight=KNOWN_SKILL_WEIGHT if level else 1)


def improve(life: Life, gain_id: str) -> Tell:
    sheet = life.sheet
    if characteristic := CHARACTERISTIC_IDS.get(gain_id):
        return raise_to(life, characteristic, sheet.characteristics[characteristic] + 1)
    if sheet.skill_levels >= sheet.skill_limit:
        return _at_the_limit(life)
    if skill := find(sheet.skills, gain_id):
        skill.level += 1
    else:
        skill = Skill.from_row(skill_row(life.book, gain_id))
        sheet.skills.append(skill)
    return life.note(f"Gained {skill}.", Tone.GOOD)


def raise_to(life: Life, characteristic: Characteristic, score: int) -> Tell:
    scores = life.sheet.characteristics
    if scores[characteristic] >= HIGHEST_CHARACTERISTIC:
        return Tell(f"{characteristic.label} can rise no higher than {HIGHEST_CHARACTERISTIC}.")
    scores[characteristic] = score
    return life.note(f"{characteristic.label} rose to {scores[characteristic]}.", Tone.GOOD)


def _at_the_limit(life: Life) -> Tell:
    return Tell(f"No new skill: your levels already total Intelligence + Education, {life.sheet.skill_limit}.")


def roll_for_skill(life: Life, table: TableFile[Any], whose: Word) -> Procedure[None]:
    title = f"{whose.label} skills"

    def of_use(row: Any) -> bool:
        return can_gain(life, getattr(row, whose.column))

    row = yield from consult(life, "skill.roll", title, table, _reading(life, whose), column=whose, of_use=of_use)
    yield from gain(life, "skill", getattr(row, whose.column))


def _job_tables(life: Life) -> dict[str, tuple[TableFile[Any], Word]]:
    return {"organisation": (ORGANISATION_SKILLS, life.organisation), "area": (AREA_SKILLS, life.area)}


def learn_on_the_job(life: Life) -> Procedure[None]:
    tables = _job_tables(life)
    options = [
        Option(each, f"{whose.label} skills", legend(life, table, _reading(life, whose), whose))
        for each, (table, whose) in tables.items()
    ]
    chosen = yield from Choose(life.key("skill.table"), "A new skill, from which table?", options)
    yield from roll_for_skill(life, *tables[chosen])


def _reading(life: Life, whose: Word) -> Callable[[Any], str]:
    return lambda row: life.name_of(getattr(row, whose.column))
