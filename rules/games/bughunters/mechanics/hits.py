"""From a hit to an injury: damage, Exposure, armour, and what lingers."""

from dataclasses import dataclass, field

from rules.games.bughunters.data import CONDITIONS
from rules.games.bughunters.mechanics.equipment import Threat, protection, worn
from rules.games.bughunters.mechanics.rolls import Attempt, roll_under
from rules.games.bughunters.mechanics.wounds import afflictions, inflict, is_dead
from rules.games.bughunters.rows import Harm, Weapon
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.vocabulary import Trait
from rules.moves import Actor, Situation
from rules.procedures import Procedure, Roll, Tell
from rules.rulebook import Rulebook
from rules.sheets import Derived

PUNCTURED = "suit-punctured"


@dataclass
class Injury:
    """All that one move does to one character, after armour."""

    physical: int = 0
    mental: int = 0
    spiritual: int = 0
    stun: int = 0
    conditions: list[str] = field(default_factory=list)

    def label(self, book: Rulebook) -> str:
        amounts = {"damage": self.physical, "Mental": self.mental, "Spiritual": self.spiritual, "stun": self.stun}
        parts = [f"{amount:,} {kind}" for kind, amount in amounts.items() if amount]
        return ", ".join([*parts, *(book[CONDITIONS][each].name.lower() for each in self.conditions)])

    def breach(self, sheet: Trooper) -> None:
        """Punctures a sealed suit, once damage has gone through the armour."""
        if any(armour.punctures for armour in worn(sheet)) and not sheet.has(PUNCTURED):
            self.conditions.append(PUNCTURED)

    def deal(self, situation: Situation[Trooper], victim: Actor[Trooper], *, held: bool) -> None:
        with situation.effect(victim, self.label(situation.book), held=held) as sheet:
            sheet.physical.damage += self.physical
            sheet.mental.damage += self.mental
            sheet.spiritual.damage += self.spiritual
            sheet.stun += self.stun
            for condition in self.conditions:
                inflict(sheet, situation.book[CONDITIONS][condition], situation.now)


def roll_damage(key: str, title: str, dice: str) -> Procedure[Derived]:
    total = max(0, (yield from Roll(key, title, dice)).total) if dice else 0
    return Derived(total, (str(total),))


def expose(key: str, title: str, damage: Derived, sides: int) -> Procedure[Derived]:
    if sides < 2:
        return damage
    exposure = (yield from Roll(key, title, f"1d{sides}")).total
    return damage.then(f"× {exposure} Exposure", damage.value * exposure)


def past_armour(victim: Actor[Trooper], damage: Derived, threat: Threat, *, piercing: bool = False) -> Procedure[int]:
    if stopped := protection(victim.sheet, threat):
        step = "(armour ignored)" if piercing else f"− {stopped} armour"
        damage = damage.then(step, damage.value if piercing else max(0, damage.value - stopped))
    if len(damage.working) > 1:
        yield Tell(f"{victim.name}: {damage.breakdown} = {damage.value:,}", about=victim.id)
    return damage.value


def wound(victim: Actor[Trooper], damage: Derived, threat: Threat, *, piercing: bool = False) -> Procedure[Injury]:
    injury = Injury(physical=(yield from past_armour(victim, damage, threat, piercing=piercing)))
    if injury.physical:
        injury.breach(victim.sheet)
    return injury


def land_hit(book: Rulebook, key: str, weapon: Weapon, victim: Actor[Trooper], burst: int = 1) -> Procedure[Injury]:
    title = "Penetration" if weapon.harm is Harm.DRUG else "Damage"
    damage = yield from roll_damage(f"{key}.damage", title, weapon.damage)
    damage = yield from expose(f"{key}.exposure", "Exposure", damage, weapon.exposure)
    if burst > 1:
        damage = damage.then(f"× {burst} Burst", damage.value * burst)
    injury = yield from wound(victim, damage, Threat.of(weapon), piercing=weapon.piercing)
    if weapon.harm is Harm.STUN:
        injury = Injury(stun=injury.physical)
    elif weapon.harm is Harm.DRUG and injury.physical:
        injury = Injury(conditions=[(yield from _resist_drug(book, key, victim)), *injury.conditions])
    if weapon.inflicts:
        injury.conditions.append(weapon.inflicts)
    return injury


def _resist_drug(book: Rulebook, key: str, victim: Actor[Trooper]) -> Procedure[str]:
    chance = Attempt(Trait.PHYSICAL).chance(book, victim.sheet)
    result = yield from roll_under(book, f"{key}.resist", f"{victim.name} resists the drug", chance, victim.id)
    return "drowsy" if result.passed else "tranquillised"


def keep_burning(situation: Situation[Trooper]) -> Procedure[None]:
    """Each kind of lingering damage strikes once a turn, however many times it was inflicted."""
    book, actor = situation.book, situation.actor
    for row in afflictions(book, actor.sheet):
        if row.damage and not is_dead(book, actor.sheet):
            damage = yield from roll_damage(f"{row.id}.damage", row.name, row.damage)
            damage = yield from expose(f"{row.id}.exposure", "Exposure", damage, row.exposure)
            (yield from wound(actor, damage, Threat.RANGED)).deal(situation, actor, held=False)
