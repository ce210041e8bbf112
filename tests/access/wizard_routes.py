from characters.wizard.models import Draft
from tests.access.routes import GMS, OWNER, OWNER_AND_GM, PLAYERS, Route

OWNER_ALONE = frozenset({OWNER})


def a_draft(cast):
    return {"uid": Draft.objects.create(campaign=cast.campaign, owner=cast.owner).uid}


ROUTES = [
    Route("wizard_start", PLAYERS, "POST"),
    Route("wizard", OWNER_AND_GM, parameters=a_draft),
    Route("wizard_story", OWNER_ALONE, parameters=a_draft),
    Route("wizard_answer", OWNER_ALONE, "POST", a_draft, lambda cast: {"at": "traits", "revision": 0}),
    Route("wizard_finish", OWNER_ALONE, "POST", a_draft, lambda cast: {"revision": 0}),
    Route("wizard_discard", OWNER_ALONE, "POST", a_draft),
    Route("draft_record", OWNER_AND_GM, parameters=a_draft),
    Route("creation_records", GMS),
    Route("creation_record", OWNER_AND_GM, parameters=lambda cast: {"uid": cast.character.uid}),
]
