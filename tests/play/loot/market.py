"""Trading through the pages, and reading purses back."""

from characters.core.models import Character
from play.loot.models import Stash
from rules.sheets import Item
from rules.wares import Ware
from tests.support.table import last_entry, words


def listed(ware_id, name, **facts):
    return Item(id=ware_id, name=name, table="prices", row={"id": ware_id, "name": name}, **facts)


WARES = [
    Ware(listed("candle", "Candle"), "Provisions", 3),
    Ware(listed("creme", "Crème brûlée"), "Provisions", 5, kept=False),
    Ware(listed("horse", "Horse"), "Travel", 400, and_up=True),
    Ware(listed("room", "Room"), "Travel", 6, and_up=True, per="night", kept=False),
]


def sheet_of(holder):
    if isinstance(holder, Character):
        return Character.objects.get(pk=holder.pk).sheet
    return Stash.of(holder).sheet


def money(holder):
    """Of a character, or of a campaign's stash."""
    return sheet_of(holder).money


def gear(holder):
    return [(item.name, item.quantity) for item in sheet_of(holder).gear]


def item_id(holder, name):
    return next(item.id for item in sheet_of(holder).gear if item.name == name)


def made(response, who):
    """The log entry of a trade that went through."""
    assert response.status_code == 204, words(response)
    return last_entry(who.member.campaign)


def award(gm, to="stash", **data):
    return made(gm.post("award", to=getattr(to, "uid", to), **data), gm)


def refusal(response):
    assert response.status_code == 422
    return words(response)
