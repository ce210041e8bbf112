"""A task with any skill or characteristic, in one tap."""

from collections.abc import Sequence
from fractions import Fraction

from rules.clock import counted
from rules.dice import plus
from rules.games.underworld.data import SKILLS
from rules.games.underworld.mechanics.rolls import MODIFIER, Task, attempt, difficulty_input
from rules.games.underworld.mechanics.skills import UNSKILLED, skill_row
from rules.games.underworld.mechanics.wounds import require_conscious
from rules.games.underworld.moves.courtesy import among_locals
from rules.games.underworld.sheet import Skill, UnderworldSheet
from rules.games.underworld.vocabulary import CHARACTERISTIC_IDS, Characteristic
from rules.inputs import Input, Number, Option, Pick
from rules.moves import Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Roll, Tell
from rules.rulebook import Rulebook
from rules.sheets import find

USUAL = "usual"
CHARACTERISTICS = [Offer(each.value, each.label, "Characteristics") for each in Characteristic]
# Levels harder, and the share of the time that the task takes.
PACES = {"steady": (0, Fraction(1)), "hasty": (1, Fraction(1, 2)), "cautious": (-1, Fraction(2))}

PACE = Pick(
    "pace",
    "Pace",
    [
        Option("steady", "Steady"),
        Option("hasty", "Hasty", "One level harder, in half the time"),
        Option("cautious", "Cautious", "One level easier, in twice the time"),
    ],
)
INCREMENT = Number(
    "increment", "Time increment", help="The task takes 3D of these, less modifiers. 0 leaves it untimed.", high=1000
)
UNIT = Pick(
    "unit",
    "Unit of time",
    [Option(unit, f"{unit.capitalize()}s") for unit in ("second", "minute", "hour", "day")],
    default="minute",
)
ENCOUNTER = Pick(
    "encounter",
    "Local encounter",
    [Option(USUAL, "If the skill is a social one"), Option("yes", "Yes"), Option("no", "No")],
    help="An overdue courtesy call is −1 on the whole party's local encounters.",
)


class Check(Move[UnderworldSheet]):
    slug = "task"
    title = "Task"
    use = Use.CHECK
    heeds_party = True

    def offers(self, book: Rulebook, sheet: UnderworldSheet) -> Sequence[Offer]:
        """Anyone may try any skill, one level harder, so one button stands for all that the character lacks."""
        known = sorted(sheet.skills, key=lambda skill: skill.name)
        return [
            *(Offer(skill.id, skill.name, "Skills", f"Level {skill.level}") for skill in known),
            Offer(UNSKILLED.id, UNSKILLED.name, "Skills"),
            *CHARACTERISTICS,
        ]

    def subjects(self, book: Rulebook) -> Sequence[Offer]:
        return [*(Offer(row.id, row.name, "Skills") for row in book[SKILLS]), *CHARACTERISTICS]

    def inputs(self, book: Rulebook, sheet: UnderworldSheet, subject: str) -> Sequence[Input]:
        assets = [
            Option(USUAL, "The skill's usual characteristic"),
            Option("none", "None"),
            *(offer.option for offer in CHARACTERISTICS),
            *(Option(row.id, row.name, group="Skills") for row in book[SKILLS]),
        ]
        second = Pick("asset", "Second asset", assets, help="A skill adds its level; a characteristic, a fifth of it.")
        return [difficulty_input(book), second, PACE, MODIFIER, INCREMENT, UNIT, ENCOUNTER]

    def forecast(self, situation: Situation[UnderworldSheet]) -> Forecast:
        return _task(situation).forecast()

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        require_conscious(situation)
        task = _task(situation)
        result = yield from attempt(situation, task)
        if situation.values.number(INCREMENT.name):
            yield from _time_taken(situation, task)
        return Outcome(f"tries {task.title}", result.verdict, result.tone)


def _task(situation: Situation[UnderworldSheet]) -> Task:
    values, subject, skill = situation.values, situation.subject, _skill(situation)
    task = Task.using(situation, subject, values.text("difficulty"))
    second = skill.characteristic if skill and values.text("asset") == USUAL else values.text("asset")
    if second != subject:
        task = task.helped_by(second)
    pace, encounter = values.text(PACE.name), values.text(ENCOUNTER.name)
    task = task.shifted(PACES[pace][0], pace).modified(values.number(MODIFIER.name), "circumstances")
    if encounter == "yes" or (encounter == USUAL and skill and skill.encounter):
        return among_locals(situation, task)
    return task


def _skill(situation: Situation[UnderworldSheet]) -> Skill | None:
    if situation.subject in CHARACTERISTIC_IDS:
        return None
    return find(situation.actor.sheet.skills, situation.subject) or Skill.from_row(
        skill_row(situation.book, situation.subject)
    )


def _time_taken(situation: Situation[UnderworldSheet], task: Task) -> Procedure[None]:
    values = situation.values
    increment, unit = values.number(INCREMENT.name), values.text(UNIT.name)
    working = f"Increments of {counted(increment, unit)}, at least one"
    rolled = yield from Roll("time", "Time taken", plus("3d6", -task.bonus), working=working)
    taken = max(1, rolled.total) * increment * PACES[values.text(PACE.name)][1]
    yield from Tell(f"It takes {float(taken):,.10g} {unit}{'' if taken == 1 else 's'}.")
