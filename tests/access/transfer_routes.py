from django.core.files.uploadedfile import SimpleUploadedFile

from characters.portraits.actions import set_portrait
from characters.transfers import actions
from tests.access.routes import GMS, OWNER, OWNER_AND_GM, PLAYERS, Route
from tests.lore.wiki.pages import a_picture_file


def a_file(cast):
    written = actions.export(cast.owner, cast.character.uid).model_dump_json()
    return {"file": SimpleUploadedFile("Okafor.json", written.encode())}


def an_arrival(cast):
    return {"uid": actions.bring(cast.owner, a_file(cast)["file"]).uid}


def one_with_a_portrait(cast):
    set_portrait(cast.owner, cast.character.uid, a_picture_file(), "")
    return an_arrival(cast)


ROUTES = [
    Route("character_download", OWNER_AND_GM, parameters=lambda cast: {"uid": cast.character.uid}),
    Route("character_bring", PLAYERS, "POST", data=a_file),
    Route("arrival", OWNER_AND_GM, parameters=an_arrival),
    Route("arrival_portrait", OWNER_AND_GM, parameters=one_with_a_portrait),
    *(Route(name, GMS, "POST", an_arrival) for name in ("arrival_accept", "arrival_decline")),
    Route("arrival_withdraw", frozenset({OWNER}), "POST", an_arrival),
]
