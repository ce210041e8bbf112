from typing import Any

from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from play.results.events import Consequence
from play.state.props import Prop
from play.state.table import table_in
from rules.refusal import Refusal
from rules.sheets import edits


def take_effect(journal: Journal, consequence: Consequence) -> None:
    """Applies edits that were worked out when the move began, so they are checked against the sheet as it is now."""
    uid = consequence.character
    row: Journaled[Any] | None = table_in(journal).character(uid) or journal.rows.find(Prop, uid)
    if row is None:
        raise Refusal(f"{consequence.name} has been deleted.")
    before = row.document()
    journal.apply(row, edits.within_bounds(before, consequence.edits))
    row.require_possible(before, row.document(), consequence.edits)
