import json
import re

import pytest

from campaigns.log import undoing
from campaigns.log.journal import writing
from campaigns.models import Event
from lore.occasions import actions
from lore.occasions.falling_due import MOST_LOGGED
from lore.occasions.forms import fields_of
from lore.occasions.models import Occasion
from lore.wiki.actions import editing as wiki
from play.clock.passing import tick
from tests.lore.occasions.dating import add, dates
from tests.lore.watching import unnoticed_by
from tests.lore.wiki.pages import make_page
from tests.play.clock.timekeeping import fingerprint, send, undo_last, use_calendar, wait
from tests.play.fights.fighting import Staged
from tests.support.cast import fresh, make_character, queries_for, statements
from tests.support.programs import Program
from tests.support.table import Seated, head_of, words


def test_the_preview_lists_what_falls_due_and_the_log_tells_each_reader_their_part(gm, player):
    add(gm, "Market", "2", repeat="day", every=3)
    add(gm, "The coup", "Day 4", time="6 pm", audience="secret")
    add(gm, "Too late", "8", time="00:01")
    preview = wait(gm, days=7)
    assert "Market Day 2, 00:00 · and 2 more times Stop here" in preview
    assert "The coup GM only Day 4, 18:00 Stop here" in preview
    assert "Too late" not in preview
    assert "Market Day 2, and 2 more times" in Seated(player).log
    assert ("The coup" in Seated(gm).log, "The coup" in Seated(player).log) == (True, False)

    undo_last(gm)
    assert [each.undone for each in Event.objects.filter(kind="occasion")] == [True, True]
    assert "The coup" in wait(gm, days=4)


def test_stopping_at_an_event_reaches_it_once_even_after_a_fights_odd_seconds(gm, campaign):
    add(gm, "Dawn raid", "2", time="05:30")
    with writing(gm) as journal:
        tick(journal, 9)
    stop = re.search(
        r'data-span data-days="(\d+)" data-hours="(\d+)" data-minutes="(\d+)"', send(gm, "preview_time", days=9).text
    )
    assert "Stop here" not in wait(gm, **dict(zip(("days", "hours", "minutes"), stop.groups(), strict=True)))
    assert str(fresh(campaign).moment) == "Day 2, 05:30"
    wait(gm, days=1)
    assert Event.objects.filter(kind="occasion").count() == 1


def test_no_time_passes_if_an_event_was_added_since_the_preview(gm):
    previewed = fingerprint(send(gm, "preview_time", days=3))
    add(gm, "Storm", "2")
    assert send(gm, "confirm_time", days=3, previewed=previewed).status_code == 409


def test_only_the_round_that_reaches_an_event_asks_about_events_and_undo_lets_it_come_again(gm, player):
    def a_round():
        with statements() as sql, writing(gm) as journal:
            tick(journal, 30)
        return any("lore_occasion" in each for each in sql)

    add(gm, "The bomb", "1", time="00:01")
    assert [a_round(), a_round(), a_round()] == [False, True, False]
    assert "The bomb" in Seated(player).log
    with writing(gm) as journal:
        undoing.retrace(journal, Event.objects.latest("sequence"), back=True)
    with writing(gm) as journal:
        undoing.retrace(journal, Event.objects.get(kind="occasion"), back=True)
    assert a_round()
    assert [each.undone for each in Event.objects.filter(kind="occasion").order_by("sequence")] == [True, False]


def test_a_fights_undo_and_redo_take_an_event_back_and_bring_it_again(gm, player):
    make_character(player)
    add(gm, "Reinforcements", "1", time="00:01", audience="secret")
    with writing(gm) as journal:
        tick(journal, 59)
    staged = Staged(gm).start()
    staged.end_turn()
    reached = Event.objects.get(kind="occasion")
    assert "Reinforcements" not in Seated(player).streamed()
    staged.undo()
    assert fresh(reached).undone
    staged.redo()
    staged.end_turn()
    assert [each.undone for each in Event.objects.filter(kind="occasion")] == [False]


