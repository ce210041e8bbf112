from campaigns.sessions import actions as sessions
from tests.access.routes import GMS, MEMBERS, Route
from tests.lore.wiki.pages import make_page


def a_page(cast):
    return {"uid": make_page(cast.gm).uid}


ROUTES = [
    *(Route(name, MEMBERS, parameters=a_page) for name in ("appearances", "appearances_card")),
    Route("stage_recap", GMS, "POST", lambda cast: {"uid": sessions.start(cast.gm).uid}),
]
