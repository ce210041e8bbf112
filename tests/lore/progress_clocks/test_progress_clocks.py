import pytest

from campaigns.models import Event
from lore.progress_clocks import actions
from lore.progress_clocks.actions import Design
from lore.progress_clocks.models import ProgressClock
from tests.lore.watching import unnoticed_by
from tests.lore.wiki.pages import make_page
from tests.play.clock.timekeeping import send, undo_last, wait
from tests.play.fights.fighting import Staged
from tests.support.cast import fresh, make_character, statements
from tests.support.programs import Program
from tests.support.table import Seated, head_of, words

FULL = "A progress clock is full"


def make(gm, page=None, **design):
    return actions.create(gm, Design("Flood", **design), page.uid if page else "")


def filled(clock):
    clock = fresh(clock)
    return clock.dial.filled_at(clock.campaign.clock)


def times_told():
    return Event.objects.filter(kind="progress_clock", undone=False).count()


@pytest.fixture
def fight(gm, player):
    """With one combatant, so that each turn is a round."""
    make_character(player)
    return Staged(gm).start()


def test_a_hand_fills_it_and_the_table_is_told(gm, player):
    clock, pushed = make(gm, segments=2, shown=True), Seated(player).open_regions()
    Seated(gm).post("progress_clock_move", clock.uid, by=1)
    assert list(news := pushed()) == ["progress-clocks"]
    assert "Flood 1 of 2 segments filled" in words(news["progress-clocks"]["parts"][0])
    for _ in range(2):
        actions.move(gm, clock.uid, 1)
    assert (filled(clock), Seated(player).log.count(FULL)) == (2, 1)
    actions.move(gm, clock.uid, -1)
    assert (filled(clock), times_told()) == (1, 0)


def test_a_secret_one_leaves_no_trace(gm, player):
    dock, shown = make_page(gm, "Dock"), make(gm, shown=True)
    with unnoticed_by(player, ("progress_clocks",), ("wiki_page", dock.uid), ("table",)):
        clock = make(gm, dock, every=1)
        actions.move(gm, clock.uid, 4)
        actions.put_away(gm, clock.uid, away=True)
        actions.delete(gm, make(gm, dock).uid)
        actions.redesign(gm, shown.uid, {"every": 3}, make_page(gm, "Lair", audience="gm").uid)
    assert FULL in Seated(gm).log


def test_time_moves_it_and_undoing_the_time_moves_it_back(gm, player):
    clock = make(gm, filled=1, every=8, unit="hour")
    assert "Flood" not in wait(gm, hours=23)
    assert (filled(clock), times_told()) == (3, 0)
    head = head_of(gm.campaign)
    preview = wait(gm, days=3)
    assert "Flood GM only Day 2, 00:00 · its progress clock fills Stop here" in preview
    assert (filled(clock), times_told()) == (4, 1)
    assert f'"alert":"{FULL}: Flood"' in Seated(gm).streamed(head).replace('": "', '":"')
    assert not any(each in Seated(player).streamed(head) for each in ("Flood", "progress"))
    undo_last(gm)
    assert (filled(clock), times_told()) == (3, 0)


def test_setting_the_date_does_not_move_it(gm):
    clock = make(gm, every=1)
    Seated(gm).post("set_clock", date="101", time="04:10")
    assert fresh(gm.campaign).moment.day == 101
    assert (filled(clock), times_told()) == (0, 0)


def test_rounds_move_it_through_undo_and_redo(gm, fight):
    clock = make(gm, segments=2, every=1, unit="round", shown=True)
    fight.end_turn(2)
    assert (filled(clock), times_told()) == (2, 1)
    fight.undo()
    assert (filled(clock), times_told()) == (1, 0)
    fight.redo()
    assert (filled(clock), times_told()) == (2, 1)


def test_a_round_takes_no_query_for_them(gm, player, fight):
    def queries():
        with statements() as run:
            fight.end_turn()
            pushed()
        return len(run)

    pushed = Seated(player).open_regions()
    without = [queries() for _ in range(2)][-1]
    clock = make(gm, segments=8, every=1, unit="round", shown=True)
    assert [queries() for _ in range(2)][-1] == without
    assert filled(clock) == 2


def test_a_hand_leaves_the_time_towards_the_next_segment(gm):
    clock = make(gm, segments=6, every=1)
    wait(gm, hours=20)
    actions.move(gm, clock.uid, 2)
    wait(gm, hours=4)
    assert filled(clock) == 3


