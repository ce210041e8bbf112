from campaigns.lifecycle.actions import deleting
from characters.roster.actions.deleting import delete
from tests.access.routes import GMS, OWNER_AND_GM, PLAYERS, Route


def deleted_campaign(cast):
    deleting.delete(cast.gm, cast.campaign.name)
    return {"slug": cast.campaign.slug}


def deleted_character(cast):
    delete(cast.owner, cast.character.uid)
    return {"uid": cast.character.uid}


ROUTES = [
    Route("campaign_restore", GMS, "POST", deleted_campaign),
    Route("campaign_destroy", GMS, "POST", deleted_campaign),
    Route("characters_deleted", PLAYERS),
    Route("character_restore", OWNER_AND_GM, "POST", deleted_character),
]