def test_secret_events_crowd_no_open_one_out_of_the_log(gm, player, campaign):
    Occasion.objects.bulk_create(
        Occasion(campaign=campaign, title="Plot", day=2, secret=True) for _ in range(MOST_LOGGED + 2)
    )
    add(gm, "Fair", "3")
    wait(gm, days=5)
    assert "2 more events" in Seated(gm).log
    assert ("Fair" in Seated(player).log, "more event" in Seated(player).log) == (True, False)


def test_an_event_at_a_full_moon_begins_at_the_next_one(gm):
    use_calendar(gm, "gregorian", "1 March 2025")
    add(gm, "The change", "today", repeat="moon:full:Moon")
    assert dates(gm) == {"The change": "14 March 2025"}
    assert "Whenever the Moon is full" in words(Seated(gm).get("month"))


def seen_by(member, page):
    seated, program = Seated(member), Program(member)
    pages = [seated.get(name, live="") for name in ("month", "timeline")] + [seated.get("wiki_page", page.uid, live="")]
    answers = [program.read(path) for path in ("calendar/events", "timeline")]
    return [re.sub(r'name="(csrfmiddlewaretoken|key)" value="\w+"', "", each.text) for each in pages], answers


@pytest.mark.parametrize("hidden", [{"audience": "secret", "page": "Dock Nine"}, {"page": "The lair"}])
def test_a_hidden_event_changes_no_byte_for_a_player(gm, player, campaign, hidden):
    dock, _ = make_page(gm), make_page(gm, "The lair", audience="gm")
    add(gm, "Fair", "3")
    before, head, pushed = seen_by(player, dock), head_of(campaign), Seated(player).open_regions()
    plot = add(gm, "Plot", "2", repeat="day", **hidden)
    assert seen_by(player, dock) == before
    assert Seated(player).get("occasion", plot.uid).status_code == 404
    Seated(gm).post("occasion_edit", plot.uid, **fields_of(plot, campaign) | {"date": "5"})
    Seated(gm).post("occasion_delete", plot.uid)
    assert (Seated(player).streamed(head), pushed(), list(dates(gm))) == ("", {}, ["Fair"])


def test_an_event_shows_on_its_page_to_those_who_can_read_it_and_goes_with_it(gm, player, other_player, campaign):
    page, head = make_page(gm, "Zoë", audience="chosen", readers=[player]), head_of(campaign)
    add(gm, "Birthday", "40", page="zoe")
    assert "Birthday Its page’s readers Day 40 · in 39 days" in words(Seated(player).get("wiki_page", page.uid))
    assert ["calendar" in Seated(each).streamed(head) for each in (player, other_player)] == [True, False]
    assert dates(other_player) == {}
    wiki.delete(gm, page.uid)
    assert (dates(gm), "Birthday" in wait(gm, days=50)) == ({}, False)


def test_search_finds_an_event_with_its_date(gm, player):
    add(gm, "Harvest fair", "40", note="Bring cider")
    assert all(each in words(Seated(player).get("search", q="cider")) for each in ("Harvest fair", "Day 40"))


