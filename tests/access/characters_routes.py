from characters.core.models import CharacterKind
from characters.portraits.actions import set_portrait
from tests.access.routes import GMS, MEMBERS, OWNER_AND_GM, PLAYERS, Route
from tests.characters.editing import edit, picture
from tests.support.cast import make_character


def owned(cast):
    return {"uid": cast.character.uid}


def gear(cast):
    return owned(cast) | {"path": "sheet.gear"}


def of_kind(kind):
    return lambda cast: {"uid": make_character(None, campaign=cast.campaign, kind=kind).uid}


def before_a_change(cast):
    edit(cast.owner, cast.character, "notes", "Owes Lind a drink")
    return owned(cast) | {"before": cast.campaign.event_set.latest("sequence").uid}


def with_a_portrait(cast):
    set_portrait(cast.owner, cast.character.uid, picture(), "")
    cast.character.refresh_from_db()
    return owned(cast) | {"name": cast.character.portrait}


ROUTES = [
    Route("characters", MEMBERS),
    Route("party", MEMBERS),
    Route("character_new", PLAYERS),
    Route("character_blank", PLAYERS, "POST", data=lambda cast: {"name": "Lind"}),
    Route("character_generate", GMS, "POST", data=lambda cast: {"kind": "ready"}),
    Route("sheet", MEMBERS, parameters=owned),
    Route("sheet", GMS, parameters=of_kind(CharacterKind.NPC)),
    Route("sheet_live", MEMBERS, parameters=owned),
    Route("sheet_live", GMS, parameters=of_kind(CharacterKind.NPC)),
    Route("character_print", OWNER_AND_GM, parameters=owned),
    Route("character_print", GMS, parameters=of_kind(CharacterKind.NPC)),
    Route("character_print_blank", MEMBERS),
    Route("sheet_field", OWNER_AND_GM, "POST", owned),
    Route("sheet_field", GMS, "POST", of_kind(CharacterKind.READY_MADE)),
    Route("sheet_stock", OWNER_AND_GM, parameters=gear),
    Route("sheet_add", OWNER_AND_GM, "POST", gear),
    Route("sheet_remove", OWNER_AND_GM, "POST", lambda cast: gear(cast) | {"entry": "rope"}),
    Route("character_history", OWNER_AND_GM, parameters=owned),
    Route("character_history", GMS, parameters=of_kind(CharacterKind.READY_MADE)),
    Route("character_history_before", OWNER_AND_GM, parameters=before_a_change),
    Route("character_revert", OWNER_AND_GM, "POST", owned),
    Route("portrait", MEMBERS, parameters=with_a_portrait),
    Route("portrait_change", OWNER_AND_GM, parameters=owned),
    Route("portrait_change", OWNER_AND_GM, "POST", owned),
    Route("portrait_remove", OWNER_AND_GM, "POST", owned),
    Route("character_claim", PLAYERS, "POST", of_kind(CharacterKind.READY_MADE)),
    Route("character_claim", GMS, "POST", of_kind(CharacterKind.NPC)),
    Route("character_offer", GMS, "POST", of_kind(CharacterKind.NPC)),
    Route("character_withdraw", GMS, "POST", of_kind(CharacterKind.READY_MADE)),
    Route("character_give", GMS, parameters=owned),
    Route("character_give", GMS, "POST", owned),
    Route("character_lend", GMS, parameters=owned),
    Route("character_lend", GMS, "POST", owned),
    Route("character_end_loan", OWNER_AND_GM, "POST", owned),
    Route("character_status", OWNER_AND_GM, "POST", owned, lambda cast: {"status": "retired"}),
    Route("character_status", GMS, "POST", owned, lambda cast: {"status": "dead"}),
    Route("character_delete", OWNER_AND_GM, "POST", owned),
]
