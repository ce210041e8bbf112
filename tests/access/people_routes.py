from lore.people.actions import editing, joining
from tests.access.routes import GMS, OWNER, OWNER_AND_GM, PLAYERS, Route
from tests.lore.wiki.pages import make_page
from tests.support.cast import make_character
from tests.support.people import a_connected_sheet, make_locale
from tests.support.systems import switch_game


def a_person(locked=False, **more):
    return lambda cast: {"uid": make_page(cast.owner, "Voss", kind="person", locked=locked).uid, **more}


def a_joined_page(cast):
    return {"uid": joining.make_page(cast.gm, cast.character.uid).uid, "verb": "part"}


def a_new_status(cast):
    return {"uid": editing.change(cast.owner, a_person()(cast)["uid"], {"status": "dead"}).uid}


def the_character(name):
    return lambda cast: {name: cast.character.uid}


def somebody_connected(cast):
    switch_game(cast.campaign, "underworld")
    return {"uid": make_character(cast.owner, sheet=a_connected_sheet()).uid}


def a_locale(cast):
    return {"uid": make_locale(cast.gm).uid}


BOTH = ("GET", "POST")
ROUTES = [
    Route("page_facts", PLAYERS, "GET", a_person()),
    Route("page_facts", OWNER_AND_GM, "POST", a_person(locked=True), lambda cast: {"status": "dead"}),
    Route("page_picture_remove", OWNER_AND_GM, "POST", a_person(locked=True)),
    Route("page_facts_ruling", GMS, "POST", a_joined_page),
    Route("page_facts_undo", frozenset({OWNER}), "POST", a_new_status),
    Route("character_page_new", OWNER_AND_GM, "POST", the_character("uid")),
    Route("page_sheet", GMS, "GET", a_person()),
    *(Route("page_sheet_from", GMS, method, a_person(source="blank")) for method in BOTH),
    *(Route("character_page", GMS, method, the_character("key")) for method in BOTH),
    *(Route("character_bring_in", GMS, method, the_character("uid"), lambda cast: {"to": "new"}) for method in BOTH),
    Route("acquaintance_page", OWNER_AND_GM, "POST", somebody_connected, lambda cast: {"acquaintance": "fence"}),
    Route("prop_page", GMS, "POST", a_locale),
]