def test_two_gms_edits_to_different_fields_merge(gm, campaign):
    fair, greta = add(gm, "Fair", "3"), Seated(gm)
    seen = re.search(r'name="seen" value="([^"]+)"', greta.get("occasion_edit", fair.uid).text)[1]
    form = fields_of(fair, campaign) | {"seen": seen}
    for change in ({"title": "Horse fair"}, {"date": "9"}):
        assert greta.post("occasion_edit", fair.uid, **form | change).status_code == 204
    assert dates(gm) == {"Horse fair": "Day 9"}
    assert "just changed this to “Day 9”" in greta.post("occasion_edit", fair.uid, **form | {"date": "5"}).text


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        ({"date": "400-1116"}, "from 001 to 365"),
        ({"date": "001-1116", "repeat": "week"}, "001-1116 is in no week"),
        ({"repeat": "day", "until": "002-1116"}, "end before it begins"),
        ({"repeat": "moon:full:Moon"}, "not one of the available|not on offer"),
        ({"page": "Nowhere"}, "No page is called “Nowhere”"),
        ({"page": "Diary"}, "That page is private"),
        ({"note": "%%hush%%"}, "hide nothing here"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(gm, form, complaint):
    use_calendar(gm, "imperial", "001-1116")
    make_page(gm, "Diary", audience="private")
    response = Seated(gm).post("occasion_new", **{"title": "Jump", "date": "010-1116", "audience": "everyone"} | form)
    assert (response.status_code, dates(gm)) == (422, {})
    assert re.search(complaint, words(response))


def test_a_campaign_has_room_for_so_many_events_that_repeat(gm, monkeypatch):
    monkeypatch.setattr(actions, "MOST_REPEATING", 1)
    add(gm, "Market", "2", repeat="week")
    assert (
        "room for 1" in Seated(gm).post("occasion_new", title="Mass", date="3", audience="everyone", repeat="week").text
    )


def test_the_month_marks_today_goes_to_a_typed_date_and_costs_the_same_queries_however_full(gm, player):
    use_calendar(gm, "gregorian", "14 March 2136")
    pavel, page = Seated(player), make_page(gm)
    add(gm, "Fair", "20 March", page="Dock Nine")
    few = [queries_for(player, pavel.address(*each)) for each in (["month"], ["wiki_page", page.uid])]
    for number in range(5):
        add(gm, f"Feast {number}", f"in {number + 1} months", repeat="year", page="Dock Nine")
    assert [queries_for(player, pavel.address(*each)) for each in (["month"], ["wiki_page", page.uid])] == few
    assert re.search(r'aria-current="date">.*?<b>(\d+)', pavel.get("month").text, re.S)[1] == "14"
    assert "Later Feast 0 14 April 2136" in words(pavel.get("month"))
    assert "April 2140 Feast 0 14 April 2140" in words(pavel.client.get(pavel.get("month", date="1 apr 2140").url))
    assert "could be" in words(pavel.get("month", date="3/4/2140"))
    assert "March 2136" in words(pavel.get("month", day="9" * 17))


def edited(gm, event, **changes):
    """The address of its Undo."""
    fields = fields_of(fresh(event), fresh(gm.campaign)) | changes
    return json.loads(Seated(gm).post("occasion_edit", event.uid, **fields)["HX-Trigger"])["undoable"]["address"]


def test_an_edit_is_undone_whole_and_only_while_it_is_the_last(gm, player, campaign):
    dock = make_page(gm)
    fair = add(gm, "Fair", "3", repeat="day", every=2, until="9", time="06:00", page="Dock Nine", note="Cider\nand ale")
    was, greta = fields_of(fair, campaign), Seated(gm).client
    first = edited(gm, fair, title="Riot", date="5", repeat="", page="", note="", audience="secret")
    second = edited(gm, fair, time="")
    make_page(gm, "Dock Nine")
    assert "changed again since" in greta.post(first).text
    with unnoticed_by(player, ("month",)):
        assert greta.post(second).status_code == 204
    assert greta.post(first).status_code == 204
    assert (fields_of(fresh(fair), campaign), fresh(fair).page) == (was, dock)
    assert "Fair" in words(Seated(player).get("search", q="cider"))


def test_a_player_cannot_destroy_an_event_by_deleting_its_page(gm, player):
    own = make_page(player, "Our ship")
    add(gm, "Mutiny", "9", page="Our ship", audience="secret")
    assert wiki.delete(player, own.uid).spared


def test_a_round_reaches_an_event_whose_page_was_brought_back(gm, player):
    dock = make_page(gm)
    add(gm, "The bomb", "1", time="00:01", page="Dock Nine")
    wiki.delete(gm, dock.uid)
    add(gm, "Fair", "3")
    wiki.bring_back(gm, dock.uid)
    with writing(gm) as journal:
        tick(journal, 60)
    assert "The bomb" in Seated(player).log
