"""What is done about Stress: medication, therapy and fighting an episode."""

from collections.abc import Sequence
from fractions import Fraction

from rules.clock import HOUR, counted
from rules.games.underground.data import THERAPY
from rules.games.underground.mechanics import conditions, medication, stress, units
from rules.games.underground.mechanics.rolls import AimedChallenge, Challenge, Side, difficulty, outcome, resolve
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import ability, psychosis, showing
from rules.games.underground.mechanics.turns import CHALLENGE, take_action
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import TURN, Attribute, Grade, Therapy
from rules.games.underground.vocabulary.quantities import Measure, Quantity
from rules.inputs import Number, Text
from rules.moves import Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook

THERAPIST = "psychology.therapy"


class Medicate(Move[Veteran]):
    slug = "medicate"
    title = "Take medication"
    use = Use.FREE

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        left = ", ".join(f"{each.name}, {counted(each.quantity, 'dose')}" for each in medication.due(book, sheet))
        return [Offer("", self.title, detail=left)] if left else []

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        scene, actor = Scene(situation), situation.actor
        if not (supplies := medication.due(scene.book, actor.sheet)):
            raise Refusal("No dose is due, or there is none left to take.")
        for supply in supplies:
            with scene.change(actor, f"1 dose of {supply.name}") as sheet:
                medication.swallow(sheet, supply, scene.now)
        if medication.is_secret(scene.book):
            yield from medication.bonus(scene, actor)
        return Outcome("takes the day’s medication")


class HoldOn(Move[Veteran]):
    """Spends Karma afterwards, on a WILL Challenge that was secret or was rolled while time passed."""

    slug = "hold-on"
    title = "Spend Karma to hold on"
    use = Use.FREE

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        return [Offer("", self.title)] if sheet.karma and conditions.state(sheet, "slipping") else []

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        if not self.offers(situation.book, situation.actor.sheet):
            raise Refusal("It is too late for Karma to stop that.")
        with situation.effect(situation.actor, "1 Karma spent") as sheet:
            sheet.karma -= 1
            conditions.lift(sheet, "episode", "insane", "slipping")
        yield from ()
        return Outcome("holds on", "The psychosis does not show", Tone.GOOD)


class Resist(Move[Veteran]):
    slug = "resist"
    title = "Fight the psychosis"
    use = Use.FREE

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        row = showing(book, sheet)
        return [Offer("", self.title, detail=row.resisting)] if row and row.resist is not None else []

    def forecast(self, situation: Situation[Veteran]) -> Forecast:
        return self._challenge(situation).forecast(situation.book)

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        challenge = self._challenge(situation)
        return outcome(challenge.title, challenge, (yield from resolve(Scene(situation), challenge)))

    def _challenge(self, situation: Situation[Veteran]) -> Challenge:
        row = showing(situation.book, situation.actor.sheet)
        if not row or row.resist is None:
            raise Refusal("There is no episode that WILL can fight.")
        will = Side.of(situation.book, situation.actor, Attribute.WILL)
        return Challenge("resist", will, difficulty(row.resist), title=f"tries {row.resisting or 'to resist'}")


class Counsel(AimedChallenge):
    """Shortens or ends an episode. Outside one, it eases the next Stress recovery."""

    slug = "therapy"
    title = "Give therapy"
    use = Use.ACTION
    fixed_aim = Aim(label="Patient", friendly=True)

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        return [Offer("", self.title, "Care")] if ability(book, sheet, THERAPIST) else []

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        scene, patient, challenge = Scene(situation), situation.targets[0], self._challenge(situation)
        take_action(situation, CHALLENGE)
        grade = yield from resolve(scene, challenge)
        if showing(scene.book, patient.sheet):
            self._treat_episode(scene, patient, grade)
        elif grade:
            with scene.change(patient, "In therapy") as sheet:
                conditions.impose(scene.book, sheet, "attended", scene.now, scene.book.figure("recovery-hours") * HOUR)
        return outcome(f"counsels {patient.name}", challenge, grade)

    def _challenge(self, situation: Situation[Veteran]) -> Challenge:
        book, patient = situation.book, situation.targets[0]
        if not (skill := ability(book, situation.actor.sheet, THERAPIST)):
            raise Refusal("That takes the Therapy specialty of Psychology.")
        therapist, row = Side(skill, situation.actor), showing(book, patient.sheet)
        if not row or not (episode := conditions.state(patient.sheet, "episode")):
            results = ("No help", "The next Stress recovery is easier")
            return Challenge(
                "therapy", therapist, Side.rated("Stress", patient.sheet.stress), results=results, about=patient.id
            )
        situation.require(not conditions.state(patient.sheet, "insane"), "Permanent insanity takes years to treat.")
        situation.require(not conditions.state(patient.sheet, "counselled"), "Therapy has been tried on this episode.")
        against = row.therapy_difficulty
        if row.base is None:
            against = stress.rage_difficulty(book, episode, situation.now + TURN)
        if row.therapy is Therapy.ENDS or episode.until is None:
            return Challenge("therapy", therapist, difficulty(against), results=("No help", "The episode ends"))
        saved = [book[THERAPY][grade.id].value for grade in Grade]
        shorter = [f"Shorter by {counted(each, 'Unit')}" if each else "No help" for each in saved]
        return Challenge("therapy", therapist, difficulty(against), results=shorter)

    def _treat_episode(self, scene: Scene, patient: Person, grade: Grade) -> None:
        book, row, episode = scene.book, showing(scene.book, patient.sheet), conditions.state(patient.sheet, "episode")
        assert row
        assert episode
        until = episode.until
        if grade and row.therapy is Therapy.SHORTENS and until is not None:
            start = scene.now if (began := conditions.began(episode)) is None else began
            length = units.in_units(book, Quantity(Measure.TIME, Fraction(max(until - start, 1))))
            until = start + units.seconds(book, length - book[THERAPY][grade.id].value)
        if grade and (row.therapy is Therapy.ENDS or until is None or until <= scene.now):
            stress.come_round(scene, patient)
        elif until is not None:
            with scene.change(patient, "Counselled") as sheet:
                episode.until = until
                conditions.impose(book, sheet, "counselled", scene.now, until - scene.now)


class AddStress(Move[Veteran]):
    slug = "stress"
    title = "Add Stress"
    use = Use.GM
    fixed_inputs = (Number("amount", "Stress", low=1, high=99, default=1), Text("cause", "From", default="a flashback"))

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        if not psychosis(situation.book, situation.actor.sheet):
            return Outcome("has no enhancements, and so gains no Stress")
        cause = situation.values.text("cause").strip() or "the strain"
        yield from stress.gain(Scene(situation), situation.actor, situation.values.number("amount"), cause)
        return Outcome("feels the strain")
