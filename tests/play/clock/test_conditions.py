import pytest

from campaigns.log.journal import writing
from campaigns.models import Event
from characters.core.models import CharacterKind
from play.clock.passing import tick
from tests.play.clock.timekeeping import read, send, undo_last, wait
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import fresh, make_character
from tests.support.table import last_entry


@pytest.fixture
def pair(player, other_player):
    return [make_character(player, sheet=trooper()), make_character(other_player, "Lind", sheet=trooper())]


def add(gm, characters, **form):
    return send(gm, "gm_move", "add-condition", characters=[each.uid for each in characters], **form)


def end(gm, characters, **form):
    return send(gm, "gm_move", "end-condition", characters=[each.uid for each in characters], **form)


def names(characters):
    return [[condition.name for condition in fresh(each).sheet.conditions] for each in characters]


def test_a_condition_on_several_counts_down_ends_and_comes_back_with_an_undo(gm, player, pair):
    add(gm, pair, name="Seasick", unit="hour", count=3)
    wait(gm, minutes=150)
    assert read(player, "table_part", "party").count("Seasick, 30 minutes left") == 2
    assert "Seasick 30 minutes left" in read(player, "sheet", pair[0].uid)
    assert "Seasick ends" in wait(gm, minutes=30)
    assert names(pair) == [[], []]
    undo_last(gm)
    assert names(pair) == [["Seasick"], ["Seasick"]]


def test_rounds_are_the_games_own_and_open_pages_count_them_down(gm, player, pair):
    add(gm, pair, condition="pinned", unit="round", count=2)
    with writing(gm) as journal:
        tick(journal, 3)
    assert "characters" in Event.objects.visible_to(player).latest("sequence").topics
    assert "Pinned, 1 critical turn left" in read(player)


def test_an_npcs_countdown_sends_players_nothing(gm, player, campaign):
    drone = make_character(None, "Drone", sheet=trooper(), campaign=campaign, kind=CharacterKind.NPC)
    add(gm, [drone], condition="pinned", unit="round", count=2)
    for _ in range(2):
        with writing(gm) as journal:
            tick(journal, 3, [fresh(drone)])
    assert names([drone]) == [[]]
    assert not Event.objects.visible_to(player).exists()


def test_typing_one_of_the_games_conditions_brings_its_rules(gm, pair):
    add(gm, pair[:1], name=" UNCONSCIOUS ")
    assert fresh(pair[0]).summary.out_of_action


def test_adding_a_condition_again_renews_it(gm, pair):
    add(gm, pair, name="Marked", unit="minute", count=1)
    add(gm, pair, name="marked", unit="day", count=1)
    assert [(each.name, each.until) for each in fresh(pair[0]).sheet.conditions] == [("Marked", 86_400)]


def test_conditions_are_ended_by_choice_by_name_or_all_together(gm, pair):
    for name in ("Prone", "呪い", "<b>Lost</b>"):
        add(gm, pair, name=name)
    wait(gm, days=100)
    end(gm, pair, condition="prone")
    end(gm, pair[:1], name="呪い")
    assert names(pair) == [["<b>Lost</b>"], ["呪い", "<b>Lost</b>"]]
    end(gm, pair, condition="*")
    assert names(pair) == [[], []]


@pytest.mark.parametrize(
    ("form", "field"),
    [({"unit": "hour"}, "count"), ({"count": 3}, "unit"), ({"unit": "day", "count": 1001}, "count")],
)
def test_half_a_duration_is_refused(gm, pair, form, field):
    assert f'data-field="{field}"' in add(gm, pair, condition="prone", **form).text
    assert names(pair) == [[], []]


def test_undoing_time_leaves_a_later_condition_the_time_that_it_had(gm, greta, okafor, campaign):
    def add(name, hours):
        greta.post("gm_move", "add-condition", characters=okafor.uid, name=name, unit="hour", count=hours)
        return last_entry(campaign)

    add("Hungry", 30)
    wait(gm, days=1)
    added = add("Soaked", 2)
    undo_last(gm)
    assert [each.until // 3600 for each in fresh(okafor).sheet.conditions] == [30, 2]
    assert greta.post("undo_result", added.uid).status_code == 204
    assert [each.name for each in fresh(okafor).sheet.conditions] == ["Hungry"]
