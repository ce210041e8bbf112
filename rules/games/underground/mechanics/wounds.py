"""Penetration, and what a stun, a knock-out or a wound then does."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.underground.data import ARMOUR
from rules.games.underground.mechanics import stress, units
from rules.games.underground.mechanics.rolls import Challenge, Side, difficulty, resolve
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import Ability, Modifier, adjusted, attribute, flat, psychosis
from rules.games.underground.mechanics.turns import is_out
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import TURN, Attribute, Damage, Harm, Wound
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived

STUNNED_FOR = 2 * TURN
UNHARMED = "No damage"
WORDS = {
    Damage.ST: "Stun (ST)",
    Damage.KO: "Knock-out (KO)",
    Damage.LW: "Light wound (LW)",
    Damage.MW: "Medium wound (MW)",
    Damage.HW: "Heavy wound (HW)",
    Damage.IN: "Incapacitated (IN)",
    Damage.KL: "Killed (KL)",
}
IMMUNITIES = {
    "cold-immunity": (Harm.COLD,),
    "heat-immunity": (Harm.HEAT,),
    "sealed-systems": (Harm.RADIATION, Harm.POISON, Harm.GAS),
}
OPPOSITES = {"cold-immunity": Harm.HEAT, "heat-immunity": Harm.COLD}
ARMOURED_AGAINST = (Harm.IMPACT, Harm.HEAT, Harm.COLD, Harm.ELECTRICITY)


def armour(sheet: Veteran, harm: Harm) -> int:
    """The best piece that stacks, and the best that does not."""
    if harm not in ARMOURED_AGAINST or sheet.enhancement("gills"):
        return 0
    worn = [
        row for item, row in sheet.carried(ARMOUR) if item.equipped and (row.insulated or harm is not Harm.ELECTRICITY)
    ]
    return sum(max((row.protects for row in worn if row.stacks is stacks), default=0) for stacks in (True, False))


def resistance(book: Rulebook, sheet: Veteran, harm: Harm) -> Derived:
    if harm is Harm.MIND:
        return attribute(book, sheet, Attribute.WILL)
    changes = [("armour", armour(sheet, harm))]
    if harm in ARMOURED_AGAINST and harm is not Harm.ELECTRICITY:
        changes.append(("hide", sheet.hide))
    if harm not in (Harm.POISON, Harm.GAS):
        changes.append(("Chitin/Blubber", sheet.units_of("chitin-blubber")))
    for each in sheet.enhancements:
        if harm in IMMUNITIES.get(each.kind, ()):
            changes.append((each.name, each.units))
        if each.limited and harm is OPPOSITES.get(each.kind, each.weakness):
            changes.append((f"limited {each.name}", -each.units))
    return adjusted(flat("RES", attribute(book, sheet, Attribute.RES).value), changes)


@dataclass(frozen=True)
class Blow:
    penetration: int
    damage: Sequence[Damage]
    harm: Harm = Harm.IMPACT
    modifiers: Sequence[Modifier] = ()

    def challenge(self, book: Rulebook, source: Person | None, victim: Person) -> Challenge:
        resisting = Side(Ability("RES", resistance(book, victim.sheet, self.harm)), victim)
        results = (UNHARMED, *(WORDS[each] for each in self.damage))
        acting = Side.rated("Penetration", self.penetration, source)
        return Challenge("penetration", acting, resisting, self.modifiers, results=results)


def land(scene: Scene, blow: Blow, source: Person | None, victim: Person) -> Procedure[str]:
    """Returns what it did, in words."""
    challenge = blow.challenge(scene.book, source, victim)
    if grade := (yield from resolve(scene, challenge)):
        yield from suffer(scene, victim, blow.damage[grade - 1])
    for each in victim.sheet.enhancements:
        if blow.harm in IMMUNITIES.get(each.kind, ()) and not each.power.continuous:
            yield from stress.gain(scene, victim, each.stress, each.name)
    return challenge.results[grade]


def suffer(scene: Scene, victim: Person, damage: Damage) -> Procedure[None]:
    if damage is Damage.ST:
        yield from _stun(scene, victim)
    elif damage is Damage.KO:
        yield from _knock_out(scene, victim)
    else:
        yield from _wound(scene, victim, Wound[damage.name])


def _wound(scene: Scene, victim: Person, wound: Wound) -> Procedure[None]:
    stressed = psychosis(scene.book, victim.sheet) is not None and wound is not Wound.KL
    named = WORDS[Damage[wound.name]]
    with scene.harm(victim, f"{named} and 1 Stress" if stressed else named) as sheet:
        sheet.wounds = max(min(sheet.wounds + wound, int(Wound.KL)), sheet.wounds)
        sheet.stress += stressed
        sheet.first_aided = sheet.stabilised = sheet.operated = False
    if sheet.wound is not wound:
        yield from Tell(f"That takes {victim.name} to {sheet.wound.name}.", Tone.BAD, about=victim.id)
    if wound >= Wound.MW and sheet.is_limited_in("acid"):
        yield from Tell(f"Acid sprays from {victim.name}’s wound: use Acid on everyone within 20 ft.", Tone.BAD)
    yield from _stun(scene, victim)
    if stressed:
        yield from stress.face_tolerance(scene, victim)


def _stun(scene: Scene, victim: Person) -> Procedure[None]:
    if not (yield from _shakes_off(scene, victim, "stun", "Stunned")):
        # A stun costs two whole Turns, so it lasts one more for someone who has already acted.
        used = victim.has_gone or (victim is scene.actor and scene.situation.turn is not None)
        scene.impose(victim, "stunned", STUNNED_FOR + TURN * used)


def _knock_out(scene: Scene, victim: Person) -> Procedure[None]:
    if not (yield from _shakes_off(scene, victim, "knock-out", "Knocked out")):
        length = scene.book.figure("knock-out-time") - attribute(scene.book, victim.sheet, Attribute.RES).value
        scene.impose(victim, "knocked-out", units.seconds(scene.book, length))


def _shakes_off(scene: Scene, victim: Person, what: str, failure: str) -> Procedure[bool]:
    if is_out(victim.sheet):
        return True
    sides = Side.of(scene.book, victim, Attribute.RES), difficulty(scene.book.figure(what))
    title = f"{victim.name}’s RES against the {what}"
    return bool((yield from resolve(scene, Challenge(what, *sides, results=(failure, "Shakes it off"), title=title))))
