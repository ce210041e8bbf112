from campaigns.schedule.actions import personal, planning, repeating
from tests.access.routes import ANYONE, GMS, MEMBERS, PLAYERS, SIGNED_IN, Route
from tests.campaigns.schedule.planning import in_days, typed


def an_evening(cast):
    return {"uid": planning.schedule(cast.gm, in_days(3)).uid}


def a_series(cast):
    return {"uid": repeating.begin(cast.gm, in_days(3, repeat="monthly")).uid}


def a_feed(cast):
    personal.set_feed(cast.gm.user, on=True)
    return {"token": cast.gm.user.calendar_token}


def a_plan(cast):
    return typed(in_days(4, repeat="monthly"))


ROUTES = [
    Route("evenings", MEMBERS),
    Route("evening_next", MEMBERS),
    Route("evening_new", GMS),
    Route("evening_new", GMS, "POST", data=a_plan),
    Route("evening_edit", GMS, parameters=an_evening),
    Route("evening_edit", GMS, "POST", parameters=an_evening, data=a_plan),
    Route("evening_cancel", GMS, "POST", parameters=an_evening),
    Route("evening_restore", GMS, "POST", parameters=an_evening),
    Route("evening_answer", PLAYERS, "POST", parameters=an_evening, data=lambda cast: {"reply": "yes"}),
    Route("series_edit", GMS, parameters=a_series),
    Route("series_edit", GMS, "POST", parameters=a_series, data=a_plan),
    Route("series_end", GMS, "POST", parameters=a_series),
    Route("calendar", SIGNED_IN),
    Route("calendar", SIGNED_IN, "POST", data=lambda cast: {"time_zone": "Asia/Tokyo"}),
    Route("calendar_renew", SIGNED_IN, "POST"),
    Route("calendar_revoke", SIGNED_IN, "POST"),
    Route("calendar_feed", ANYONE, parameters=a_feed),
]
