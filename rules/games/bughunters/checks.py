"""A check of any area or TRAIT."""

from collections.abc import Sequence

from rules.games.bughunters.areas import HIGH_G
from rules.games.bughunters.chances import HALF, Attempt, Gravity, ability, circumstances, roll_under
from rules.games.bughunters.data import AREAS
from rules.games.bughunters.gravity import COLLAPSE, bear_gravity, foresee, suffer_strain
from rules.games.bughunters.languages import practise
from rules.games.bughunters.sheet import Trait, Trooper
from rules.games.bughunters.wounds import require_conscious
from rules.inputs import Input
from rules.moves import Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure
from rules.rulebook import Rulebook

TRAITS = [Offer(trait.value, trait.label, "TRAITS") for trait in Trait]
HALF_TRAITS = [Offer(HALF + trait, f"Half {trait.label}", "TRAITS") for trait in Trait]


class Check(Move[Trooper]):
    slug = "check"
    title = "Check"
    use = Use.CHECK

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        areas = sorted(sheet.areas, key=lambda area: (area.trait, area.name))
        return [*(Offer(area.id, area.name, area.trait.label) for area in areas), *TRAITS, *HALF_TRAITS]

    def subjects(self, book: Rulebook) -> Sequence[Offer]:
        return [*(Offer(row.id, row.name, row.trait.label) for row in book[AREAS]), *TRAITS, *HALF_TRAITS]

    def inputs(self, book: Rulebook, sheet: Trooper, subject: str) -> Sequence[Input]:
        return circumstances(book)

    def forecast(self, situation: Situation[Trooper]) -> Forecast:
        return foresee(situation, Attempt.entered(situation.subject, situation.values))

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        book, sheet = situation.book, situation.actor.sheet
        attempt = Attempt.entered(situation.subject, situation.values)
        name = ability(book, sheet, attempt.subject).name
        require_conscious(situation)
        if not (yield from bear_gravity(situation, attempt)):
            return COLLAPSE
        result = yield from roll_under(book, "check", name, attempt.chance(book, sheet))
        if attempt.subject == HIGH_G and attempt.gravity is Gravity.HIGH and not result.passed:
            yield from suffer_strain(situation)
        practise(situation, attempt.subject)
        return Outcome(f"checks {name}", result.label, result.tone)
