"""What the years take at the end of a term."""

from rules.games.underworld.creation.life import Life, LifeEnded
from rules.games.underworld.creation.throws import Stakes, fixed_throw, throw
from rules.games.underworld.data import AGEING
from rules.games.underworld.vocabulary import Characteristic
from rules.procedures import Choose, Option, Procedure, Tone


def threats_at(life: Life, age: int) -> list[tuple[Characteristic, int, int]]:
    row = life.book[AGEING].at(age)
    return row.threats() if age >= row.low else []


def grow_older(life: Life) -> Procedure[None]:
    scores = life.sheet.characteristics
    for characteristic, loss, save in threats_at(life, life.sheet.age):
        if (yield from throw(life, f"ageing.{characteristic}", f"Ageing: {characteristic.label}", save)):
            continue
        scores[characteristic] -= loss
        yield from life.note(f"Age brought {characteristic.label} down to {scores[characteristic]}.", Tone.BAD)
        if scores[characteristic] == 0:
            yield from _crisis(life, characteristic)
    yield from _forget_what_no_longer_fits(life)


def _crisis(life: Life, characteristic: Characteristic) -> Procedure[None]:
    if not (yield from fixed_throw(life, "ageing-crisis", name=f"crisis.{characteristic}", stakes=Stakes.VITAL)):
        raise LifeEnded(f"Dead at {life.sheet.age}", f"{characteristic.label} failed. Age did what the law could not.")
    life.sheet.characteristics[characteristic] = 1
    yield from life.note(f"Pulled through, with {characteristic.label} 1.")


def _forget_what_no_longer_fits(life: Life) -> Procedure[None]:
    sheet = life.sheet
    for number in range(1, sheet.skill_levels - sheet.skill_limit + 1):
        held = {skill.id: skill for skill in sheet.skills}
        options = [
            Option(skill.id, skill.name, f"From level {skill.level} to {skill.level - 1}")
            for skill in sheet.skills
            if skill.level
        ]
        why = "Skill levels may total no more than Intelligence + Education."
        skill = held[(yield from Choose(life.key(f"forget.{number}"), "Which skill fades?", options, help=why))]
        skill.level -= 1
        yield from life.note(f"{skill.name} faded to level {skill.level}.", Tone.BAD)
