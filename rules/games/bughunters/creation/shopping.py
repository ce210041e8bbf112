"""The wizard's visit to the stores."""

from rules.games.bughunters.data import ARMOUR, EXPLOSIVES, KITS, STIMULANTS, WEAPONS
from rules.games.bughunters.mechanics.equipment import Supply, describe_weapon, load, loads, stores
from rules.games.bughunters.mechanics.magazines import issue_spares
from rules.games.bughunters.mechanics.rolls import ability
from rules.games.bughunters.rows import Vocation
from rules.games.bughunters.sheet import Trooper
from rules.procedures import Choose, ChooseSeveral, Option, Procedure
from rules.rulebook import Rulebook
from rules.sheets import Item

# Things that are used up come several to the issue.
ISSUED = {EXPLOSIVES.slug: "explosives-issued", STIMULANTS.slug: "stimulants-issued"}


def draw_kit(book: Rulebook, sheet: Trooper, vocation: Vocation) -> Procedure[None]:
    supplies = {supply.item.id: supply for supply in stores(book)}
    standard = [each for kit in book[KITS] if kit.vocation == vocation.id for each in kit.gear if each in supplies]
    chosen = yield from ChooseSeveral(
        f"kit.{vocation.id}",
        "Draw your equipment",
        [_option(book, sheet, supply) for supply in supplies.values()],
        least=0,
        most=len(supplies),
        ticked=tuple(standard),
        help="The usual kit for your vocation is ticked. It costs nothing, but the GM has the last word on the rest.",
    )
    sheet.gear = [supplies[each].item for each in chosen]
    for item in sheet.gear:
        item.quantity = _issued(book, item)
    for item, _ in sorted(sheet.carried(ARMOUR), key=lambda piece: -piece[1].protection)[1:]:
        item.equipped = False
    issue_spares(book, sheet)
    yield from _load_weapons(book, sheet)


def _issued(book: Rulebook, item: Item) -> int:
    return book.figure(ISSUED[item.table]) if item.table in ISSUED else 1


def _option(book: Rulebook, sheet: Trooper, supply: Supply) -> Option:
    item, detail = supply.item, supply.detail
    if weapon := item.as_row(WEAPONS):
        detail = f"{detail}. Your STEEP: {ability(book, sheet, weapon.area).steep.value}"
    label = f"{item.name} × {_issued(book, item)}" if item.table in ISSUED else item.name
    return Option(item.id, label, detail, group=supply.group)


def _load_weapons(book: Rulebook, sheet: Trooper) -> Procedure[None]:
    for item, weapon in sheet.carried(WEAPONS):
        choices = {row.id: row for row in loads(book, weapon)}
        if weapon.magazine and len(choices) > 1 and not weapon.dialled:
            options = [Option(row.id, row.load or row.name, describe_weapon(book, row)) for row in choices.values()]
            about = "You can change it whenever you reload."
            chosen = choices[(yield from Choose(f"load.{item.id}", f"Load your {item.name}", options, help=about))]
            load(item, chosen, chosen.magazine)
