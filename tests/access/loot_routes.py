from django.utils import timezone

from campaigns.models import Campaign
from play.loot.actions import trading
from play.loot.actions.shop import wares_of
from rules.sheets import Item
from tests.access.routes import GMS, MEMBERS, OWNER_AND_GM, PLAYERS, Route
from tests.support.table import last_entry


def a_purse(cast):
    return {"uid": cast.character.uid}


def an_item(cast):
    trading.award(cast.gm, cast.character.uid, trading.Award(item=Item(id="idol", name="Jade idol")))
    return a_purse(cast) | {"item_id": "idol"}


def a_trade(cast):
    trading.move(cast.owner, an_item(cast)["uid"], "stash", trading.Parcel(item="idol"))
    return {"uid": last_entry(cast.campaign).uid}


def a_ware(cast):
    cast.campaign.character_set.update(deleted_at=timezone.now())
    Campaign.objects.filter(pk=cast.campaign.pk).update(game_slug="underworld")
    return {"ware_id": wares_of(Campaign.objects.get(pk=cast.campaign.pk))[0].item.id}


def dialog(name, allowed, **options):
    return [Route(name, allowed, method, **options) for method in ("GET", "POST")]


ROUTES = [
    *(Route(name, MEMBERS) for name in ("loot", "shop")),
    Route("ledger", OWNER_AND_GM, parameters=a_purse),
    *dialog("move_money", OWNER_AND_GM, parameters=a_purse),
    *dialog("move_item", OWNER_AND_GM, parameters=an_item),
    *dialog("sell", OWNER_AND_GM, parameters=an_item),
    Route("sell_quote", OWNER_AND_GM, parameters=an_item),
    *dialog("buy", PLAYERS, parameters=a_ware),
    Route("buy_quote", PLAYERS, parameters=a_ware),
    *dialog("split", PLAYERS),
    Route("split_quote", PLAYERS),
    *dialog("strip_fallen", PLAYERS),
    *dialog("award", GMS),
    *(Route(name, GMS, "POST") for name in ("allow_looting", "shop_open", "shop_resale")),
    Route("undo_trade", OWNER_AND_GM, "POST", parameters=a_trade),
]
