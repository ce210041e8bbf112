"""Strike Chance, and what a hit does."""

from rules.combat.arms import Arm
from rules.dice import plus
from rules.games.twurps.data import LOCATIONS, RANGES
from rules.games.twurps.mechanics import zero_g
from rules.games.twurps.mechanics.background import is_on
from rules.games.twurps.mechanics.equipment import protection, use_up, worn
from rules.games.twurps.mechanics.options import JOLTS
from rules.games.twurps.mechanics.rolls import Attempt
from rules.games.twurps.mechanics.skills import hindered, skill_score
from rules.games.twurps.mechanics.wounds import MOST_DAMAGE, is_able, wound_of
from rules.games.twurps.rows.background import HUMAN_AVERAGE, Weapon
from rules.games.twurps.rows.core import RangeBand
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Location
from rules.moves import Actor, Situation
from rules.procedures import Procedure, Roll, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived


def initiative(sheet: Person) -> Derived:
    stats = sheet.stats
    quickness = Derived(stats.coordination, (f"CoOrdination {stats.coordination}",))
    return quickness.plus(stats.intellect, "Intellect").plus(-sum(each.hindrance for each in worn(sheet)), "armour")


def strike_chance(book: Rulebook, sheet: Person, weapon: Weapon) -> Derived:
    skill = skill_score(book, sheet, weapon.skill)
    times, coordination = book.figure("strike"), sheet.stats.coordination
    return hindered(
        book, sheet, skill.then(f"+ {times} × CoOrdination {coordination}", skill.value + times * coordination)
    )


def stat_bonus(book: Rulebook, score: int) -> int:
    """Rounded towards nothing, so that scores near the average make no difference."""
    return int((score - HUMAN_AVERAGE) / book.figure("stat-step"))


def damage_dice(book: Rulebook, sheet: Person, weapon: Weapon) -> str:
    bonus = 0 if weapon.range else stat_bonus(book, sheet.stats.strength)
    return plus(weapon.damage, bonus)


def _bands(book: Rulebook) -> list[RangeBand]:
    return sorted(book[RANGES], key=lambda band: band.reach)


def in_reach(book: Rulebook, weapon: Weapon, distance: float | None) -> bool:
    return distance is None or distance <= max(weapon.range * _bands(book)[-1].reach, 1)


def at_range(book: Rulebook, weapon: Weapon, distance: float | None, chance: Derived) -> Derived:
    if not weapon.range or distance is None:
        return chance
    band = next((band for band in _bands(book) if distance <= weapon.range * band.reach), _bands(book)[-1])
    return chance.plus(band.modifier, band.name.lower())


def spend_shots(situation: Situation[Person], firer: Actor[Person], arm: Arm[Weapon], shots: int) -> None:
    if not (arm.item and arm.weapon.shots):
        return
    with situation.effect(firer, f"{shots} shot{'s' * (shots > 1)} fired"):
        if arm.weapon.expendable:
            use_up(arm.item, shots, arm.weapon.shots)
        else:
            arm.item.charges = max(arm.rounds - shots, 0)


def roll_location(book: Rulebook, key: str, who: str = "") -> Procedure[Location]:
    rolled = yield from Roll(f"{key}.location", "Location", book.dice_of(LOCATIONS), who=who)
    return Location(book[LOCATIONS].at(rolled.total).id)


def land_hit(
    situation: Situation[Person], key: str, striker: Actor[Person], target: Actor[Person], weapon: Weapon, hit: Attempt
) -> Procedure[str]:
    """Returns the result in words."""
    book = situation.book
    location = yield from roll_location(book, key, striker.id)
    rolled = yield from Roll(f"{key}.damage", "Damage", damage_dice(book, striker.sheet, weapon), who=striker.id)
    damage = Derived(rolled.total, (str(rolled.total),))
    damage = damage.plus(book[LOCATIONS][location].damage, location)
    damage = damage.plus(book.figure("critical-damage") * hit.critical, "critical")
    return (yield from wound(situation, key, target, location, resisted(book, target.sheet, location, damage)))


def resisted(book: Rulebook, sheet: Person, location: Location, damage: Derived) -> Derived:
    damage = damage.plus(-protection(sheet, location), "armour")
    return damage.plus(-stat_bonus(book, sheet.stats.constitution), "Constitution")


def wound(
    situation: Situation[Person], key: str, target: Actor[Person], location: Location, damage: Derived
) -> Procedure[str]:
    book, dealt = situation.book, max(0, min(damage.value, MOST_DAMAGE))
    if len(damage.working) > 1:
        yield Tell(f"{damage.breakdown} = {dealt} damage.", about=target.id)
    result = str(wound_of(book, location, dealt)) if dealt else f"No harm to the {location}"
    was_able = is_able(book, target.sheet)
    with situation.effect(target, result, held=True) as sheet:
        sheet.wounds[location] += dealt
    if was_able and not is_able(book, sheet):
        yield Tell(f"{target.name} goes down.", Tone.BAD)
    elif was_able and zero_g.is_weightless(book, sheet) and is_on(book, JOLTS) and not sheet.drift.tumbling:
        kept = (yield from zero_g.roll_control(book, target, f"{key}.control", f"{target.name}: control")).passed
        zero_g.set_control(situation, target, kept=kept, held=True)
    return result
