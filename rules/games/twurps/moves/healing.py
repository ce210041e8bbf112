"""Treating wounds, and the GM's own harm and healing."""

from collections.abc import Sequence

from rules import dice
from rules.clock import DAY
from rules.games.twurps.data import DIFFICULTIES, REMEDIES
from rules.games.twurps.mechanics.hits import resisted, roll_location, wound
from rules.games.twurps.mechanics.rolls import foresee, roll_under
from rules.games.twurps.mechanics.skills import hindered, skill_score
from rules.games.twurps.mechanics.wounds import MOST_DAMAGE, severity, take_round, worst_survivable, wounds
from rules.games.twurps.moves.checks import MODIFIER, adjusted, adjustment_input
from rules.games.twurps.rows.core import Severity
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Location
from rules.inputs import Flag, Input, Number, Option, Pick, Text
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Roll, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Derived

ANYWHERE = "anywhere"
LOCATIONS = [Option(location.value, location.label) for location in Location]


class Treat(Move[Person]):
    slug = "treat"
    title = "Treat wounds"
    use = Use.ACTION
    fixed_aim = Aim(label="Patient", friendly=True, includes_actor=True)

    def offers(self, book: Rulebook, sheet: Person) -> Sequence[Offer]:
        known = [row for row in book[REMEDIES] if skill_score(book, sheet, row.skill).value]
        return [Offer(row.id, row.name, self.title, f"heals {row.heals}") for row in known]

    def inputs(self, book: Rulebook, sheet: Person, subject: str) -> Sequence[Input]:
        return [adjustment_input(book, DIFFICULTIES, "difficulty"), MODIFIER]

    def forecast(self, situation: Situation[Person]) -> Forecast:
        return foresee(self._chance(situation))

    def _chance(self, situation: Situation[Person]) -> Derived:
        book, sheet = situation.book, situation.actor.sheet
        skill = skill_score(book, sheet, book[REMEDIES][situation.subject].skill)
        return adjusted(book, DIFFICULTIES, "difficulty", situation.values, hindered(book, sheet, skill))

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        book, patient = situation.book, situation.targets[0]
        remedy, dying = book[REMEDIES][situation.subject], self._examine(situation, patient)
        take_round(situation)
        attempt = yield from roll_under(book, "treatment", remedy.name, self._chance(situation))
        healed = 0
        if attempt.passed:
            healed = max((yield from Roll("healing", "Healing", remedy.heals)).total, 0) * (1 + attempt.critical)
        worst = wounds(book, patient.sheet)[0]
        with situation.effect(patient, f"{worst.location.label} treated") as sheet:
            sheet.wounds[worst.location] = max(worst.damage - healed, 0)
            sheet.treated_until = situation.now + DAY
            if attempt.passed:
                _stabilise(book, sheet)
        verdict = "Out of danger" if dying and attempt.passed else attempt.label
        return Outcome(f"treats {patient.name}", verdict, attempt.tone)

    def _examine(self, situation: Situation[Person], patient: Actor[Person]) -> bool:
        """Whether the patient is dying, when a healer may try again and again."""
        state, until = severity(situation.book, patient.sheet), patient.sheet.treated_until
        if not wounds(situation.book, patient.sheet):
            raise Refusal(f"{patient.name} has no wounds.")
        situation.require(state is not Severity.DEAD, f"{patient.name} is past help.")
        due = state is Severity.DYING or until is None or until <= situation.now
        situation.require(due, f"{patient.name} has been treated within the last day.")
        return state is Severity.DYING


def _stabilise(book: Rulebook, sheet: Person) -> None:
    for each in wounds(book, sheet):
        if each.level.leaves is Severity.DYING:
            sheet.wounds[each.location] = min(each.damage, worst_survivable(book).high)


class Damage(Move[Person]):
    slug = "damage"
    title = "Damage"
    use = Use.GM
    fixed_inputs = (
        Text("amount", "Damage", default="1d6", required=True, help="A number or dice."),
        Pick("location", "Location", [Option(ANYWHERE, "Roll for it"), *LOCATIONS], default=ANYWHERE),
        Flag("resisted", "Armour and Constitution count", default=True),
    )

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        book, values, actor = situation.book, situation.values, situation.actor
        amount = yield from _amount(values.text("amount").strip())
        where = values.text("location")
        location = (yield from roll_location(book, "harm")) if where == ANYWHERE else Location(where)
        damage = Derived(amount, (str(amount),))
        if values.flag("resisted"):
            damage = resisted(book, actor.sheet, location, damage)
        return Outcome("is hit", (yield from wound(situation, "harm", actor, location, damage)), Tone.BAD)


def _amount(typed: str) -> Procedure[int]:
    if typed.isdecimal() and len(typed) <= len(str(MOST_DAMAGE)):
        return int(typed)
    try:
        dice.validate(typed)
    except dice.DiceError as error:
        raise Refusal(error.message, field="amount") from error
    return (yield from Roll("amount", "Damage", typed)).total


class Heal(Move[Person]):
    slug = "heal"
    title = "Heal"
    use = Use.GM
    fixed_inputs = (
        Number("amount", "Points healed", low=1, high=MOST_DAMAGE, default=3),
        Pick("location", "Location", [Option(ANYWHERE, "Every wound"), *LOCATIONS], default=ANYWHERE),
    )

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        amount, where = situation.values.number("amount"), situation.values.text("location")
        with situation.effect(situation.actor, "Healed") as sheet:
            for location in Location if where == ANYWHERE else [Location(where)]:
                sheet.wounds[location] = max(sheet.wounds[location] - amount, 0)
        yield from ()
        return Outcome("is healed", tone=Tone.GOOD)
