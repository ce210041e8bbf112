from collections.abc import Sequence

from rules import dice
from rules.moves import Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Roll, Tone
from rules.rulebook import Rulebook

from .sheet import Knight

NEEDED = 8


def skill_roll(knight: Knight) -> Roll:
    return Roll("skill", "Skill", f"2d6+{knight.skill}", target=f"{NEEDED}+")


class Feat(Move[Knight]):
    slug = "check"
    title = "Feat"
    use = Use.CHECK

    def subjects(self, book: Rulebook) -> Sequence[Offer]:
        return [Offer("riding", "Riding")]

    def offers(self, book: Rulebook, sheet: Knight) -> Sequence[Offer]:
        return self.subjects(book)

    def forecast(self, situation: Situation[Knight]) -> Forecast:
        chance = dice.odds(skill_roll(situation.actor.sheet).dice).at_least(NEEDED)
        return Forecast(chance, f"{float(chance):.0%}")

    def play(self, situation: Situation[Knight]) -> Procedure[Outcome]:
        if (yield from skill_roll(situation.actor.sheet)).total < NEEDED:
            return Outcome("rides", "Stumbles", Tone.BAD)
        return Outcome("rides", "Well ridden", Tone.GOOD)


class Charge(Move[Knight]):
    slug = "charge"
    title = "Charge"
    use = Use.ACTION

    def aim(self, book: Rulebook, sheet: Knight, subject: str) -> Aim:
        return Aim()

    def play(self, situation: Situation[Knight]) -> Procedure[Outcome]:
        knight, foe = situation.actor.sheet, situation.targets[0]
        situation.require(knight.mounted, "Only a rider can charge.")  # The GM may overrule this.
        if (yield from skill_roll(knight)).total < NEEDED:
            return Outcome(f"charges {foe.name}", "Miss", Tone.BAD)
        with situation.effect(foe, "3 wounds", held=True) as sheet:
            sheet.wounds += 3
        return Outcome(f"charges {foe.name}", "Hit", Tone.GOOD)
