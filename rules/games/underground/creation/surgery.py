"""Surgery and reconditioning, rolled for each enhancement."""

from rules.dice import Result
from rules.games.underground.creation.enhancements import Clinic
from rules.games.underground.data import ENHANCEMENTS, RECONDITIONING, SURGERY
from rules.games.underground.mechanics import enhancements, odds
from rules.games.underground.sheet import Enhancement, Veteran
from rules.games.underground.vocabulary import Grade
from rules.procedures import Procedure, Roll, Tell, Tone
from rules.rulebook import Rulebook


def operate(book: Rulebook, sheet: Veteran, clinic: Clinic) -> Procedure[None]:
    for place, planned in enumerate(sheet.enhancements):
        key, against = f"surgery.{planned.id}", book.figure("surgery")
        grade, dice = yield from _challenge(book, key, f"Surgery on {planned.name}", clinic.surgeon.skill, against)
        grown = (yield from _mishap(book, sheet, planned)) if dice.faces[:2] == (1, 1) else planned
        power = grown.power
        grown.units = min(max(planned.units + book[SURGERY][grade.id].value, 1), power.most)
        grown.stress = grown.units // power.divisor
        sheet.enhancements[place] = grown
        text = f"Grade {grade.name}: {grown.name} comes out at {grown.units} Units, with Stress {grown.stress}."
        yield from Tell(text, Tone.GOOD if grade else Tone.BAD)


def recondition(book: Rulebook, sheet: Veteran, clinic: Clinic) -> Procedure[None]:
    for each in sheet.enhancements:
        if each.stress:
            key, against = f"reconditioning.{each.id}", book.figure("reconditioning")
            grade, _ = yield from _challenge(
                book, key, f"Reconditioning for {each.name}", clinic.counselor.skill, against
            )
            removed = min(book[RECONDITIONING][grade.id].value, each.stress)
            each.stress -= removed
            text = (
                f"Grade {grade.name}: the Stress of {each.name} {'falls to' if removed else 'stays at'} {each.stress}."
            )
            yield from Tell(text, Tone.GOOD if removed else Tone.PLAIN)


def _challenge(book: Rulebook, key: str, title: str, skill: int, against: int) -> Procedure[tuple[Grade, Result]]:
    working = f"Skill {skill} against Difficulty {against}."
    ours = yield from Roll(
        key, title, f"{odds.DICE}{skill:+}", working=working, chance=odds.chance_to_pass(skill - against)
    )
    theirs = yield from Roll(
        f"{key}.difficulty", f"{title}: the Difficulty", f"{odds.DICE}{against:+}", target=f"under {ours.total}"
    )
    return odds.grade_for(book, ours.total - theirs.total), ours


def _mishap(book: Rulebook, sheet: Veteran, planned: Enhancement) -> Procedure[Enhancement]:
    """The book has the GM pick another enhancement. The wizard cannot wait, so dice pick one of a like price."""
    held = {each.kind for each in sheet.enhancements} | {each.id for each in sheet.enhancements}
    others = [row for row in book[ENHANCEMENTS] if row.id not in held]
    if not (alike := [row for row in others if row.base == planned.power.base] or others):
        return planned
    rolled = yield from Roll(f"mishap.{planned.id}", "Double 1s: what grew instead?", f"1d{max(len(alike), 2)}")
    grown = enhancements.fitted(alike[(rolled.total - 1) % len(alike)])
    grown.note = f"Grew in place of {planned.name}. The GM may choose another."
    yield from Tell(f"The surgeon slips, and {planned.name} comes out as {grown.name}.", Tone.DISASTER)
    return grown
