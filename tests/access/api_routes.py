"""The walk calls the API's routes with each person's token."""

from campaigns.log.models import Event
from campaigns.sessions.actions import start
from campaigns.tokens.actions import issue
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from lore.wiki.models import Page
from play.chat.actions import Manner, roll
from tests.access.routes import ANYONE, GMS, MEMBERS, NOBODY, OWNER_AND_GM, PLAYERS, SIGNED_IN, Route
from tests.support.cast import make_character


def campaign(cast):
    return {"campaign": cast.campaign.slug}


def character(cast):
    return campaign(cast) | {"character": cast.character.uid}


def npc(cast):
    return campaign(cast) | {"character": make_character(None, campaign=cast.campaign, kind="npc").uid}


def gear(cast):
    return character(cast) | {"path": "sheet.gear"}


def item(cast):
    return gear(cast) | {"entry": cast.character.sheet.gear[0].id}


def session(cast):
    return campaign(cast) | {"session": start(cast.gm).uid}


def page(audience):
    def parameters(cast):
        made = wiki.create(cast.gm, Content("The Hive"))
        Page.objects.filter(pk=made.pk).update(audience=audience)
        return campaign(cast) | {"page": made.uid}

    return parameters


def entry(audience):
    def parameters(cast):
        roll(cast.owner, "d6", Manner(audience))
        return campaign(cast) | {"entry": Event.objects.filter(kind="rolled").latest("pk").uid}

    return parameters


def token(cast):
    issue(cast.owner.user, "Bot")
    return {"token_id": cast.owner.user.api_tokens.latest("pk").pk}


def renaming(cast):
    return {"changes": [{"path": "name", "before": "Okafor", "after": "Ada"}]}


ROUTES = [
    Route("tokens", SIGNED_IN),
    Route("tokens", SIGNED_IN, "POST", data=lambda cast: {"name": "Bot"}),
    Route("token_revoke", SIGNED_IN, "POST", token),  # It does nothing to anyone else's.
    Route("webhook", GMS),
    Route("webhook_save", GMS, "POST"),
    Route("webhook_test", GMS, "POST"),
    Route("webhook_remove", GMS, "POST"),
    Route("api_root", ANYONE),
    Route("api_docs", ANYONE),
    Route("api_schema", ANYONE),
    Route("api_unknown", NOBODY, parameters=lambda cast: {"rest": "nowhere"}),
    Route("api_get_me", SIGNED_IN),
    Route("api_list_campaigns", SIGNED_IN),
    Route("api_get_campaign", MEMBERS, parameters=campaign),
    Route("api_list_characters", MEMBERS, parameters=campaign),
    Route("api_get_character", MEMBERS, parameters=character),
    Route("api_get_character", GMS, parameters=npc),
    Route("api_edit_character", OWNER_AND_GM, "PATCH", character, renaming),
    Route("api_add_list_entry", OWNER_AND_GM, "POST", gear, lambda cast: {"values": {"name": "Rope"}}),
    Route("api_remove_list_entry", OWNER_AND_GM, "DELETE", item),
    Route("api_roll_dice", PLAYERS, "POST", campaign, lambda cast: {"notation": "d6"}),
    Route("api_list_checks", OWNER_AND_GM, parameters=character),
    Route(
        "api_roll_check",
        OWNER_AND_GM,
        "POST",
        character,
        lambda cast: {"check": f"check:{cast.character.sheet.areas[0].id}"},
    ),
    Route("api_list_log_entries", MEMBERS, parameters=campaign),
    Route("api_get_log_entry", MEMBERS, parameters=entry("public")),
    Route("api_get_log_entry", OWNER_AND_GM, parameters=entry("gm")),
    Route("api_list_sessions", MEMBERS, parameters=campaign),
    Route("api_get_session", MEMBERS, parameters=session),
    Route("api_get_calendar", MEMBERS, parameters=campaign),
    Route("api_list_calendar_events", MEMBERS, parameters=campaign),
    Route("api_list_timeline", MEMBERS, parameters=campaign),
    Route("api_list_planned_sessions", MEMBERS, parameters=campaign),
    Route("api_list_facts", MEMBERS, parameters=campaign),
    Route("api_list_pages", MEMBERS, parameters=campaign),
    Route("api_get_page", MEMBERS, parameters=page("everyone")),
    Route("api_get_page", GMS, parameters=page("gm")),
    Route("api_list_appearances", MEMBERS, parameters=page("everyone")),
]
