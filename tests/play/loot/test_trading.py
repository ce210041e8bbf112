from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from campaigns.log.journal import writing
from campaigns.models import Event, Member
from characters.core.models import CharacterKind
from play.loot.actions import trading
from rules.refusal import Refusal
from tests.play.loot.market import award, gear, item_id, made, money, refusal, sheet_of
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character
from tests.support.table import Seated, head_of, words

RIFLE = "assault-rifle"


def give(who, giver, to, item="", **data):
    route = ("move_item", getattr(giver, "uid", giver), item) if item else ("move_money", getattr(giver, "uid", giver))
    return who.post(*route, to=getattr(to, "uid", to), **data)


def test_a_gift_of_money_is_one_line_in_everyones_log(pavel, odile, okafor, lind, show):
    made(give(pavel, okafor, lind, amount="30", reason="<b>Poker</b>"), pavel)

    assert (money(okafor), money(lind)) == (70, 30)
    assert f"Okafor gives {show(30)} to Lind · <b>Poker</b>" in odile.log
    assert "Undo" in pavel.log
    assert "Undo" not in odile.log
    assert ("Undo" in pavel.streamed(), "Undo" in odile.streamed()) == (True, False)


def test_an_item_keeps_its_row_charges_and_note_but_is_no_longer_in_use(pavel, player, okafor, lind):
    with writing(player) as journal, journal.editing(okafor) as document:
        document.sheet.gear[0].charges, document.sheet.gear[0].note = 7, "Pulls left"
    rifle = sheet_of(okafor).gear[0]

    made(give(pavel, okafor, lind, RIFLE), pavel)

    assert rifle.equipped
    assert sheet_of(lind).gear == [rifle.model_copy(update={"equipped": False})]


def test_the_gm_awards_listed_and_typed_items(greta, campaign):
    award(greta, name="assault RIFLE", count=2)
    award(greta, name="Jade idol", count=2, amount="1,200")
    award(greta, name="Jade idol")

    assert gear(campaign) == [("Assault Rifle", 1), ("Assault Rifle", 1), ("Jade idol", 3)]
    assert sheet_of(campaign).gear[0].row
    assert money(campaign) == 1200


def test_a_player_takes_only_for_their_own_character(greta, pavel, campaign, okafor, lind):
    award(greta, amount="50")

    assert give(pavel, lind, okafor, amount="1").status_code == 403
    assert refusal(give(pavel, "stash", lind, amount="1")) == "Choose who gets it."
    made(give(pavel, "stash", okafor, amount="20"), pavel)
    assert (money(campaign), money(okafor)) == (30, 120)


def test_nobody_is_shown_another_players_purse(odile, spectator, okafor, lind):
    for who in (odile, Seated(spectator)):
        assert "Assault Rifle" not in words(who.get("loot", **{"for": okafor.uid}))


def test_a_split_leaves_the_remainder_in_the_stash(greta, pavel, campaign, okafor, lind, show):
    award(greta, amount="101")
    form = {"amount": "101", "among": [okafor.uid, lind.uid, lind.uid]}

    assert words(pavel.get("split_quote", **form)) == f"{show(50)} each, and {show(1)} stays in the stash"
    made(pavel.post("split", **form), pavel)
    assert (money(okafor), money(lind), money(campaign)) == (150, 50, 1)
    assert "too little to split 2 ways" in refusal(pavel.post("split", **form | {"amount": "1"}))
    assert f"{show(2)} short" in refusal(pavel.post("split", **form | {"amount": "3"}))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"amount": "-5"}, "at least"),
        ({"amount": "0"}, "at least"),
        ({"amount": "lots"}, "whole number"),
        ({"amount": "9" * 15}, "at most"),
        ({"amount": "101"}, "short"),
        ({"amount": ""}, "required"),
        ({"amount": "1", "reason": "a\0b"}, "unprintable"),
        ({"item": RIFLE, "count": "2"}, "too many: Okafor has 1"),
        ({"item": RIFLE, "count": "-1"}, "at least 1"),
        ({"item": "nothing"}, "no longer has that"),
    ],
)
def test_bad_input_is_explained_and_stores_nothing(pavel, campaign, okafor, data, complaint):
    before = sheet_of(okafor)

    assert complaint in refusal(give(pavel, okafor, "stash", **data))
    assert (sheet_of(okafor), head_of(campaign)) == (before, 0)


def test_a_double_click_gives_once(pavel, okafor):
    for _ in range(2):
        made(give(pavel, okafor, "nobody", amount="10", key="one-and-the-same"), pavel)
        made(give(pavel, okafor, "stash", RIFLE, key="the-last-of-its-kind"), pavel)

    assert money(okafor) == 90


