from campaigns.log.models import Event
from lore.recaps import actions
from tests.access.campaign_routes import session
from tests.access.routes import GMS, MEMBERS, OWNER_AND_GM, PLAYERS, Route


def recap(cast):
    place = session(cast)
    actions.save(cast.gm, place["uid"], "We won.", publish=True)
    return place


def entry(cast):
    session(cast)
    return {"uid": Event.objects.filter(campaign=cast.campaign, listed=True).latest("sequence").uid}


ROUTES = [
    Route("campaign_story", MEMBERS),
    Route("campaign_quests", MEMBERS),
    Route("campaign_group", MEMBERS),
    Route("news", MEMBERS),
    Route("news_read", MEMBERS, "POST"),
    Route("timeline", MEMBERS, data=lambda cast: {"page": 1}),
    Route("session_text", MEMBERS, "GET", session),
    Route("session_csv", MEMBERS, "GET", session),
    Route("recap", MEMBERS, "GET", recap),
    Route("recap_edit", GMS, "GET", session),
    Route("recap_edit", GMS, "POST", session, lambda cast: {"text": "We won.", "opened_at": "2026-01-01T00:00Z"}),
    Route("recap_news", GMS, "GET", session, lambda cast: {"opened_at": "2026-01-01T00:00Z"}),
    Route("recap_withdraw", GMS, "POST", recap),
    Route("notes", MEMBERS, "GET", session),
    Route("note_jot", PLAYERS),
    Route("note_jot", PLAYERS, "POST", data=lambda cast: {"text": "The key is brass.", "session": ""}),
    Route("note_delete", OWNER_AND_GM, "POST", lambda cast: {"uid": actions.jot(cast.owner, "Brass").uid}),
    Route("log_star", PLAYERS, "POST", entry, lambda cast: {"starred": "yes"}),
]
