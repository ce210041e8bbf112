import pytest

from campaigns.core.members import Role
from campaigns.log.journal import writing
from campaigns.models import Campaign
from play.loot.actions.shop import wares_of
from rules.games import games
from tests.play.loot.market import award, gear, made, money, refusal, sheet_of
from tests.support.cast import make_campaign, make_character, make_member
from tests.support.table import Seated, words

SETTINGS = [(slug, each) for slug, game in games().items() for each in [one.id for one in game.settings] or [""]]


def buy(who, buyer, ware, count=1, **data):
    return who.post("buy", ware, buyer=getattr(buyer, "uid", buyer), count=count, **data)


def test_the_price_list_is_grouped_and_searchable(price_list, pavel, show):
    assert f"Travel Horse {show(400)} and up Room {show(6)} and up a night" in words(pavel.get("shop"))
    assert words(pavel.get("shop", live="wares", search="CREME")) == f"Provisions Crème brûlée {show(5)}"
    assert "Candle" not in words(pavel.get("shop", live="wares", group="Travel"))
    assert "Nothing on the price list matches" in words(pavel.get("shop", live="wares", search="zeppelin"))


def test_a_game_without_prices_has_no_shop(pavel, okafor):
    assert "no price list" in words(pavel.get("shop"))
    assert "Shop" not in words(pavel.get("sheet", okafor.uid))


def test_purchases_stack_and_the_shortfall_is_named(price_list, pavel, okafor, show):
    buy(pavel, okafor, "candle", 2)
    buy(pavel, okafor, "candle", 3)

    assert (money(okafor), gear(okafor)[-1]) == (85, ("Candle", 5))
    assert (
        refusal(buy(pavel, okafor, "horse")) == f"That takes {show(400)}, and Okafor has {show(85)}: {show(315)} short."
    )


def test_an_and_up_price_takes_any_sum_at_or_above_it(price_list, greta, pavel, campaign, show):
    award(greta, amount="1000")

    assert refusal(buy(pavel, "stash", "horse", price="399")) == f"Write at least {show(400)}."
    made(buy(pavel, "stash", "horse", price="650"), pavel)
    assert (money(campaign), sheet_of(campaign).gear[0].note) == (350, f"Bought for {show(650)}")


def test_a_rate_is_paid_for_so_many_nights_and_leaves_nothing_to_carry(price_list, pavel, okafor, show):
    before = gear(okafor)
    quote = pavel.get("buy_quote", "room", buyer=okafor.uid, count=3, price="10")
    made(buy(pavel, okafor, "room", 3, price="10"), pavel)

    assert words(quote) == f"{show(30)} in all, which leaves {show(70)}"
    assert (money(okafor), gear(okafor)) == (70, before)
    assert f"Okafor pays for Room (3 nights): {show(30)}" in pavel.log


def test_nobody_shops_with_another_players_purse(price_list, odile, okafor, lind):
    assert refusal(buy(odile, okafor, "candle")) == "Choose who gets it."
    assert "Okafor" not in words(odile.get("buy", "candle", **{"for": okafor.uid}))


def test_the_shop_pays_the_gms_share_of_the_list_price_whatever_a_player_asks(price_list, greta, pavel, okafor):
    buy(pavel, okafor, "candle", 10)
    pavel.post("sell", okafor.uid, "candle", count=3, price="1000")
    assert money(okafor) == 74

    assert "at most 100" in refusal(greta.post("shop_resale", percent=101))
    greta.post("shop_resale", percent=100)
    pavel.post("sell", okafor.uid, "candle", count=7)
    assert money(okafor) == 95


def test_renaming_a_candle_does_not_make_it_a_horse(price_list, pavel, player, okafor):
    buy(pavel, okafor, "candle")
    with writing(player) as journal, journal.editing(type(okafor).objects.get()) as document:
        document.sheet.gear[-1].name = "Horse"
    pavel.post("sell", okafor.uid, "candle", count=1)

    assert money(okafor) == 98


def test_only_a_gm_prices_what_is_not_on_the_list(price_list, greta, pavel, okafor):
    assert "A GM can name a price" in refusal(pavel.post("sell", okafor.uid, "body-armour", count=1))
    made(greta.post("sell", okafor.uid, "body-armour", count=1, price="250"), greta)
    assert (money(okafor), gear(okafor)) == (350, [("Assault Rifle", 1)])


def test_a_closed_shop_serves_only_the_gm_and_gives_no_refunds(price_list, greta, pavel, okafor):
    bought = made(buy(pavel, okafor, "candle", 2), pavel)
    greta.post("shop_open", open="no")

    assert "closed" in refusal(buy(pavel, okafor, "candle"))
    assert "closed" in refusal(pavel.post("sell", okafor.uid, "candle", count=1))
    assert "the shop has closed" in refusal(pavel.post("undo_trade", bought.uid))
    made(buy(greta, okafor, "candle"), greta)


def test_a_room_is_not_refunded_the_morning_after(price_list, pavel, campaign, okafor):
    stay = made(buy(pavel, okafor, "room"), pavel)
    Campaign.objects.update(clock=8 * 3600)

    assert "time has passed" in refusal(pavel.post("undo_trade", stay.uid))


@pytest.mark.parametrize(("slug", "setting"), SETTINGS)
def test_every_game_lists_all_its_wares_and_trades_in_its_own_coins(db, slug, setting):
    campaign = make_campaign(slug, setting=setting)
    gm = Seated(make_member(campaign, "Greta", Role.GM))
    hero, book = make_character(gm.member), campaign.rulebook
    before, wares, show = sheet_of(hero), book.game.wares(book), book.game.currency(book).show

    trades = [award(gm, hero, amount=show(10**9 + 1))]
    trades += [made(buy(gm, hero, ware.item.id, 2), gm) for ware in wares[::15]]
    assert money(hero) == before.money + 10**9 + 1 - sum(2 * ware.price for ware in wares[::15])
    assert words(gm.get("loot")).count(show(money(hero))) == 1
    page = words(gm.get("shop"))
    assert [ware.item.name for ware in wares if ware.item.name not in page] == []

    for trade in reversed(trades):
        gm.post("undo_trade", trade.uid)
    assert sheet_of(hero) == before


def test_a_price_list_is_made_once_for_each_edition_of_the_rules(campaign, monkeypatch):
    made = []
    monkeypatch.setattr(type(campaign.game), "wares", lambda game, book: made.append(book) or [])
    for stamp in ("", "", "edited", "edited"):
        Campaign.objects.update(tables_stamp=stamp)
        wares_of(Campaign.objects.get())
    assert len(made) == 2