def test_two_people_taking_the_last_item_at_once_leave_one_item_and_one_message(
    transactional_db, greta, campaign, okafor, lind
):
    award(greta, name="Jade idol")
    parcel, together = trading.Parcel(item=item_id(campaign, "Jade idol")), Barrier(2)

    def take(character):
        member = Member.objects.get(pk=character.owner_id)
        together.wait()
        try:
            return trading.move(member, "stash", character.uid, parcel)
        except Refusal as refused:
            return refused.message
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        told = list(pool.map(take, (okafor, lind)))

    assert [*gear(okafor), *gear(lind), *gear(campaign)].count(("Jade idol", 1)) == 1
    assert told.count("Too late: the stash no longer has that. The log shows where it went.") == 1


def test_the_author_undoes_a_gift_and_everything_is_as_it_was(pavel, odile, okafor, lind):
    before = sheet_of(okafor)
    gift = made(give(pavel, okafor, lind, RIFLE), pavel)

    assert odile.post("undo_trade", gift.uid).status_code == 403
    assert pavel.post("undo_trade", gift.uid).status_code == 204
    assert (sheet_of(okafor), gear(lind)) == (before, [])
    assert "Undone" in odile.log
    assert refusal(pavel.post("undo_trade", gift.uid)) == "That has already been undone."


def test_an_item_that_has_been_passed_on_is_not_copied_by_undo(greta, pavel, odile, campaign, okafor, lind):
    gift = made(give(pavel, okafor, lind, RIFLE), pavel)
    stashing = made(give(odile, lind, "stash", RIFLE), odile)

    assert refusal(greta.post("undo_trade", gift.uid)) == "That cannot be undone: Lind no longer has Assault Rifle."
    odile.post("undo_trade", stashing.uid)
    assert pavel.post("undo_trade", gift.uid).status_code == 204
    assert (gear(okafor)[0], gear(lind), gear(campaign)) == (("Assault Rifle", 1), [], [])


def test_once_the_money_has_changed_again_only_the_gm_undoes(greta, pavel, odile, okafor, lind):
    award(greta, lind, amount="50")
    gift = made(give(pavel, okafor, lind, amount="30"), pavel)
    give(odile, lind, "nobody", amount="5")

    assert "Only a GM can undo that now" in refusal(pavel.post("undo_trade", gift.uid))
    greta.post("undo_trade", gift.uid)
    assert (money(okafor), money(lind)) == (100, 45)


def test_a_trade_with_someone_since_deleted_stands(pavel, okafor, lind):
    gift = made(give(pavel, okafor, lind, amount="30"), pavel)
    lind.delete()

    assert "has been deleted" in refusal(pavel.post("undo_trade", gift.uid))


def test_one_side_of_a_trade_cannot_be_reverted_from_a_history(pavel, okafor, lind):
    gift = made(give(pavel, okafor, lind, amount="30"), pavel)

    assert "one side" in refusal(pavel.post("character_revert", okafor.uid, path="sheet.money", events=gift.uid))
    assert money(okafor) == 70


def test_dealings_with_a_living_npc_are_the_gms_secret(greta, pavel, campaign, okafor, show):
    fence = make_character(None, "The Fence", sheet=trooper(money=500), campaign=campaign, kind=CharacterKind.NPC)
    made(give(greta, fence, okafor, amount="40", reason="Hush money"), greta)

    seen = pavel.streamed() + "".join(words(pavel.get(*page)) for page in (["loot"], ["ledger", okafor.uid], ["table"]))
    assert "Fence" not in seen
    assert "Hush" not in seen
    assert f"+{show(40)}" in seen
    assert give(pavel, fence, okafor, amount="1").status_code == 404
    assert refusal(give(pavel, okafor, fence, amount="1")) == "Choose who gets it."


def test_a_trade_refreshes_open_pages(greta, campaign):
    award(greta, amount="5")

    assert "loot" in Event.objects.get(campaign=campaign).topics


@pytest.mark.parametrize("page", [["loot"], ["shop"], ["ledger", "stash"]])
def test_pages_take_the_same_few_queries_however_much_there_is(greta, player, price_list, okafor, page):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert greta.get(*page).status_code == 200
        return len(captured)

    greta.post("undo_trade", award(greta, amount="5").uid)
    few = queries()
    for number in range(6):
        make_character(player, f"Recruit {number}", sheet=trooper(RIFLE))
        award(greta, amount="5", name=f"Relic {number}")

    assert queries() == few <= 15
