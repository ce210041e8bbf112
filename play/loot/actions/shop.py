"""Buying from the game's price list, and selling back to it."""

from collections.abc import Sequence
from threading import Lock

from cachetools import LRUCache, cached
from django.http import Http404

from campaigns.access.guards import require_gm
from campaigns.core.campaigns import Campaign, rules_in_force
from campaigns.core.members import Member
from campaigns.log.events import Notice
from campaigns.log.journal import writing_as_gm
from campaigns.log.topics import Topic
from play.loot.actions.dealing import dealing
from play.loot.events import Traded
from play.loot.holders import Holder, Holders
from play.loot.models import Stash
from rules import clock
from rules.refusal import Refusal
from rules.sheets import Item
from rules.text.words import unaccented
from rules.wares import Ware
from rules.wares.trade import OUTSIDE, Transfer, counted, listing_of, purchase, resale

EDITIONS_KEPT = 32


@cached(LRUCache(EDITIONS_KEPT), key=lambda campaign: (campaign.game.wares, rules_in_force(campaign)), lock=Lock())
def wares_of(campaign: Campaign) -> Sequence[Ware]:
    """Cached in each process, since every sheet asks whether there is a shop. Copy an item before changing it."""
    return tuple(campaign.game.wares(campaign.rulebook))


def search(wares: Sequence[Ware], sought: str, group: str) -> list[Ware]:
    words = unaccented(sought).split()
    in_group = (ware for ware in wares if group in ("", ware.group))
    return [ware for ware in in_group if all(word in unaccented(f"{ware.item.name} {ware.group}") for word in words)]


def find_ware(campaign: Campaign, ware_id: str) -> Ware:
    for ware in wares_of(campaign):
        if ware.item.id == ware_id:
            return ware
    raise Http404


def require_open(holders: Holders) -> None:
    if not (holders.terms.shop_open or holders.member.is_gm):
        raise Refusal("The shop is closed. The GM can open it.")


def offer_for(holders: Holders, item: Item, count: int) -> int:
    """What the shop pays, unless a GM names another price."""
    ware = listing_of(item, wares_of(holders.campaign))
    return resale(ware, count, holders.terms.resale_percent) if ware else 0


def buy(member: Member, buyer_uid: str, ware_id: str, count: int, agreed: int | None = None, key: str = "") -> str:
    with dealing(member, key) as deal:
        buyer, ware = deal.holders.own(buyer_uid), find_ware(deal.journal.campaign, ware_id)
        require_open(deal.holders)
        _require_standing(member, buyer)
        transfers = purchase(buyer.uid, ware, deal.holders.currency, count, agreed)
        hire = f"pays for {ware.item.name} ({clock.counted(count, ware.per)})"
        what = hire if ware.per else f"buys {counted(ware.item, count)}"
        return deal.complete(_receipt(deal.holders, buyer, what, transfers[0].money), transfers)


def sell(member: Member, seller_uid: str, item_id: str, count: int, price: int | None = None, key: str = "") -> str:
    """`price` is for the lot, and only a GM names one."""
    with dealing(member, key) as deal:
        seller = deal.holders.own(seller_uid)
        require_open(deal.holders)
        _require_standing(member, seller)
        item = seller.item(item_id)
        if price is not None:
            require_gm(member)
        elif not (price := offer_for(deal.holders, item, count)):
            way_out = "Name a price." if member.is_gm else "A GM can name a price."
            raise Refusal(f"The shop offers nothing for {counted(item, count)}. {way_out}", field="price")
        payment = Transfer(source=OUTSIDE, target=seller.uid, money=price)
        receipt = _receipt(deal.holders, seller, f"sells {counted(item, count)}", price)
        goods = Transfer.of(seller.uid, OUTSIDE, item, count, member.campaign.game.spare_charges(item))
        return deal.complete(receipt, [goods, payment])


def set_open(member: Member, *, is_open: bool) -> None:
    with writing_as_gm(member) as journal:
        terms = Stash.of(journal.campaign)
        if terms.shop_open != is_open:
            terms.shop_open = is_open
            terms.save()
            journal.record(Notice(text=f"The shop {'opens' if is_open else 'closes'}.", icon="coins"))
            journal.refresh(Topic.LOOT)


def set_resale(member: Member, percent: int) -> None:
    with writing_as_gm(member) as journal:
        terms = Stash.of(journal.campaign)
        terms.resale_percent = percent
        terms.save()
        journal.refresh(Topic.LOOT)


def _require_standing(member: Member, customer: Holder) -> None:
    if customer.fallen and not member.is_gm:
        raise Refusal(f"{customer.name} is dead, and cannot go shopping.")


def _receipt(holders: Holders, customer: Holder, deed: str, price: int) -> Traded:
    who = f"{holders.member.name}, for the stash," if customer.is_stash else customer.name
    text = f"{who} {deed}: {holders.currency.show(price)}"
    return Traded(text=text, icon="coins", agent=customer.uid, shopped_at=holders.campaign.clock)
