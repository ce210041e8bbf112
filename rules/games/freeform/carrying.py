"""A sheet from another campaign. One id may stand for different fields in two layouts, so values go by name."""

from collections.abc import Sequence

from rules.games.freeform.data import LAYOUT
from rules.games.freeform.layout import STORES, Held, lay_out
from rules.games.freeform.sheet import Persona
from rules.grids.ids import claim_id
from rules.layouts.fields import Field, Kind
from rules.layouts.revising import id_called
from rules.rulebook import Rulebook
from rules.tables import Table


def carried_in(book: Rulebook, sheet: Persona) -> tuple[Persona, list[str]]:
    layout = book[LAYOUT]
    stores = {store: _renumbered(layout, kind, getattr(sheet, store)) for kind, store in STORES.items()}
    sheet = sheet.model_copy(update=stores)
    names = ", ".join(dict.fromkeys(orphan.entry.name for orphan in lay_out(book, sheet).set_aside))
    return sheet, [f"This layout has no such field, so these are kept under Set aside: {names}."] if names else []


def _renumbered(layout: Table[Field], kind: Kind, entries: Sequence[Held]) -> list[Held]:
    """Each takes the id of its namesake, or the one that a field of its name would get if the GM added it."""
    wanted = [id_called(layout, entry.name, kind) for entry in entries]
    taken = {*wanted, *(row.id for row in (*layout, *layout.retired))}
    ids = [claim_id(each, taken) if each in wanted[:place] else each for place, each in enumerate(wanted)]
    return [entry.model_copy(update={"id": new}) for entry, new in zip(entries, ids, strict=True)]
