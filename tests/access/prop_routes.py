from django.utils import timezone

from campaigns.log.journal import writing
from campaigns.log.models import Audience
from play.props.events import PropEdited
from tests.access.routes import GMS, MEMBERS, OWNER_AND_GM, Route
from tests.support.systems import bank, hacker, make_prop, switch_game

KIND = "computer-system"


def in_cyberpunk(cast):
    cast.campaign.character_set.exclude(pk=cast.character.pk).update(deleted_at=timezone.now())
    switch_game(cast.campaign, "twurps", "cyberpunk")
    cast.character.stored_sheet = hacker().stored()
    cast.character.save()


def shelf(cast):
    in_cyberpunk(cast)
    return {"kind": KIND}


def prop(shown="table", **more):
    def made(cast):
        in_cyberpunk(cast)
        return {"uid": make_prop(cast.campaign, bank(), shown=shown).uid, **more}

    return made


def move(shown):
    return lambda cast: {"prop": prop(shown)(cast)["uid"], "uid": cast.character.uid, "move_slug": "hack-enter"}


def step(cast):
    with writing(cast.gm) as journal:
        return {"uid": journal.record(PropEdited(label="Added a port"), Audience.SECRET).uid}


ROUTES = [
    Route("props", MEMBERS, parameters=shelf),
    Route("prop_new", GMS, "POST", shelf),
    Route("prop", MEMBERS, parameters=prop(kind=KIND)),
    Route("prop", GMS, parameters=prop("hidden", kind=KIND)),
    Route("prop_live", MEMBERS, parameters=prop()),
    *(Route(name, GMS, "POST", prop()) for name in ("prop_field", "prop_show", "prop_copy", "prop_delete")),
    *(Route("prop_tool", GMS, method, prop(tool_slug="add")) for method in ("GET", "POST")),
    *(Route("prop_move", OWNER_AND_GM, method, move("table")) for method in ("GET", "POST")),
    *(Route("prop_move", GMS, method, move("hidden")) for method in ("GET", "POST")),
    *(Route(name, GMS, "POST", step) for name in ("prop_undo", "prop_redo")),
]
