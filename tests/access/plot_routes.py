from lore.clues import actions as clues
from lore.objectives import actions as objectives
from lore.progress_clocks import actions as progress_clocks
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from tests.access.routes import GMS, MEMBERS, OWNER_AND_GM, PLAYERS, Route


def clue(*told):
    def parameters(cast):
        [made] = clues.prepare(cast.gm, ["The lift is rigged."])
        for reader in told:
            clues.reveal(cast.gm, made.uid, [reader if reader == "*" else getattr(cast, reader).uid])
        return {"uid": made.uid}

    return parameters


def latest_reveal(cast):
    return {"entry": cast.campaign.discovery_set.latest("pk").entry}


def quest(*, locked=False):
    def parameters(cast):
        sharing = wiki.Sharing("everyone", locked=locked)
        return {"page": wiki.create(cast.gm, Content("Get out", kind="quest"), sharing).uid}

    return parameters


def objective(*, secret=False, locked=False):
    def parameters(cast):
        page = quest(locked=locked)(cast)["page"]
        return {"uid": objectives.add(cast.gm, page, objectives.NewObjective("Find the lift", secret)).uid}

    return parameters


def clock(cast):
    return {"uid": progress_clocks.create(cast.gm, progress_clocks.Design("Flood", shown=True)).uid}


def sending(**data):
    return lambda cast: data


def in_the_api(parameters, name):
    return lambda cast: {"campaign": cast.campaign.slug, name: next(iter(parameters(cast).values()))}


def campaign(cast):
    return {"campaign": cast.campaign.slug}


WORKING = {
    "objective_edit": sending(text="Find the stairs"),
    "objective_settle": sending(outcome="done"),
    "objective_move": sending(way="up"),
    "objective_delete": sending(),
}
ROUTES = [
    Route("preparation_plots", GMS),
    Route("clues", MEMBERS),
    Route("clues_passages", MEMBERS),
    Route("clues_add", GMS),
    Route("clues_add", GMS, "POST", data=sending(text="One\nTwo")),
    Route("clue", MEMBERS, parameters=clue("*")),
    Route("clue", OWNER_AND_GM, parameters=clue("owner")),
    Route("clue", GMS, parameters=clue()),
    Route("clue_edit", GMS, parameters=clue("*")),
    Route("clue_edit", GMS, "POST", clue("*"), sending(text="It is slow.")),
    Route("clue_tick", GMS, "POST", clue("*"), sending(ticked="yes")),
    Route("clue_reveal", GMS, parameters=clue("owner")),
    Route("clue_reveal", GMS, "POST", clue("owner"), sending(to="everyone")),
    Route("clue_pass_on", OWNER_AND_GM, "POST", clue("owner")),
    Route("clue_pass_on", PLAYERS, "POST", clue("*")),
    Route("clue_take_back", GMS, "POST", clue("*"), latest_reveal),
    Route("clue_delete", GMS, "POST", clue("*")),
    Route("objective_add", PLAYERS, "POST", quest(), sending(text="Find the lift")),
    Route("objective_add", GMS, "POST", quest(locked=True), sending(text="Find the lift")),
    Route("objective_edit", PLAYERS, parameters=objective()),
    Route("objective_edit", GMS, parameters=objective(secret=True)),
    Route("objective_reveal", GMS, "POST", objective(secret=True)),
    *(Route(name, PLAYERS, "POST", objective(), data) for name, data in WORKING.items()),
    *(Route(name, GMS, "POST", objective(secret=True), data) for name, data in WORKING.items()),
    Route("objective_settle", GMS, "POST", objective(locked=True), sending(outcome="done")),
    Route("progress_clocks", MEMBERS),
    Route("progress_clock_new", GMS),
    Route("progress_clock_new", GMS, "POST", data=sending(name="Flood", segments=4)),
    Route("progress_clock_edit", GMS, parameters=clock),
    Route("progress_clock_edit", GMS, "POST", clock, sending(name="Fire", segments=6)),
    Route("progress_clock_move", GMS, "POST", clock, sending(by=1)),
    Route("progress_clock_show", GMS, "POST", clock, sending(shown="no")),
    Route("progress_clock_put_away", GMS, "POST", clock, sending(away="yes")),
    Route("progress_clock_delete", GMS, "POST", clock),
    Route("api_list_clues", MEMBERS, parameters=campaign),
    Route("api_reveal_clue", GMS, "POST", in_the_api(clue("owner"), "clue"), sending(to="everyone")),
    Route("api_list_objectives", MEMBERS, parameters=in_the_api(quest(), "page")),
    Route("api_settle_objective", PLAYERS, "PATCH", in_the_api(objective(), "objective"), sending(outcome="done")),
    Route(
        "api_settle_objective", GMS, "PATCH", in_the_api(objective(secret=True), "objective"), sending(outcome="done")
    ),
    Route("api_list_progress_clocks", MEMBERS, parameters=campaign),
    Route("api_move_progress_clock", GMS, "POST", in_the_api(clock, "progress_clock"), sending(by=1)),
]
