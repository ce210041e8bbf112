"""Autofire sweeps an area for a whole turn, and tests the nerve of all who hear it."""

from collections.abc import Sequence

from rules.clock import counted
from rules.games.bughunters.mechanics.equipment import arm_named, arms
from rules.games.bughunters.mechanics.firing import MOST_TARGETS, Firing, ammunition_input, like_loads
from rules.games.bughunters.mechanics.gravity import COLLAPSE, bear_gravity, foresee
from rules.games.bughunters.mechanics.hits import Injury, land_hit
from rules.games.bughunters.mechanics.rolls import HALF, Attempt, circumstances, roll_under
from rules.games.bughunters.mechanics.skills import SPECIAL_SKILLS, fire_modes
from rules.games.bughunters.mechanics.wounds import WHOLE_TURN, is_out, require_conscious, take_time
from rules.games.bughunters.moves.attacks import evasion, foresee_shot, gives_away
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.vocabulary import FireMode, Trait
from rules.inputs import Input
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook

NERVE = Attempt(HALF + Trait.SPIRITUAL)
PRONE = "prone"
ENTER = "enter"


class Autofire(Move[Trooper]):
    slug = "autofire"
    title = "Autofire"
    use = Use.ACTION
    fixed_aim = Aim(least=0, most=MOST_TARGETS, label="In the area", distance="Yards away")

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        if FireMode.AUTOFIRE not in fire_modes(book, sheet):
            return []
        return [
            Offer(arm.id, f"Autofire: {arm.name}", "Attack", f"uses {arm.weapon.autofire:,} of {arm.rounds:,} rounds")
            for arm in arms(book, sheet)
            if arm.weapon.autofire
        ]

    def inputs(self, book: Rulebook, sheet: Trooper, subject: str) -> Sequence[Input]:
        arm = arm_named(book, sheet, subject)
        return [*ammunition_input(book, arm, like_loads(book, arm)), *circumstances(book)]

    def forecast(self, situation: Situation[Trooper]) -> Forecast:
        firing = Firing.of(situation)
        return foresee_shot(firing, _attempt(firing, situation.targets))

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        firing = Firing.of(situation)
        _require_autofire(firing)
        if not (yield from bear_gravity(situation, _attempt(firing, []))):
            return COLLAPSE
        firing.spend(firing.weapon.autofire)
        hits = dropped = 0
        for place, target in enumerate(situation.targets):
            hit, drops = yield from _sweep(firing, f"target.{place}", target)
            hits, dropped = hits + hit, dropped + drops
        verdict = f"{counted(hits, 'hit')}, {dropped} driven prone" if situation.targets else "The area is covered"
        return Outcome(f"opens Autofire with the {firing.name}", verdict, Tone.GOOD if hits or dropped else Tone.PLAIN)


def _require_autofire(firing: Firing) -> None:
    situation, actor = firing.situation, firing.situation.actor
    if not firing.weapon.autofire:
        raise Refusal(f"{firing.arm.name} has no Autofire.")
    trained = FireMode.AUTOFIRE in fire_modes(situation.book, actor.sheet)
    situation.require(trained, f"{actor.name} lacks Weapons, Special Skills (Autofire).")
    if situation.targets:
        firing.require_targets_in_range()
    firing.require_rounds(firing.weapon.autofire)
    take_time(situation, WHOLE_TURN, "Autofire")


def _attempt(firing: Firing, targets: Sequence[Actor[Trooper]]) -> Attempt:
    return Attempt.entered(SPECIAL_SKILLS, firing.situation.values, *evasion(firing.weapon, targets))


def _sweep(firing: Firing, key: str, target: Actor[Trooper]) -> Procedure[tuple[bool, bool]]:
    """Whether the target is hit, and whether it drops prone."""
    situation, book = firing.situation, firing.situation.book
    chance = _attempt(firing, [target]).chance(book, situation.actor.sheet)
    about = gives_away(firing.weapon, [target])
    hit = (yield from roll_under(book, key, f"To hit {target.name}", chance, about=about)).passed
    injury = (yield from land_hit(book, key, firing.weapon, target)) if hit else Injury()
    standing = not (target.sheet.has(PRONE) or is_out(book, target.sheet))
    drops = standing and not (yield from _keeps_nerve(book, f"{key}.nerve", target))
    if drops:
        injury.conditions += _driven_down(situation)
    injury.deal(situation, target, held=True)
    return hit, drops


def _keeps_nerve(book: Rulebook, key: str, hearer: Actor[Trooper]) -> Procedure[bool]:
    result = yield from roll_under(book, key, f"{hearer.name}: nerve", NERVE.chance(book, hearer.sheet), hearer.id)
    return result.passed


def _driven_down(situation: Situation[Trooper]) -> list[str]:
    # Outside a fight no turn ends, so nothing would lift being pinned.
    return [PRONE, "pinned"] if situation.turn else [PRONE]


class KeepNerve(Move[Trooper]):
    slug = "nerve"
    title = "Nerve check"
    use = Use.CHECK

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        return [offer for offer in self.subjects(book) if offer.subject == ENTER or not sheet.has(PRONE)]

    def subjects(self, book: Rulebook) -> Sequence[Offer]:
        return [
            Offer("stand", "Stay up under Autofire", "Nerve"),
            Offer(ENTER, "Enter an area under Autofire", "Nerve"),
        ]

    def forecast(self, situation: Situation[Trooper]) -> Forecast:
        return foresee(situation, NERVE)

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        require_conscious(situation)
        steady = yield from _keeps_nerve(situation.book, "nerve", situation.actor)
        tone = Tone.GOOD if steady else Tone.BAD
        if situation.subject == ENTER:
            return Outcome(
                "tries to enter the Autofire", "Goes in" if steady else "Holds back, but may do anything else", tone
            )
        if not steady:
            Injury(conditions=_driven_down(situation)).deal(situation, situation.actor, held=False)
        return Outcome("hears Autofire", "Stays up" if steady else "Drops prone", tone)
