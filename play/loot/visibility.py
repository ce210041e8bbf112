"""The purses as one member may see them. Templates are given these, never the rows."""

from dataclasses import dataclass
from functools import cached_property

from characters.core.models import Character
from play.loot.actions.shop import wares_of
from play.loot.holders import Holder, Holders
from rules.sheets import Item
from rules.wares.trade import listing_of


@dataclass(frozen=True)
class ItemView:
    item: Item
    saleable: bool


@dataclass(frozen=True)
class PurseView:
    uid: str
    name: str
    money: int
    goods: list[ItemView]
    verb: str  # what the member can do with its things, if anything
    has_ledger: bool
    secret: bool


class LootPage:
    """`focus` is the character from whose sheet the member came."""

    def __init__(self, holders: Holders, focus: str = "") -> None:
        self._holders, self._member = holders, holders.member
        self._focus = holder if (holder := holders.everyone.get(focus)) and holder.mine else None
        self._wares = wares_of(holders.campaign)
        self.focus = focus if self._focus else ""
        self.shop_open, self.resale_percent = holders.terms.shop_open, holders.terms.resale_percent
        self.may_shop = self._member.is_gm or (self._member.plays and self.shop_open)
        self.fight_on, self.looting_allowed = bool(holders.battlefield.running), holders.battlefield.opened

    @cached_property
    def stash(self) -> PurseView:
        return self._view(self._holders.stash)

    @cached_property
    def purses(self) -> list[PurseView]:
        """Those that the member spends from. A retired character's shows for as long as there is something in it."""
        played = [each for each in self._characters if each.mine and each.known and not each.fallen]
        shown = [each for each in played if each.in_party or each.has_anything]
        if self._focus and not (self._focus.is_stash or self._is_body(self._focus)):
            shown = [self._focus, *(each for each in shown if each is not self._focus)]
        return [self._view(each) for each in shown]

    @cached_property
    def fallen(self) -> list[PurseView]:
        """For a GM, this includes the bodies that players cannot search."""
        return [self._view(each) for each in self._characters if self._is_body(each) and each.has_anything]

    @property
    def lootable(self) -> list[PurseView]:
        return [each for each in self.fallen if not each.secret]

    @property
    def _characters(self) -> list[Holder]:
        return [each for each in self._holders.everyone.values() if not each.is_stash]

    def _is_body(self, holder: Holder) -> bool:
        row = holder.row
        return holder.fallen or (isinstance(row, Character) and self._holders.battlefield.holds_body_of(row))

    def _view(self, holder: Holder) -> PurseView:
        taking = holder.is_stash or self._is_body(holder)
        selling = self.may_shop and holder.mine and not self._is_body(holder)
        return PurseView(
            uid=holder.uid,
            name=holder.title,
            money=holder.sheet.money,
            goods=[ItemView(item, selling and self._has_buyer(item)) for item in holder.goods],
            verb=("Take" if taking else "Give") if self._member.plays else "",
            has_ledger=holder.is_stash or holder.mine,
            secret=not holder.known,
        )

    def _has_buyer(self, item: Item) -> bool:
        return self._member.is_gm or (self.resale_percent > 0 and listing_of(item, self._wares) is not None)