def test_time_after_it_was_full_is_not_owed(gm):
    clock = make(gm, every=1)
    wait(gm, days=30)
    actions.move(gm, clock.uid, -2)
    wait(gm, days=1)
    assert filled(clock) == 3


def test_segments_emptied_by_hand_are_not_taken_twice_by_an_undo(gm):
    clock = make(gm, every=1)
    wait(gm, days=2)
    actions.move(gm, clock.uid, -2)
    undo_last(gm)
    wait(gm, days=1)
    assert filled(clock) == 1


def test_undoing_time_from_before_it_began_leaves_it_as_it_is(gm):
    wait(gm, days=5)
    earlier, clock = Event.objects.get(kind="time_passed"), make(gm, every=1)
    wait(gm, days=2)
    send(gm, "undo_time", earlier.uid)
    assert filled(clock) == 2
    wait(gm, days=2)
    assert times_told() == 1


def test_one_that_is_put_away_stops_and_leaves_the_table(gm, player):
    clock = make(gm, every=1, shown=True)
    wait(gm, days=1)
    Seated(gm).post("progress_clock_put_away", clock.uid, away="yes")
    wait(gm, days=9)
    assert "Flood" not in Seated(player).get("table").text + Seated(player).get("progress_clocks").text
    Seated(gm).post("progress_clock_put_away", clock.uid, away="no")
    wait(gm, days=1)
    assert filled(clock) == 2


def test_a_form_left_open_keeps_what_has_changed_meanwhile(gm):
    clock = make(gm, dock := make_page(gm, "Dock: Nine"), every=1, shown=True)
    form = Seated(gm).get("progress_clock_edit", clock.uid).context["form"]
    fields = {
        field.name: "" if field.value() in (None, False) and field.value() != 0 else field.value() for field in form
    }
    wait(gm, days=2)
    actions.show(gm, clock.uid, shown=False)
    assert Seated(gm).post("progress_clock_edit", clock.uid, **fields | {"segments": 8}).status_code == 204
    assert (filled(clock), fresh(clock).segments, fresh(clock).page, fresh(clock).shown) == (2, 8, dock, False)


@pytest.mark.parametrize("typed", ["dock", "[[Dock]]", " [[ DOCK ]] "])
def test_its_page_is_found_by_name(gm, typed):
    dock = make_page(gm, "Dock")
    Seated(gm).post("progress_clock_new", name="Flood", segments=6, page=typed)
    assert "Flood 0 of 6" in words(Seated(gm).get("wiki_page", dock.uid))


@pytest.mark.parametrize("bad", [{"page": "Nowhere"}, {"filled": 5}, {"segments": 1}, {"every": -1}, {"name": " "}])
def test_a_bad_design_is_refused(gm, bad):
    assert Seated(gm).post("progress_clock_new", **{"name": "Flood", "segments": 4} | bad).status_code == 422
    assert not ProgressClock.objects.exists()


def test_the_table_has_room_for_only_so_many(gm, monkeypatch):
    monkeypatch.setattr(actions, "MOST_SHOWN", 1)
    make(gm, shown=True)
    assert Seated(gm).post("progress_clock_show", make(gm).uid, shown="yes").status_code == 422
    assert len(fresh(gm.campaign).dials) == 1


def test_a_player_is_told_neither_its_pace_nor_its_hidden_page(gm, player):
    clock, address = make(gm, make_page(gm, "Lair", audience="gm"), every=2, shown=True), "/api/v1/campaigns"
    address = f"{address}/{gm.campaign.slug}/progress-clocks"
    assert Program(gm).post(f"{address}/{clock.uid}/move", {"by": 9}).json()["pace"] == "every 2 days"
    [item] = Program(player).get(address).json()["items"]
    assert (item["filled"], item["pace"], item["page"]) == (4, "", None)
    seen = words(Seated(player).get("progress_clocks", live="")) + Seated(player).log
    assert not any(each in seen for each in ("Lair", "every"))


def test_players_who_saw_it_fill_learn_nothing_more_once_it_is_hidden(gm, player):
    actions.move(gm, (clock := make(gm, shown=True)).uid, 4)
    actions.show(gm, clock.uid, shown=False)
    with unnoticed_by(player, ("table",)):
        actions.move(gm, clock.uid, -1)
    assert (filled(clock), times_told()) == (3, 1)
