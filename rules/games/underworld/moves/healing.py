"""First aid, and the GM's own hand in hurting and healing."""

from rules.dice import plus
from rules.games.underworld.mechanics.equipment import protection
from rules.games.underworld.mechanics.rolls import MODIFIER, ROUTINE, Task, attempt, take_the_turn
from rules.games.underworld.mechanics.skills import MEDICAL, skill_row
from rules.games.underworld.mechanics.wounds import is_dead, is_down, mend, state, untreated
from rules.games.underworld.sheet import UnderworldSheet
from rules.inputs import Flag, Number
from rules.moves import Aim, Forecast, Move, Outcome, Situation, Use
from rules.procedures import Procedure, Roll, Tell, Tone
from rules.sheets import find

POINTS = Number("points", "Points", low=1, high=1000, default=1)


class FirstAid(Move[UnderworldSheet]):
    slug = "first-aid"
    title = "Give first aid"
    use = Use.ACTION
    fixed_inputs = (MODIFIER,)
    fixed_aim = Aim(label="Patient", friendly=True, includes_actor=True)

    def forecast(self, situation: Situation[UnderworldSheet]) -> Forecast:
        return _task(situation).forecast()

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        medic = situation.actor
        patient = medic if situation.targets[0].id == medic.id else situation.targets[0]
        situation.require(not is_dead(patient.sheet), f"{patient.name} is past helping.")
        situation.require(untreated(patient.sheet), f"{patient.name} has no untreated wound.")
        take_the_turn(situation)
        result = yield from attempt(situation, _task(situation))
        title = "patches up their own wounds" if patient is medic else f"gives first aid to {patient.name}"
        if result.passed:
            level = medic.sheet.level(MEDICAL) or 0
            dice = plus(f"{situation.book.figure('first-aid-dice')}d6", level)
            rolled = yield from Roll("healing", "Damage healed", dice, working=f"+{level} for skill" * bool(level))
            with situation.effect(patient, f"Up to {rolled.total} healed") as sheet:
                mend(sheet, min(rolled.total, untreated(sheet) or sheet.damage))
                sheet.treated = sheet.damage
        return Outcome(title, result.verdict, result.tone)


def _task(situation: Situation[UnderworldSheet]) -> Task:
    skill = find(situation.actor.sheet.skills, MEDICAL) or skill_row(situation.book, MEDICAL)
    task = Task.using(situation, MEDICAL, ROUTINE).helped_by(skill.characteristic)
    if any(is_down(target.sheet) for target in situation.targets):
        task = task.shifted(1, "unconscious patient")
    return task.modified(situation.values.number(MODIFIER.name), "circumstances")


class Damage(Move[UnderworldSheet]):
    slug = "damage"
    title = "Deal damage"
    use = Use.GM
    fixed_inputs = (POINTS, Flag("armour", "Armour counts"))

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        actor, points = situation.actor, situation.values.number(POINTS.name)
        stopped = min(points, protection(actor.sheet)) if situation.values.flag("armour") else 0
        if stopped:
            yield from Tell(f"Armour stops {stopped}.", about=actor.id)
        with situation.effect(actor, f"{points - stopped} damage") as sheet:
            sheet.damage += points - stopped
        return Outcome(f"is hit for {points}", state(sheet).capitalize(), Tone.BAD)


class Heal(Move[UnderworldSheet]):
    slug = "heal"
    title = "Heal"
    use = Use.GM
    fixed_inputs = (POINTS,)

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        yield from ()
        points = min(situation.values.number(POINTS.name), situation.actor.sheet.damage)
        with situation.effect(situation.actor, f"{points} healed") as sheet:
            mend(sheet, points)
        return Outcome("is healed", state(sheet).capitalize(), Tone.GOOD)
