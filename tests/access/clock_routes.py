from campaigns.log.journal import writing
from play.clock.events import TimePassed
from tests.access.routes import GMS, Route


def a_passage(cast):
    with writing(cast.gm) as journal:
        event = journal.record(TimePassed(span="1 day", until="Day 2, 00:00"))
    return {"uid": event.uid}


ROUTES = [
    Route("set_clock", GMS),
    Route("set_clock", GMS, "POST", data=lambda cast: {"reckoning": "count", "day": 12, "time": "04:10"}),
    Route("pass_time", GMS),
    Route("preview_time", GMS, "POST", data=lambda cast: {"days": 1}),
    Route("confirm_time", GMS, "POST", data=lambda cast: {"days": 1}),
    Route("undo_time", GMS, "POST", parameters=a_passage),
    Route("party_overview", GMS),
]
