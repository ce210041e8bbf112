from lore.places import actions as places
from lore.relations.actions import editing, undoing
from lore.relations.models import Fact, FactKind
from tests.access.routes import GM, GMS, MEMBERS, OWNER, OWNER_AND_GM, PLAYERS, Route
from tests.lore.wiki.pages import a_picture_file, make_page


def _port(cast, audience="everyone", locked=False):
    return make_page(cast.gm if audience == "gm" else cast.owner, "Port", "Wet.", audience, locked=locked, kind="place")


def _related(cast, by=GM, secret=False, **options):
    port, vex = _port(cast, **options), make_page(cast.gm, "Vex", kind="person")
    editing.relate(cast.gm, vex.uid, FactKind.IN, port.uid)
    step = editing.relate(getattr(cast, by), port.uid, FactKind.NAMED, vex.uid, "ruled by", secret=secret)
    return step, Fact.objects.get(source=port)


def a_place(**options):
    return lambda cast: {"uid": _related(cast, **options)[1].source.uid}


def a_fact(**options):
    return lambda cast: {"uid": _related(cast, **options)[1].uid}


def a_step(by, undone=False):
    def parameters(cast):
        step, _ = _related(cast, by)
        if undone:
            undoing.retrace(cast.gm, step.uid, back=True)
        return {"uid": step.uid}

    return parameters


def a_map(pin=False, secret=False, **options):
    def parameters(cast):
        made = places.add_map(cast.gm, _port(cast, **options).uid, a_picture_file(), secret=secret)
        places.add_pin(cast.gm, made.uid, make_page(cast.gm, "Inn").uid, (40, 60))
        return {"uid": Fact.objects.get(on_map=made.uid).uid if pin else made.uid}

    return parameters


def some_relations(cast):
    _related(cast)
    return {}


def a_choice(**data):
    return lambda cast: {"other": make_page(cast.gm, "The Reach").uid, **data}


def a_file(cast):
    return {"picture": a_picture_file()}


ROUTES = [
    Route("relations", MEMBERS, parameters=some_relations),
    Route("places", MEMBERS, parameters=some_relations),
    Route("page_relations", MEMBERS, parameters=a_place()),
    Route("page_relations", GMS, parameters=a_place(audience="gm")),
    Route("fact_new", PLAYERS, parameters=a_place()),
    Route("fact_new", OWNER_AND_GM, "POST", a_place(locked=True), a_choice(way="in")),
    Route("fact_new", GMS, "POST", a_place(), a_choice(way="in", secret="on")),
    Route("fact_matches", PLAYERS, parameters=a_place()),
    Route("fact", OWNER_AND_GM, parameters=a_fact(locked=True)),
    Route("fact", GMS, parameters=a_fact(secret=True)),
    Route("fact", PLAYERS, "POST", a_fact(), lambda cast: {"words": "taxed by"}),
    Route("fact_reveal", GMS, "POST", a_fact(secret=True)),
    Route("fact_hide", GMS, "POST", a_fact()),
    Route("fact_remove", OWNER_AND_GM, "POST", a_fact(locked=True)),
    Route("fact_remove", GMS, "POST", a_fact(secret=True)),
    Route("fact_undo", OWNER_AND_GM, "POST", a_step(OWNER)),
    Route("fact_undo", GMS, "POST", a_step(GM)),
    Route("fact_redo", OWNER_AND_GM, "POST", a_step(OWNER, undone=True)),
    Route("place_map", MEMBERS, parameters=a_map()),
    Route("place_map", GMS, parameters=a_map(secret=True)),
    Route("place_map_new", PLAYERS, parameters=a_place()),
    Route("place_map_new", OWNER_AND_GM, "POST", a_place(locked=True), a_file),
    Route("place_map_picture", OWNER_AND_GM, "POST", a_map(locked=True), a_file),
    Route("pin_new", PLAYERS, parameters=a_map()),
    Route("pin_new", OWNER_AND_GM, "POST", a_map(locked=True), a_choice(x=5, y=5)),
    Route("pin_move", OWNER_AND_GM, "POST", a_map(pin=True, locked=True), lambda cast: {"x": 5, "y": 5}),
    Route("pin_move", GMS, "POST", a_map(pin=True, secret=True), lambda cast: {"x": 5, "y": 5}),
    Route("scene_from_map", GMS, "POST", a_map()),
]
