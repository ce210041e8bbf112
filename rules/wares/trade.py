"""Money and gear changing hands. Nothing here makes or loses either, except to or from `OUTSIDE`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from pydantic import BaseModel

from rules.money import Currency
from rules.refusal import Refusal
from rules.sheets import MOST_ENTRIES, Item, Sheet, find, free_id
from rules.wares import Ware, buy

OUTSIDE = ""  # the shop, the GM's bounty, or wherever spent things go


@dataclass(frozen=True)
class Purse:
    name: str
    sheet: Sheet


class Transfer(BaseModel, frozen=True):
    """A sum, or some of one item, going from one purse to another."""

    source: str
    target: str
    money: int = 0
    lot: Item | None = None  # as the source had it, with the quantity that moves
    split: bool = False  # the lot is spares from a line that counts charges, and that keeps its own count
    position: int | None = None  # once made: where it stood in the source's list
    landed: str = ""  # once made: its id in the target's list

    @classmethod
    def of(cls, source: str, target: str, item: Item, count: int, spare_charges: int = 0) -> Self:
        """A line's charges are those of the one in use. Each of the others holds `spare_charges`."""
        split = item.charges is not None and count < item.quantity
        facts = {"quantity": count, "charges": spare_charges if split else item.charges}
        return cls(source=source, target=target, lot=item.model_copy(update=facts, deep=True), split=split)


class Lacking(Refusal):
    """A purse does not hold what was to leave it."""

    def __init__(self, message: str, who: str, what: str, field: str) -> None:
        super().__init__(message, field=field)
        self.who, self.what = who, what


def carry_out(purses: Mapping[str, Purse], transfers: Iterable[Transfer], currency: Currency) -> list[Transfer]:
    """Returns the transfers with what `take_back` needs. After a refusal, discard the purses."""
    made = []
    for transfer in transfers:
        source, target = _ends(purses, transfer)
        _pay(source, target, transfer.money, currency)
        position, landed = None, ""
        if (lot := transfer.lot) and source:
            position = _take_out(source, lot, lot.id, split=transfer.split)
            lot = lot.model_copy(update={"equipped": False})
        if lot and target:
            landed = _stow(target, lot)
        made.append(transfer.model_copy(update={"position": position, "landed": landed}))
    return made


def take_back(purses: Mapping[str, Purse], made: Sequence[Transfer], currency: Currency) -> None:
    """Moves everything back, so that it is refused if any has been spent, passed on or altered.

    Reversing the recorded edits would not do: removing an entry that has already gone succeeds, and would copy it.
    """
    for transfer in reversed(made):
        source, target = _ends(purses, transfer)
        try:
            _pay(target, source, transfer.money, currency)
            if transfer.lot and target:
                _take_out(target, transfer.lot, transfer.landed)
        except Lacking as lack:
            raise Refusal(f"That cannot be undone: {lack.who} no longer has {lack.what}.") from lack
        if transfer.lot and source:
            _stow(source, transfer.lot, transfer.position, split=transfer.split)


def alike(one: Item, other: Item, *, but_for_charges: bool = False) -> bool:
    ignored = {"id", "quantity", "equipped", *["charges"] * but_for_charges}
    return one.name == other.name and one.model_dump(exclude=ignored) == other.model_dump(exclude=ignored)


def fresh(target: str, item: Item, count: int) -> list[Transfer]:
    """Items for new goods. Each one that counts its own rounds or uses is a separate entry."""
    if item.charges is None:
        return [Transfer.of(OUTSIDE, target, item, count * item.quantity)]
    return [Transfer.of(OUTSIDE, target, item, item.quantity)] * count


