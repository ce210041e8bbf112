"""The price list as wares, and the weapons and armour among a character's gear."""

from collections.abc import Iterable, Iterator

from rules.combat.arms import Arm, arm_among, carried_arms
from rules.games.twurps.data import ARMOUR, PRICES, WEAPONS
from rules.games.twurps.mechanics.background import available
from rules.games.twurps.rows.background import Armour, PriceRow, Weapon
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Location
from rules.rulebook import Rulebook
from rules.sheets import Item, find
from rules.wares import Ware

FISTS = Weapon(id="bare-hands", name="Bare hands", skill="brawling", damage="1d3")


def weapon_item(weapon: Weapon, **facts: str) -> Item:
    return Item.from_row(WEAPONS, weapon, charges=weapon.shots or None, **facts)


def _kit_item(book: Rulebook, row_id: str, **facts: str) -> Item | None:
    if weapon := book[WEAPONS].get(row_id):
        return weapon_item(weapon, **facts)
    armour = book[ARMOUR].get(row_id)
    return Item.from_row(ARMOUR, armour, equipped=True, **facts) if armour else None


def _listed_item(book: Rulebook, row: PriceRow) -> Item:
    return _kit_item(book, row.counts_as, id=row.id, name=row.name) or Item.from_row(
        PRICES, row, charges=row.uses or None
    )


def issue(book: Rulebook, sheet: Person, row_ids: Iterable[str]) -> list[Item]:
    """Hands out gear for nothing, with ammunition for any weapon that names its own."""
    issued = []
    for row_id in row_ids:
        listed = book[PRICES].get(row_id)
        item = _listed_item(book, listed) if listed else _kit_item(book, row_id)
        if item and not find(sheet.gear, item.id):
            sheet.gear.append(item)
            weapon = item.as_row(WEAPONS)
            issued += [item, *issue(book, sheet, [weapon.ammunition] if weapon else [])]
    return issued


def wares(book: Rulebook) -> list[Ware]:
    listed = [row for row in book[PRICES] if available(book, row.needs)]
    groups = list(dict.fromkeys(row.group for row in listed))
    return [_ware(book, row) for row in sorted(listed, key=lambda row: groups.index(row.group))]


def _ware(book: Rulebook, row: PriceRow) -> Ware:
    item = _listed_item(book, row)
    return Ware(item, row.group, row.price, row.and_up, row.per, kept=not row.service, detail=describe(item))


def stock(book: Rulebook) -> list[Item]:
    """Whatever can be carried, including what no shop sells."""
    sold = {row.counts_as for row in book[PRICES]} | {row.id for row in book[PRICES]}
    made = (weapon for weapon in book[WEAPONS] if not weapon.natural)
    unsold = [_kit_item(book, row.id) for row in (*made, *book[ARMOUR]) if row.id not in sold]
    return [*(ware.item for ware in wares(book) if ware.kept), *filter(None, unsold)]


def describe(item: Item) -> str:
    if weapon := item.as_row(WEAPONS):
        reach = f"range {weapon.range}" if weapon.range else "hand to hand"
        shots = [f"{weapon.shots:,} shots"] * (weapon.shots > 1 and not weapon.expendable)
        targets = [f"up to {weapon.targets} targets"] * (weapon.targets > 1)
        return "; ".join([f"Damage {weapon.damage}", reach, *shots, *targets])
    if armour := item.as_row(ARMOUR):
        covers = "all over" if set(armour.covers) == set(Location) else f"on {', '.join(armour.covers)}"
        return f"Stops {armour.protection} {covers}" + (f"; Initiative −{armour.hindrance}" if armour.hindrance else "")
    return ""


def arms(sheet: Person) -> list[Arm[Weapon]]:
    return [*carried_arms(sheet, WEAPONS), Arm(FISTS.id, FISTS.name, FISTS)]


def arm_of(sheet: Person, item_id: str) -> Arm[Weapon]:
    return arm_among(arms(sheet), item_id)


def spare_shots(arm: Arm[Weapon]) -> int:
    """Those in the rest of a stack of weapons that are used up, such as grenades."""
    return (arm.item.quantity - 1) * arm.weapon.shots if arm.item and arm.weapon.expendable else 0


def is_loaded(arm: Arm[Weapon]) -> bool:
    return not arm.weapon.shots or bool(arm.rounds or spare_shots(arm))


def worn(sheet: Person) -> Iterator[Armour]:
    return (armour for item, armour in sheet.carried(ARMOUR) if item.equipped)


def protection(sheet: Person, location: Location) -> int:
    return sheet.hide + max((armour.protection for armour in worn(sheet) if location in armour.covers), default=0)


def spare_charges(item: Item) -> int:
    if weapon := item.as_row(WEAPONS):
        return weapon.shots if weapon.expendable else 0
    return row.uses if (row := item.as_row(PRICES)) else 0


def capacity(item: Item) -> int:
    return weapon.shots if (weapon := item.as_row(WEAPONS)) else spare_charges(item)


def use_up(item: Item, wanted: int, each: int) -> int:
    """Takes up to that many uses from a stack, opening the next box as one runs out. Returns how many it got."""
    held = (item.charges or 0) + (item.quantity - 1) * each if item.quantity else 0
    taken = min(wanted, held)
    left = held - taken
    item.quantity = min(item.quantity, -(-left // each))
    item.charges = left - (item.quantity - 1) * each if left else each
    return taken
