import json

import pytest

from campaigns.clock.editor import MonthRow, MoonRow, editor_for
from campaigns.lifecycle.actions.founding import found
from campaigns.models import Event
from campaigns.sessions import actions as sessions
from rules.calendars.known import CalendarKind
from rules.games import game_named
from rules.refusal import Refusal
from tests.lore.occasions.dating import add, dates
from tests.play.clock.timekeeping import clock, read, send, undo_setting, use_calendar, wait
from tests.support.cast import fresh
from tests.support.programs import Program
from tests.support.table import Seated, words
from tests.tablekeep.archive.samples import imported, moved, packed, rows_in, unpacked, with_rows


def own_form(gm):
    """As a browser sends it untouched."""
    editor = editor_for(fresh(gm.campaign), CalendarKind.OWN)
    form = {name: "" if value is None or value is False else value for name, value in editor.form.initial.items()}
    for noun, rows, shape in (("month", editor.months, MonthRow), ("moon", editor.moons, MoonRow)):
        form |= {f"{noun}_{column}": [getattr(row, column) for row in rows] for column in shape._fields}
    return form


def test_only_a_new_underworld_campaign_begins_with_imperial_dates(gm):
    begun = [str(found(gm.user, "New", game_named(slug)).moment) for slug in ("underworld", "bughunters")]
    assert begun == ["001-1116, 00:00", "Day 1, 00:00"]


def test_every_place_that_shows_a_date_follows_the_calendar(gm, player):
    use_calendar(gm, "imperial", "360-1116")
    session = sessions.start(gm)
    wait(gm, days=6, hours=4)
    sessions.end(gm)
    pages = [
        read(player, "table_part", "clock"),
        Seated(player).log,
        read(player, "timeline"),
        read(player, "session", session.uid),
    ]
    assert all("001-1117, 04:00" in page for page in pages)
    program = Program(player)
    assert program.read()["clock"]["text"] == "001-1117, 04:00"
    assert program.read("sessions")["items"][0]["ended_on"]["text"] == "001-1117"
    assert [program.read("calendar")[name] for name in ("kind", "year", "weekday")] == ["imperial", 1117, None]


@pytest.fixture
def played(gm):
    """It is day 11, a session ended on day 4, and a fair is ten days off."""
    session = sessions.start(gm)
    wait(gm, days=3, hours=20)
    sessions.end(gm)
    wait(gm, days=6, hours=14)
    add(gm, "Fair", "21", time="12:00")
    return lambda: (str(fresh(gm.campaign).moment), str(fresh(session).ended_on), dates(gm)["Fair"])


@pytest.mark.parametrize(
    ("others", "session", "fair"),
    [("stay", "Day 4, 20:00", "Day 21, 12:00"), ("move", "Day 34, 20:00", "Day 51, 12:00")],
)
def test_setting_the_date_leaves_other_dates_or_takes_them_along_and_can_be_undone(gm, played, others, session, fair):
    before, elapsed = played(), clock(gm.campaign)
    send(gm, "set_clock", date="41", time="03:00", others=others)
    assert (played(), clock(gm.campaign)) == (("Day 41, 03:00", session, fair), elapsed)
    assert not Event.objects.filter(kind="occasion").exists()
    undo_setting(gm)
    assert played() == before


def test_another_calendar_keeps_everything_as_far_from_today_and_is_undone_in_order(gm, played):
    before, elapsed = played(), clock(gm.campaign)
    use_calendar(gm, "gregorian", "25 Feb 2136")
    assert played() == ("25 February 2136, 10:00", "18 February 2136, 20:00", "6 March 2136, 12:00")
    first = Event.objects.get(kind="clock_set")
    use_calendar(gm, "imperial", "360-1116")
    assert (played(), clock(gm.campaign)) == (("360-1116, 10:00", "353-1116, 20:00", "005-1117, 12:00"), elapsed)
    assert "Undo that first" in send(gm, "undo_set_clock", first.uid).text
    undo_setting(gm)
    undo_setting(gm)
    assert played() == before


