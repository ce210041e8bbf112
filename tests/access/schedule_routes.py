from campaigns.schedule.actions import personal, planning, polling, repeating
from tests.access.routes import ANYONE, GMS, MEMBERS, PLAYERS, SIGNED_IN, Route
from tests.campaigns.schedule.planning import in_days, proposing, typed


def an_evening(cast):
    return {"uid": planning.schedule(cast.gm, in_days(3)).uid}


def a_series(cast):
    return {"uid": repeating.begin(cast.gm, in_days(3, repeat="monthly")).uid}


def a_feed(cast):
    personal.set_feed(cast.gm.user, on=True)
    return {"token": cast.gm.user.calendar_token}


def a_plan(cast):
    return typed(in_days(4, repeat="monthly"))


def a_poll(cast):
    return {"uid": polling.propose(cast.gm, proposing(3, 4)).uid}


def a_proposal(cast):
    return {"uid": polling.propose(cast.gm, proposing(3, 4)).proposals.first().uid}


def a_settled_poll(cast):
    return {"uid": polling.choose(cast.gm, a_proposal(cast)["uid"]).poll.uid}


def a_polled_campaign(cast):
    a_poll(cast)
    return {"campaign": cast.campaign.slug}


ROUTES = [
    *(Route("poll_new", GMS, method, data=lambda cast: proposing(3, 4)) for method in ("GET", "POST")),
    *(Route("poll_edit", GMS, method, a_poll, lambda cast: proposing(3, 5)) for method in ("GET", "POST")),
    Route("poll_withdraw", GMS, "POST", a_poll),
    Route("poll_reopen", GMS, "POST", a_settled_poll),
    Route("poll_vote", PLAYERS, "POST", a_proposal, lambda cast: {"reply": "yes"}),
    Route("poll_choose", GMS, "POST", a_proposal),
    Route("api_get_poll", MEMBERS, parameters=a_polled_campaign),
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
