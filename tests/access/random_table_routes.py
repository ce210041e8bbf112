from play.models import RandomTable
from rules.random_tables.table import RollableTable, Row
from tests.access.routes import GMS, MEMBERS, PLAYERS, Route


def a_table(shared):
    def made(cast):
        stored = RandomTable(campaign=cast.campaign, shared=shared)
        stored.adopt(RollableTable("Weather", "1d2", (Row(1, 1, "Rain"), Row(2, 2, "Sun"))))
        stored.save()
        return {"uid": stored.uid}

    return made


def typed(cast):
    return {"name": "Winds", "dice": "d2", "label": "1-2", "text": "Calm", "revision": 1, "start": 0, "stop": 2}


def pasted(cast):
    return {"pasted": "1-3|Calm\n4|Gale"}


BOTH = ("GET", "POST")
SHARED, SECRET = a_table(shared=True), a_table(shared=False)
ROUTES = [
    Route("random_tables", MEMBERS),
    Route("random_table_picker", PLAYERS),
    *(Route("random_table_new", GMS, method, data=typed) for method in BOTH),
    Route("random_table_outlook", GMS, "POST", data=typed),
    *(Route("random_table_import", GMS, method, data=pasted) for method in BOTH),
    *(Route("random_table_edit", GMS, method, SHARED, typed) for method in BOTH),
    *(Route("random_table_replace", GMS, method, SHARED, pasted) for method in BOTH),
    *(Route(f"random_table_{verb}", GMS, "POST", SHARED) for verb in ("share", "copy", "delete")),
    Route("random_table_csv", MEMBERS, parameters=SHARED),
    Route("random_table_csv", GMS, parameters=SECRET),
    Route("random_table", MEMBERS, parameters=SHARED),
    Route("random_table_roll", PLAYERS, "POST", SHARED),
    Route("random_table", GMS, parameters=SECRET),
    Route("random_table_roll", GMS, "POST", SECRET),
]