def test_an_event_still_falls_due_on_its_date_after_the_clock_is_set(gm, played):
    send(gm, "set_clock", date="20", time="23:15", others="stay")
    assert ("Fair" in wait(gm, hours=12, minutes=44), "Fair" in wait(gm, minutes=1)) == (False, True)


def test_editing_ones_own_calendar_keeps_events_dates_and_their_moon_and_can_be_undone(gm):
    use_calendar(gm, "own", **own_form(gm))
    add(gm, "Founding", "45 Sowing 100")
    howl = add(gm, "Howling", "today", repeat="moon:new:Lantern")
    before, form = dates(gm), own_form(gm)
    use_calendar(gm, "own", **form)
    assert Event.objects.filter(kind="clock_set").count() == 1

    form["month_days"][1], form["month_name"][1], form["moon_name"] = 40, "Planting", ["Ember"]
    use_calendar(gm, "own", **form)
    assert (dates(gm)["Founding"], fresh(howl).moon) == ("40 Planting 100", "Ember")
    undo_setting(gm)
    assert (dates(gm), fresh(howl).moon) == (before, "Lantern")


def preview(gm, **changes):
    seated = Seated(gm)
    return words(seated.client.post(f"{seated.address('preview_calendar')}?kind=own", own_form(gm) | changes))


def test_the_preview_takes_todays_weekday_and_moons_from_the_form(gm):
    shown = preview(gm, weekdays="Sun Moon Star", weekday=2, day=9, era="AR", moon_cycle="29,5", moon_full_in=0)
    assert all(each in shown for each in ("Star 9 Thaw 812 AR", "Lantern: full", "365 days, or 366"))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"month_days": ["thirty"]}, "“Thaw”, days: Enter a whole number"),
        ({"month_name": [""]}, "Month 1, name"),
        ({"month_name": ["Thaw"] * 61}, "room for 60 months"),
        ({"day": 46}, "Thaw has 45 days in 812"),
        ({"year": 0}, "no year 0"),
        ({"month": 99}, "which month"),
        ({"every": ""}, "how often a leap year comes"),
        ({"moon_cycle": "nan"}, "“Lantern”, cycle"),
        ({"moon_cycle": "2"}, "at least 4"),
        ({"weekdays": "x" * 41}, "longer than 40"),
    ],
)
def test_the_preview_says_what_is_wrong(gm, changes, complaint):
    assert complaint in preview(gm, **changes)


def test_a_calendar_begun_before_time_passed_does_not_turn_the_clock_back(gm):
    wait(gm, days=2)
    assert "has become Day 3" in use_calendar(gm, "gregorian", "1 May 2000", seen="Day 1").text
    assert fresh(gm.campaign).moment.date == "Day 3"


def test_a_week_passes_as_the_calendar_counts_it(gm):
    use_calendar(gm, "own", **own_form(gm))
    assert 'data-days="6">1 week' in Seated(gm).get("pass_time").text
    assert "Pass 12 days" in words(Seated(gm).get("search_suggestions", q="pass 2 weeks"))


def test_an_archive_carries_ones_own_calendar_with_its_undo_and_refuses_a_broken_one(gm, played, tmp_path):
    send(gm, "set_clock", date="15", time="03:00")
    before = dates(gm)
    use_calendar(gm, "own", **own_form(gm) | {"events": "distance"})
    morgan = moved(gm, tmp_path)
    assert (str(morgan.campaign.moment), dates(morgan)) == ("1 Thaw 812, 03:00", {"Fair": "7 Thaw 812, 12:00"})
    undo_setting(morgan)
    assert dates(morgan) == before

    contents = unpacked(tmp_path / "campaign.zip")
    [fair] = rows_in(contents, "occasions")
    for edit in ({"unit": "eon"}, {"every": 0}, {"day": 10**15}):
        with pytest.raises(Refusal, match="occasions"):
            imported(packed(with_rows(contents, "occasions", [fair | edit]), tmp_path / "edited.zip"))
    manifest = json.loads(contents["campaign.json"])
    manifest["campaign"]["own_calendar"]["months"] = []
    with pytest.raises(Refusal, match="at least one month"):
        imported(packed(contents | {"campaign.json": json.dumps(manifest)}, tmp_path / "edited.zip"))
