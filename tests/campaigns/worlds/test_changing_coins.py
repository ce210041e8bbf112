import pytest

from campaigns.houserules import proposals
from campaigns.log.journal import writing
from campaigns.log.models import Change
from play.loot.models import Stash
from rules.games.twurps.data import PRICES
from rules.tables import Origin
from tests.characters.editing import edit
from tests.support.cast import fresh, make_campaign, make_character
from tests.support.tabs import Tab


@pytest.fixture
def campaign(db, monkeypatch):
    monkeypatch.setattr(proposals, "try_out", lambda book: None)
    return make_campaign("twurps", setting="fantasy")


def set_coins(gm, rows):
    pasted = "Name,Currency,Worth,Sign\n" + "\n".join(
        f"{name},Gold Pieces,{worth},{sign}" for name, worth, sign in rows
    )
    pasted = pasted.replace("Worth", '"Worth, in the smallest coin"')
    assert Tab(gm, "coins").send("preview", pasted=pasted, mode="add").send("save").status == 302


def sums_shown(hero):
    campaign = fresh(hero.campaign)
    book, change = campaign.rulebook, Change.objects.filter(subject=hero.uid, path="sheet.money").last()
    sums = [fresh(hero).sheet.money, Stash.of(campaign).sheet.money, change.before, change.after]
    return [book.game.currency(book).show(each) for each in (*sums, *(ware.price for ware in book.game.wares(book)))]


def test_a_smaller_coin_leaves_every_purse_and_price_its_worth_and_so_does_taking_it_away(gm, player):
    hero = make_character(player)
    edit(player, hero, "sheet.money", "G2 8s")
    with writing(gm) as journal, journal.editing(Stash.of(journal.campaign)) as stash:
        stash.sheet.money = 150
    before = sums_shown(hero)
    set_coins(gm, [("Gold Piece", 400, "G"), ("Silver Piece", 40, "s"), ("Copper Piece", 4, "c"), ("Bit", 1, "b")])
    assert (sums_shown(hero), fresh(hero).sheet.money) == (before, 1120)
    Tab(gm, "coins", version="default").send("save")
    assert sums_shown(hero) == before
    assert fresh(gm.campaign).rulebook[PRICES].origin is not Origin.CAMPAIGN


def test_changing_what_one_coin_is_worth_counts_nothing_again(gm, player):
    hero = make_character(player)
    set_coins(gm, [("Gold Piece", 200, "G")])
    assert fresh(hero).sheet.money == hero.sheet.money
    assert fresh(gm.campaign).rulebook[PRICES] == gm.campaign.game.rulebook("fantasy")[PRICES]
