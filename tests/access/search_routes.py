from campaigns.log.events import Notice
from campaigns.log.journal import writing
from tests.access.routes import MEMBERS, Route


def an_entry(cast):
    with writing(cast.gm) as journal:
        return {"uid": journal.record(Notice(text="Okafor wakes.")).uid}


def a_search(cast):
    return {"q": "okafor", "in": "characters", "page": "1"}


ROUTES = [
    Route("search", MEMBERS, data=a_search),
    Route("search_suggestions", MEMBERS, data=a_search),
    Route("log_at", MEMBERS, parameters=an_entry),
    Route("log_newer", MEMBERS, parameters=an_entry),
]
