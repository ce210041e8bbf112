"""First Aid, Medical Treatment and Surgery, and the GM's own ways to hurt."""

from collections.abc import Sequence

from rules.clock import DAY
from rules.games.underground.data import HAZARDS
from rules.games.underground.mechanics import conditions, units, wounds
from rules.games.underground.mechanics.rolls import AimedChallenge, Challenge, Side, difficulty, outcome, resolve
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import ability, wound_row
from rules.games.underground.mechanics.turns import CHALLENGE, take_action
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import Damage, Wound
from rules.inputs import Input, Number, Option, Pick
from rules.moves import Aim, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook

FIRST_AID, TREATMENT, SURGERY = "first-aid", "medical-treatment", "surgery"


class Treat(AimedChallenge):
    slug = "treat"
    title = "Treat"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        skills = {each: ability(book, sheet, f"medicine.{each}") for each in (FIRST_AID, TREATMENT, SURGERY)}
        return [Offer(subject, skill.name, "Care") for subject, skill in skills.items() if skill]

    def aim(self, book: Rulebook, sheet: Veteran, subject: str) -> Aim:
        return Aim(label="Patient", friendly=True, includes_actor=subject != SURGERY)

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        scene, patient, challenge = Scene(situation), self._patient(situation), self._challenge(situation)
        take_action(situation, CHALLENGE)
        grade = yield from resolve(scene, challenge)
        with scene.change(patient, challenge.results[1] if grade else "First Aid tried") as sheet:
            sheet.first_aided |= situation.subject == FIRST_AID
            if grade:
                self._mend(scene, sheet)
        return outcome(f"gives {patient.name} {challenge.acting.ability.name}", challenge, grade)

    def _mend(self, scene: Scene, sheet: Veteran) -> None:
        subject = scene.situation.subject
        if subject == SURGERY:
            sheet.operated = True
        elif subject == TREATMENT:
            conditions.impose(scene.book, sheet, "treated", scene.now, DAY)
            sheet.stabilised |= sheet.wound is Wound.IN
        elif sheet.wound is Wound.IN:
            sheet.stabilised = True
        else:
            sheet.wounds -= 1

    def _patient(self, situation: Situation[Veteran]) -> Person:
        return situation.actor if situation.targets[0].id == situation.actor.id else situation.targets[0]

    def _challenge(self, situation: Situation[Veteran]) -> Challenge:
        book, subject, patient = situation.book, situation.subject, self._patient(situation)
        sheet, row = patient.sheet, wound_row(book, patient.sheet)
        if not (skill := ability(book, situation.actor.sheet, f"medicine.{subject}")):
            raise Refusal("That takes training in Medicine.")
        if not row or sheet.wound is Wound.KL:
            raise Refusal(f"{patient.name} has no wound that can be treated.", field="target")
        against, result = row.healing, "Healing is easier for a day"
        if subject == SURGERY:
            situation.require(sheet.wound is Wound.IN and not sheet.operated, f"{patient.name} needs no Surgery.")
            against, result = book.figure("operation"), "Can begin to heal"
        elif subject == FIRST_AID:
            situation.require(not sheet.first_aided, f"{patient.name} has had First Aid for these wounds.")
            result = "Stabilised" if sheet.wound is Wound.IN else "Heals one step"
        situation.require(situation.turn is None, "That must wait until the fight is over.")
        return Challenge(
            "treat", Side(skill, situation.actor), difficulty(against), results=("No help", result), about=patient.id
        )


class Hurt(Move[Veteran]):
    slug = "damage"
    title = "Wound or stun"
    use = Use.GM
    fixed_inputs = (Pick("damage", "Damage", [Option(each, wounds.WORDS[each]) for each in Damage], default=Damage.LW),)

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        damage = Damage(situation.values.text("damage"))
        yield from wounds.suffer(Scene(situation), situation.actor, damage)
        return Outcome("is hurt", wounds.WORDS[damage], Tone.BAD)


class Hazard(Move[Veteran]):
    slug = "hazard"
    title = "Fall, fire or other hazard"
    use = Use.GM

    def inputs(self, book: Rulebook, sheet: Veteran, subject: str) -> Sequence[Input]:
        return [
            Pick("hazard", "Hazard", [Option(row.id, row.name) for row in book[HAZARDS]]),
            Number("feet", "Feet fallen", low=1, high=100_000, default=20, help="For a fall."),
            Number("penetration", "Penetration", high=99, default=10, help="For anything else. Fire has 10 to 20."),
        ]

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        book, values = situation.book, situation.values
        row = book[HAZARDS][values.text("hazard")]
        fallen = 2 * units.feet_in_units(book, values.number("feet"))
        blow = wounds.Blow(fallen if row.id == "fall" else values.number("penetration"), row.damage, row.harm)
        result = yield from wounds.land(Scene(situation), blow, None, situation.actor)
        return Outcome(
            f"faces a hazard: {row.name.lower()}", result, Tone.GOOD if result == wounds.UNHARMED else Tone.BAD
        )
