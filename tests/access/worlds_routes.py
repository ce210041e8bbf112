from tests.access.routes import GMS, Route
from tests.support.systems import switch_game


def in_a_world(**parameters):
    def prepare(cast):
        switch_game(cast.campaign, "twurps", "blank")
        return parameters

    return prepare


ROUTES = [
    Route("world", GMS, parameters=in_a_world()),
    Route("world_copy", GMS, "POST", parameters=in_a_world(), data=lambda cast: {"setting": "blank"}),
    Route("world_samples", GMS, parameters=in_a_world()),
    Route("world_part", GMS, parameters=in_a_world(part="peoples")),
    Route("world_entry", GMS, parameters=in_a_world(table="peoples")),
]
