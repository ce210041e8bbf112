"""Using an enhancement from the sheet."""

from collections.abc import Sequence

from rules.games.underground.mechanics.conditions import lift, state
from rules.games.underground.mechanics.scene import Scene
from rules.games.underground.mechanics.turns import require_conscious, take_action
from rules.games.underground.moves.attack_powers import Attack, Blast, Bomb, Poison
from rules.games.underground.moves.powers import Contest, Discreet, Lasting, Passive, Sense, Surge, Sustained
from rules.games.underground.sheet import Enhancement, Veteran
from rules.games.underground.vocabulary import Variant, Works
from rules.inputs import Input
from rules.moves import Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure
from rules.refusal import Refusal
from rules.rulebook import Rulebook

WAYS: dict[Works, type[Passive]] = {
    Works.PASSIVE: Passive,
    Works.SENSE: Sense,
    Works.CONTEST: Contest,
    Works.ATTACK: Attack,
    Works.BLAST: Blast,
    Works.BOMB: Bomb,
    Works.POISON: Poison,
    Works.LASTING: Lasting,
    Works.SUSTAINED: Sustained,
    Works.SURGE: Surge,
}


def way_of(sheet: Veteran, entry_id: str) -> Passive:
    for each in sheet.enhancements:
        if each.id == entry_id:
            discreet = each.kind == "chitin-blubber" and each.variant is Variant.BONUS
            return (Discreet if discreet else WAYS[each.power.works])(each)
    raise Refusal("That enhancement is no longer on the sheet.")


class UseEnhancement(Move[Veteran]):
    """Uses an enhancement that takes an action."""

    slug = "enhancement"
    title = "Use"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        usable = [each for each in sheet.enhancements if move_for(each) == self.slug]
        return [Offer(each.id, each.name, "Enhancements", self._detail(each)) for each in usable]

    def inputs(self, book: Rulebook, sheet: Veteran, subject: str) -> Sequence[Input]:
        return way_of(sheet, subject).inputs(sheet)

    def aim(self, book: Rulebook, sheet: Veteran, subject: str) -> Aim | None:
        return way_of(sheet, subject).aim(book)

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        return way_of(situation.actor.sheet, situation.subject).forecast(situation)

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        scene, sheet = Scene(situation), situation.actor.sheet
        way = way_of(sheet, situation.subject)
        if way.action:
            take_action(situation, way.action)
        else:
            require_conscious(situation)
        if needs := way.power.needs:
            equipped = any(item.quantity and item.row.get("id", item.id) == needs for item in sheet.gear)
            situation.require(equipped, f"{way.it.name} needs a {needs.replace('-', ' ')}.")
        result = yield from way.play(scene)
        yield from way.strain(scene)
        return result

    def _detail(self, each: Enhancement) -> str:
        return f"{each.units} Units" + ("" if each.power.continuous else f", {each.stress} Stress")


class UseFreely(UseEnhancement):
    """Uses a sense, or an enhancement that is always at work. It takes no action."""

    slug = "sense"
    use = Use.FREE


class Unblock(Move[Veteran]):
    """A limited Sense Block must be let go before its user does anything but defend."""

    slug = "unblock"
    title = "End Sense Block"
    use = Use.FREE
    fixed_aim = Aim(label="Whose senses")

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        return [Offer("", self.title)] if state(sheet, "blocking") else []

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        actor, target = situation.actor, situation.targets[0]
        if not state(actor.sheet, "blocking"):
            raise Refusal("There is no Sense Block to end.")
        situation.require(state(target.sheet, "senseless"), f"{target.name}’s senses are not blocked.")
        with situation.effect(actor, "Free to act") as sheet:
            lift(sheet, "blocking")
        with situation.effect(target, "Senses return") as sheet:
            lift(sheet, "senseless")
        yield from ()
        return Outcome(f"ends the Sense Block on {target.name}")


def move_for(enhancement: Enhancement) -> str:
    power = enhancement.power
    return "" if power.boosts else UseEnhancement.slug if WAYS[power.works](enhancement).action else UseFreely.slug
