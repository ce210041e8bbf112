from campaigns.clock.events import ClockSet
from campaigns.log.journal import writing
from foundation.web.revisions import Revision
from lore.occasions import actions as occasions
from play.clock.events import TimePassed
from tests.access.routes import GMS, MEMBERS, Route

FAIR = {"title": "The fair", "date": "3", "audience": "everyone"}


def a_passage(cast):
    with writing(cast.gm) as journal:
        event = journal.record(TimePassed(span="1 day", until="Day 2, 00:00"))
    return {"uid": event.uid}


def a_setting(cast):
    with writing(cast.gm) as journal:
        event = journal.record(ClockSet(moment="Day 2, 00:00"))
    return {"uid": event.uid}


def an_occasion(**fields):
    return lambda cast: {"uid": occasions.add(cast.gm, FAIR | fields).uid}


def an_edit(cast):
    fair = occasions.add(cast.gm, FAIR)
    return {"uid": occasions.edit(cast.gm, fair.uid, Revision({}, {"date": "4"}))[1].uid}


ROUTES = [
    Route("set_clock", GMS),
    Route("set_clock", GMS, "POST", data=lambda cast: {"date": "12", "time": "04:10"}),
    Route("undo_set_clock", GMS, "POST", parameters=a_setting),
    Route("echo_date", GMS, data=lambda cast: {"date": "tomorrow"}),
    Route("pick_date", GMS, data=lambda cast: {"date": "3", "day": 40}),
    Route("change_calendar", GMS, data=lambda cast: {"kind": "own"}),
    Route("change_calendar", GMS, "POST", data=lambda cast: {"date": "3", "seen": "Day 1"}),
    Route("preview_calendar", GMS, "POST", data=lambda cast: {"date": "3"}),
    Route("month", MEMBERS, data=lambda cast: {"day": 3}),
    Route("occasion_new", GMS),
    Route("occasion_new", GMS, "POST", data=lambda cast: FAIR),
    Route("occasion_pages", GMS, data=lambda cast: {"page": "z"}),
    Route("occasion", MEMBERS, parameters=an_occasion()),
    Route("occasion", GMS, parameters=an_occasion(audience="secret")),
    Route("occasion_edit", GMS, parameters=an_occasion()),
    Route("occasion_edit", GMS, "POST", parameters=an_occasion(), data=lambda cast: FAIR | {"date": "4"}),
    Route("occasion_undo", GMS, "POST", parameters=an_edit),
    Route("occasion_delete", GMS, "POST", parameters=an_occasion()),
    Route("pass_time", GMS),
    Route("preview_time", GMS, "POST", data=lambda cast: {"days": 1}),
    Route("confirm_time", GMS, "POST", data=lambda cast: {"days": 1}),
    Route("undo_time", GMS, "POST", parameters=a_passage),
    Route("party_overview", GMS),
]
