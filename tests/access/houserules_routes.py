from campaigns.models import SavedRulebook
from tests.access.routes import GMS, MEMBERS, Route


def a_table(cast):
    return {"table": "sundries"}


def a_saved_rulebook(cast):
    return {"uid": SavedRulebook.objects.create(campaign=cast.campaign, author=cast.gm, before="copying").uid}


ROUTES = [
    Route("house_rules", MEMBERS),
    Route("house_rules_defaults", GMS, "POST"),
    Route("house_rules_earlier", GMS, "POST", parameters=a_saved_rulebook),
    Route("house_table_together", GMS, "POST", parameters=a_table),
    Route("house_table_csv", MEMBERS, parameters=a_table),
    Route("house_table", GMS, parameters=a_table),
    Route("house_table_preview", GMS, "POST", parameters=a_table),
    Route("house_table_revise", GMS, "POST", parameters=a_table),
    Route("house_table_save", GMS, "POST", parameters=a_table),
]
