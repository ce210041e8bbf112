"""What a shop sells, and what buying it does to a sheet."""

from dataclasses import dataclass

from rules.money import Currency
from rules.refusal import Refusal
from rules.sheets import MOST_ENTRIES, Item, Sheet, find, free_id

MOST_AT_ONCE = 1000


@dataclass(frozen=True)
class Ware:
    item: Item  # its id is the ware's too
    group: str
    price: int  # in the smallest coin
    and_up: bool = False  # the price is the least; a better one costs more
    per: str = ""  # "day" or "night" for a rate, so that the count is of those
    kept: bool = True  # a meal or a journey leaves nothing to carry
    detail: str = ""

    def ticket(self, currency: Currency) -> str:
        """The price as a list shows it: "6d and up a day"."""
        return currency.show(self.price) + (" and up" if self.and_up else "") + (f" a {self.per}" if self.per else "")

    def cost(self, currency: Currency, count: int = 1, agreed: int | None = None) -> int:
        """`agreed` is the price of one, for a ware whose price is "and up"."""
        if not 1 <= count <= MOST_AT_ONCE:
            raise Refusal(f"Buy from 1 to {MOST_AT_ONCE:,} at once.", field="count")
        if agreed is not None and (agreed < self.price or (agreed > self.price and not self.and_up)):
            raise Refusal(f"{self.item.name} costs {self.ticket(currency)}.", field="price")
        return count * (self.price if agreed is None else agreed)


def buy(sheet: Sheet, ware: Ware, currency: Currency, count: int = 1, agreed: int | None = None) -> int:
    """Pays for the ware and packs it. Returns what it cost."""
    cost = ware.cost(currency, count, agreed)
    if cost > sheet.money:
        raise Refusal(f"That costs {currency.show(cost)}, and the purse holds {currency.show(sheet.money)}.")
    if ware.kept:
        finer = agreed is not None and agreed > ware.price
        _pack(sheet, ware.item, count, f"Bought for {currency.show(cost // count)}" if finer else ware.item.note)
    sheet.money -= cost
    return cost


def _pack(sheet: Sheet, item: Item, count: int, note: str) -> None:
    held = find(sheet.gear, item.id)
    if held and (held.name, held.note, held.row) == (item.name, note, item.row):
        held.quantity += count * item.quantity
        return
    if len(sheet.gear) >= MOST_ENTRIES:
        raise Refusal(f"A sheet holds at most {MOST_ENTRIES} items. Remove one first.")
    facts = {"id": free_id(sheet.gear, item.id), "quantity": count * item.quantity, "note": note}
    sheet.gear.append(item.model_copy(update=facts, deep=True))
