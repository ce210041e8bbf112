from tests.access.routes import GMS, Route
from tests.support.systems import switch_game


def with_a_layout(**parameters):
    def prepare(cast):
        switch_game(cast.campaign, "freeform", "bare")
        return parameters

    return prepare


def a_passage(cast):
    return {"name": "Looks", "kind": "passage"}


ROUTES = [
    Route("layout", GMS, parameters=with_a_layout()),
    Route("layout_preview", GMS, "POST", parameters=with_a_layout(), data=a_passage),
    Route("layout_save", GMS, "POST", parameters=with_a_layout(), data=a_passage),
    Route("layout_initiative", GMS, "POST", parameters=with_a_layout(), data=lambda cast: {"roll": "try"}),
    Route("layout_start_again", GMS, "POST", parameters=with_a_layout(), data=lambda cast: {"setting": "story"}),
    Route("layout_move", GMS, "POST", parameters=with_a_layout(field="try")),
    Route("layout_remove", GMS, "POST", parameters=with_a_layout(field="try")),
]
