"""Spare magazines, in a campaign that counts them. Each is plain gear, named after its weapon."""

from rules.games.bughunters.data import WEAPONS
from rules.games.bughunters.rows import Weapon
from rules.games.bughunters.sheet import Trooper
from rules.inputs import Flag
from rules.rulebook import Rulebook
from rules.sheets import Item, free_id
from rules.text.words import slug_of

COUNT_MAGAZINES = Flag(
    "count-magazines",
    "Count spare magazines",
    help="A house rule. Reloading uses one up, and new troopers and opponents carry a few for each weapon.",
)


def are_counted(book: Rulebook) -> bool:
    return book.options.flag(COUNT_MAGAZINES.name)


def magazine_for(weapon: Weapon) -> Item:
    name = f"{weapon.name[:110]} magazine"
    return Item(id=slug_of(name), name=name)


def in_stock(book: Rulebook) -> list[Item]:
    magazines = [magazine_for(row) for row in book[WEAPONS] if row.magazine and are_counted(book)]
    return list({item.id: item for item in magazines}.values())


def spares(sheet: Trooper, weapon: Weapon) -> list[Item]:
    """The spare magazines for a weapon. They are matched by name, so typed and looted ones count too."""
    wanted = magazine_for(weapon).id
    named = (item for item in sheet.gear if slug_of(item.name) in (wanted, f"{wanted}s"))
    return [item for item in named if item.quantity and not item.table]


def issue_spares(book: Rulebook, sheet: Trooper) -> None:
    for _, weapon in sheet.carried(WEAPONS):
        if weapon.magazine and are_counted(book):
            item = magazine_for(weapon)
            item.id, item.quantity = free_id(sheet.gear, item.id), book.figure("magazines-issued")
            sheet.gear.append(item)