def shares(source: str, amount: int, among: Sequence[str], currency: Currency) -> list[Transfer]:
    """Splits evenly. Any remainder stays with the giver."""
    if not among:
        raise Refusal("Choose who gets a share.", field="among")
    if amount < len(among):
        raise Refusal(f"{currency.show(amount)} is too little to split {len(among)} ways.", field="amount")
    return [Transfer(source=source, target=each, money=amount // len(among)) for each in among]


def purchase(buyer: str, ware: Ware, currency: Currency, count: int, agreed: int | None) -> list[Transfer]:
    payment = Transfer(source=buyer, target=OUTSIDE, money=ware.cost(currency, count, agreed))
    basket = Sheet(money=payment.money)
    buy(basket, ware, currency, count, agreed)
    return [payment, *(Transfer(source=OUTSIDE, target=buyer, lot=item) for item in basket.gear)]


def listing_of(item: Item, wares: Iterable[Ware]) -> Ware | None:
    """What a shop takes the item for. It goes by the copied row, so renaming a candle does not make it a horse."""
    matches = [ware for ware in wares if ware.kept and not ware.per and _origin(ware.item) == _origin(item)]
    return min(matches, key=lambda ware: (ware.item.name != item.name, ware.price), default=None)


def is_part_of_the_body(item: Item, stock: Iterable[Item]) -> bool:
    """Claws and stings are rows of a game's tables too, but not ones that it offers as gear."""
    kin = (each for each in stock if each.table == item.table)
    return bool(item.row) and not any(each.row.get(key) == item.row.get(key) for each in kin for key in ("id", "name"))


def resale(ware: Ware, count: int, percent: int) -> int:
    """Rounded down, so that selling piecemeal never pays more."""
    return ware.price * count * percent // (100 * max(ware.item.quantity, 1))


def require_funds(purse: Purse, amount: int, currency: Currency) -> None:
    if amount > purse.sheet.money:
        held, needed, short = map(currency.show, (purse.sheet.money, amount, amount - purse.sheet.money))
        raise Lacking(f"That takes {needed}, and {purse.name} has {held}: {short} short.", purse.name, needed, "amount")


def counted(item: Item, count: int) -> str:
    return item.name if count == 1 else f"{count:,} × {item.name}"


def _origin(item: Item) -> tuple[str, object]:
    return item.table, item.row.get("id", item.name)


def _ends(purses: Mapping[str, Purse], transfer: Transfer) -> tuple[Purse | None, Purse | None]:
    source, target = (None if end == OUTSIDE else purses[end] for end in (transfer.source, transfer.target))
    return source, target


def _pay(source: Purse | None, target: Purse | None, amount: int, currency: Currency) -> None:
    if source and amount:
        require_funds(source, amount, currency)
        source.sheet.money -= amount
    if target:
        target.sheet.money += amount


def _take_out(purse: Purse, lot: Item, entry_id: str, *, split: bool = False) -> int:
    """Removes the lot and returns its position. If its entry has gone, an identical one is used."""
    gear = purse.sheet.gear
    named = find(gear, entry_id)
    twins = (each for each in gear if _yields(each, lot, split) and each.quantity >= lot.quantity)
    stack = named if named and _yields(named, lot, split) else next(twins, None)
    if stack is None or stack.quantity < lot.quantity:
        what = counted(lot, lot.quantity) + (" as it was" if named and not stack else "")
        left = f"{stack.quantity if stack else 0:,}"
        raise Lacking(f"That is too many: {purse.name} has {left}.", purse.name, what, "count")
    position = gear.index(stack)
    stack.quantity -= lot.quantity
    if not stack.quantity:
        del gear[position]
    return position


def _yields(line: Item, lot: Item, split: bool) -> bool:
    """Whether the entry can give up the lot. Its charges stay with what is left, or go with all of it."""
    if split:
        return alike(line, lot, but_for_charges=True) and line.quantity > lot.quantity
    return alike(line, lot) and (lot.charges is None or line.quantity <= lot.quantity)


def _stow(purse: Purse, lot: Item, back_at: int | None = None, *, split: bool = False) -> str:
    """Returns the id of the entry that holds it. Things with charges stack only with the line they were split from."""
    gear = purse.sheet.gear
    twins = [each for each in gear if alike(each, lot, but_for_charges=split)]
    home = [each for each in twins if back_at is not None and each.id == lot.id]
    rejoined = [each for each in home if split and each.quantity]
    if twins := (home or twins) if lot.charges is None else rejoined:
        twins[0].quantity += lot.quantity
        return twins[0].id
    if len(gear) >= MOST_ENTRIES:
        raise Refusal(f"There is no room: {purse.name} can hold {MOST_ENTRIES} different items.")
    entry = lot.model_copy(update={"id": free_id(gear, lot.id)}, deep=True)
    gear.insert(len(gear) if back_at is None else back_at, entry)
    return entry.id
