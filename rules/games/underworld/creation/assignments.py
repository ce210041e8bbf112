"""Resolving a year: an ordinary assignment, or Special Duty."""

from itertools import chain

from rules.games.underworld.creation.learning import choose_gain, gain, learn_on_the_job, stakes_of, stakes_on_the_job
from rules.games.underworld.creation.life import Life
from rules.games.underworld.creation.ranks import seek_promotion
from rules.games.underworld.creation.survival import survive
from rules.games.underworld.creation.throws import Stakes, bonuses, consult, fixed_throw, throw
from rules.games.underworld.data import (
    ASSIGNMENT_RESOLUTION,
    PIRATE_SKILLS,
    ROGUE_SKILLS,
    SPECIAL_DUTY,
    SPECIAL_DUTY_RESOLUTION,
    THROWS,
)
from rules.games.underworld.rows.career import AcquiredSkillsRow, Assignment, Duty, Posting
from rules.games.underworld.vocabulary import Area, DutyProcedure, Modified
from rules.procedures import Choose, Option, Procedure, Tell, Tone

DUTY_SKILL = "special-duty-skill"
ADVANCED_EDUCATION = 8
OUTLAW_COLUMNS = ("personal", "service", "advanced", "educated")
OUTLAWS = {
    DutyProcedure.ROGUE: (Modified.ROGUE_SURVIVAL, Modified.ROGUE_SKILL, ROGUE_SKILLS),
    DutyProcedure.PIRATE: (Modified.PIRATE_SURVIVAL, Modified.PIRATE_SKILL, PIRATE_SKILLS),
}


def _begin(life: Life, posting: Posting) -> Tell:
    life.post_to(posting.name)
    return Tell(f"Age {life.sheet.age}: {posting.name}. {posting.description}".rstrip())


def resolve_assignment(life: Life, assignment: Assignment) -> Procedure[None]:
    yield from _begin(life, assignment)
    if assignment.survival is not None and not (yield from survive(life, assignment.survival)):
        return
    if assignment.promotion is not None:
        yield from seek_promotion(life, assignment.promotion)
    if (yield from _passes(life, Modified.CONNECTION, assignment.connection)):
        yield from life.gain_connection(assignment.contacts)
    if (yield from _passes(life, Modified.SKILL, assignment.skill, stakes_on_the_job(life))):
        yield from learn_on_the_job(life)


def _passes(life: Life, kind: Modified, target: int | None, stakes: Stakes = Stakes.ORDINARY) -> Procedure[bool]:
    return target is not None and (yield from throw(life, kind, kind.label, target, bonuses(life, kind), stakes=stakes))


def special_duty(life: Life) -> Procedure[None]:
    duties, column = life.book[SPECIAL_DUTY_RESOLUTION], life.area.column
    row = yield from consult(
        life, "duty", "Special Duty", SPECIAL_DUTY, lambda row: duties[getattr(row, column)].name, column=column
    )
    yield from resolve_duty(life, duties[getattr(row, column)])


def resolve_duty(life: Life, duty: Duty) -> Procedure[None]:
    yield from _begin(life, duty)
    if duty.procedure is DutyProcedure.INFORMER:
        yield from _inform_or_refuse(life, duty)
    elif duty.procedure in OUTLAWS:
        yield from _live_as_an_outlaw(life, duty)
    else:
        yield from _meet_someone(life, duty)
        for number, skill in enumerate(duty.skills, 1):
            name, stakes = f"duty.skill.{number}", stakes_of(life, skill)
            if (yield from fixed_throw(life, DUTY_SKILL, name=name, title=life.name_of(skill), stakes=stakes)):
                yield from gain(life, name, skill)


def _meet_someone(life: Life, duty: Duty) -> Procedure[None]:
    if duty.connection:
        yield from life.gain_connection(duty.contacts)


def _inform_or_refuse(life: Life, duty: Duty) -> Procedure[None]:
    punishment = life.book[ASSIGNMENT_RESOLUTION][duty.if_refused]
    rewards = [*map(life.name_of, duty.skills), *["a connection"] * duty.connection, "release at the end of the year"]
    options = [
        Option("inform", "Inform on them", f"You gain {', '.join(rewards)}."),
        Option("refuse", "Refuse", f"{punishment.name} this year, with −1 on the next survival throw."),
    ]
    if (yield from Choose(life.key("informer"), "Will you report on your fellow inmates?", options)) == "refuse":
        life.survival_penalty = 1
        yield from life.note("Refused to turn informer.")
        yield from resolve_assignment(life, punishment)
        return
    yield from _meet_someone(life, duty)
    for number, skill in enumerate(duty.skills, 1):
        yield from gain(life, f"duty.skill.{number}", skill)
    if life.area is Area.PRISON:
        life.area, life.imprisoned_through = Area.ON_PLANET, 0
        yield from life.note("Released at the end of the year.", Tone.GOOD)


def _live_as_an_outlaw(life: Life, duty: Duty) -> Procedure[None]:
    """Murder is resolved as a Rogue, and Piracy as a Pirate."""
    survival_id, skill_id, table = OUTLAWS[duty.procedure]
    survival = life.book[THROWS][survival_id]
    if not (yield from survive(life, survival.target, survival_id, survival.dice)):
        return
    yield from _meet_someone(life, duty)
    columns = {column: [getattr(row, column) for row in life.book[table]] for column in OUTLAW_COLUMNS}
    if not (yield from fixed_throw(life, skill_id, stakes=stakes_of(life, *chain(*columns.values())))):
        return
    for column, gains in columns.items():
        if column == "educated" and life.sheet.characteristics.education < ADVANCED_EDUCATION:
            continue
        name, title = f"duty.{column}", str(AcquiredSkillsRow.model_fields[column].title)
        if (yield from fixed_throw(life, DUTY_SKILL, name=name, title=title, stakes=stakes_of(life, *gains))):
            yield from choose_gain(life, name, f"{title}: choose one", gains)
