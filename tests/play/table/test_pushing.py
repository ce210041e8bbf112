"""What an open table is sent after each change."""

import re

import pytest

from campaigns.core.members import Role
from campaigns.log.journal import writing
from campaigns.members.actions import seating
from campaigns.stream import regions
from characters.core.models import Character, Status
from play.fights.actions import rulings
from play.moves.actions import make_gm_move
from play.moves.setups import Intent
from play.scenes.actions import fogging, marking, moving, staging
from play.scenes.board import Board
from rules.geometry import Point
from tests.play.fights.fighting import Staged
from tests.support.cast import fresh, make_character
from tests.support.table import Seated, head_of, last_entry, log


def ids(pushed):
    return {re.search(r'id="([^"]+)"', part)[1] for region in pushed.values() for part in region["parts"]}


@pytest.fixture
def okafor(player):
    return make_character(player)


@pytest.fixture
def fight(gm, okafor):
    staged = Staged(gm)
    staged.foes, [staged.lurker] = staged.add(count=3, together=False), staged.add(hidden=True)
    staged.start(okafor, *staged.foes, staged.lurker)
    staged.scene = staging.create(gm, "Hall", None).uid
    staging.show(gm, staged.scene)
    moving.place_the_rest(gm, staged.scene, Point(375, 500), Point(1125, 500))
    return staged


def test_an_end_of_turn_sends_two_places_two_tokens_and_the_turn(fight, spectator, okafor):
    pushed = Seated(spectator).open_regions()
    fight.end_turn()
    pair = okafor.uid, fight.foes[0].uid
    assert ids(pushed()) == {"turn", *(f"{part}-{uid}" for part in ("slot", "scene-token") for uid in pair)}


def test_a_move_sends_one_token(fight, gm, player):
    pushed = Seated(player).open_regions()
    moving.move(gm, fight.scene, fight.foes[0].uid, Point(500, 500))
    assert ids(pushed()) == {f"scene-token-{fight.foes[0].uid}"}


def test_saving_notes_sends_nothing(fight, gm, player, okafor):
    tables = [Seated(each).open_regions() for each in (gm, player)]
    with writing(player) as journal, journal.editing(fresh(okafor)) as document:
        document.notes = "Lost."
    assert [pushed() for pushed in tables] == [{}, {}]


@pytest.mark.parametrize("forgotten", [False, True], ids=["kept", "dropped from the cache"])
def test_secret_changes_send_players_nothing(fight, gm, player, forgotten):
    greta, pavel = Seated(gm).open_regions(), Seated(player).open_regions()
    for change in (
        lambda: moving.move(gm, fight.scene, fight.lurker.uid, Point(500, 500)),
        lambda: make_gm_move(gm, [fight.lurker.uid], Intent(move="damage", values={"amount": 9})),
        lambda: fight.add(hidden=True),
        lambda: marking.add_marker(gm, fight.scene, "Trap", Point(9, 9), secret=True),
    ):
        change()
        if forgotten:
            regions._sent.clear()
        assert (bool(greta()), pavel()) == (True, {})


def test_a_gm_who_has_stepped_down_is_drawn_nothing_more(fight, gm, other_player):
    seating.change_role(gm, other_player.uid, Role.GM)
    pushed = Seated(fresh(other_player)).open_regions()
    seating.change_role(gm, other_player.uid, Role.PLAYER)
    rulings.reveal(gm, fight.uid, fight.lurker.uid)
    assert pushed() == {}


def test_a_changed_entry_comes_in_the_stream(gm, player, campaign):
    log(gm, "The door opens.")
    since, entry = head_of(campaign), last_entry(campaign)
    Seated(gm).post("log_star", entry.uid, starred="yes")
    assert re.search(r'"entries": \[".*The door opens.*aria-pressed=\\"true', Seated(player).streamed(since))


def test_other_pages_fetch_their_regions_in_one_request(player, okafor, outsider):
    pavel = Seated(player)
    sources = [
        pavel.address("characters") + "?live",
        pavel.address("session_bar"),
        pavel.address("fights") + "?live",
        Seated(outsider).address("session_bar"),
        pavel.address("regions"),
        pavel.address("odds") + "?text=2d6",
    ]
    answers = pavel.get("regions", source=sources).json()["regions"]
    assert answers[:2] == [[200, pavel.client.get(source).text] for source in sources[:2]]
    assert answers[2:] == [[403, ""], [404, ""], [404, ""], [404, ""]]
    assert pavel.get("regions", source=sources * 3).status_code == 422


@pytest.mark.parametrize("owner_first", [True, False])
@pytest.mark.parametrize("status", Status)
def test_a_covered_token_reaches_its_player_alone(fight, gm, player, other_player, okafor, status, owner_first):
    moving.move(gm, fight.scene, okafor.uid, Point(500, 500))
    fogging.cover(gm, fight.scene, Point(400, 400), Point(600, 600), covered=True)
    Character.objects.filter(pk=okafor.pk).update(status=status)
    readers = [player, other_player][:: 1 if owner_first else -1]
    updates = regions.redraw(gm.campaign_id, [(each, regions.PageState({"scene": ""})) for each in readers]).updates
    sent = {reader: news.decode() for reader, (_, news) in zip(readers, updates, strict=True)}
    assert (okafor.uid in sent[player], "data-movable" in sent[player]) == (True, True)
    assert okafor.uid not in sent[other_player]


def test_a_region_that_fails_is_tried_again_and_holds_up_no_other(fight, player, monkeypatch):
    pushed = Seated(player).open_regions()
    fight.end_turn()
    with monkeypatch.context() as patch:
        patch.setattr(Board, "at_table", property(lambda _: 1 / 0))
        assert "turn" in (sent := pushed())
        assert "scene" not in sent
    assert set(pushed()) == {"scene"}
