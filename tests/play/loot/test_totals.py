from collections import Counter
from contextlib import suppress

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from campaigns.models import Event
from play.loot.actions import shop, trading, undoing
from play.loot.actions.trading import Award, Parcel
from rules.refusal import Refusal
from rules.sheets import Item
from tests.play.loot.market import sheet_of

DEEDS = ["pay", "hand", "hand", "split", "buy", "sell", "undo", "undo"]
small = some.integers(0, 5)
steps = some.lists(some.tuples(some.sampled_from(DEEDS), small, small, some.integers(1, 70)), min_size=4, max_size=12)
CANDLE = 3  # bought and sold at this price, so that it counts as money


def totals(sheets):
    held = Counter(money=sum(sheet.money for sheet in sheets))
    for item in (item for sheet in sheets for item in sheet.gear):
        candle = item.name == "Candle"
        held["money" if candle else (item.name, item.charges)] += item.quantity * (CANDLE if candle else 1)
    return held


def standing_trades():
    return list(Event.objects.filter(kind="traded", undone=False).order_by("sequence"))[2:]


def act(gm, uids, sheets, step):
    deed, one, other, number = step
    source, target, held = uids[one % 3], uids[other % 3], sheets[one % 3].gear
    match deed:
        case "pay":
            trading.move(gm, source, target, Parcel(money=number))
        case "hand" if held:
            trading.move(gm, source, target, Parcel(item=held[other % len(held)].id, count=number % 2 + 1))
        case "split":
            trading.split(gm, number, uids[1 : one % 2 + 2])
        case "buy":
            shop.buy(gm, source, "candle", other + 1)
        case "sell":
            shop.sell(gm, source, "candle", other + 1)
        case "undo" if trades := standing_trades():
            undoing.undo(gm, trades[number % len(trades)].uid)


@settings(max_examples=15, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(steps)
def test_any_trades_and_their_undoing_keep_the_totals(price_list, gm, campaign, okafor, lind, steps):
    def sheets():
        return [sheet_of(each) for each in (campaign, okafor, lind)]

    with transaction.atomic():
        shop.set_resale(gm, 100)
        trading.award(gm, "stash", Award(money=101, item=Item(id="rope", name="Rope"), count=3))
        trading.award(gm, lind.uid, Award(item=okafor.sheet.gear[0]))
        start = totals(sheets())
        for step in steps:
            with suppress(Refusal):
                act(gm, ["stash", okafor.uid, lind.uid], sheets(), step)
            assert totals(now := sheets()) == start
            assert all(sheet.money >= 0 for sheet in now)
        transaction.set_rollback(True)
