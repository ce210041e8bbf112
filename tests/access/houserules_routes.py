from tests.access.routes import GMS, MEMBERS, Route


def a_table(cast):
    return {"table": "sundries"}


ROUTES = [
    Route("house_rules", MEMBERS),
    Route("house_rules_defaults", GMS, "POST"),
    Route("house_table_csv", MEMBERS, parameters=a_table),
    Route("house_table", GMS, parameters=a_table),
    Route("house_table_preview", GMS, "POST", parameters=a_table),
    Route("house_table_revise", GMS, "POST", parameters=a_table),
    Route("house_table_save", GMS, "POST", parameters=a_table),
]
