from lore.vaults import actions
from tests.access.routes import GMS, MEMBERS, Route
from tests.lore.vaults.zipping import a_zip
from tests.support.jobs import run_jobs

NOTES = {"Dock Nine.md": "Wet."}


def a_preview(cast):
    actions.preview(cast.gm, a_zip(NOTES))
    return {"uid": run_jobs().uid}


ROUTES = [
    *(Route("notes_import", GMS, method, data=lambda cast: {"upload": a_zip(NOTES)}) for method in ("GET", "POST")),
    Route("notes_confirm", GMS, "POST", a_preview, lambda cast: {"clashes": "skip"}),
    Route("notes_export", MEMBERS, "POST"),
]
