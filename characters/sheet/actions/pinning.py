"""Copies table values onto existing sheets before the tables change, so that characters keep them."""

from collections.abc import Sequence

from pydantic import ValidationError

from campaigns.log.journal import Journal
from characters.core.models import Character
from rules.refusal import Refusal
from rules.rulebook import Rulebook


def pin_sheets(journal: Journal, after: Rulebook, titles: Sequence[str]) -> None:
    """Nothing that a sheet shows changes, so this is left out of the history."""
    book, changed = journal.campaign.rulebook, []
    for character in Character.with_deleted.filter(campaign=journal.campaign).only("stored_sheet"):
        try:
            sheet = book.game.sheet_type.load(character.stored_sheet)
        except (Refusal, ValidationError):  # One sheet that cannot be opened must not lock the GM out of the tables.
            continue
        if (pinned := book.game.pinned(book, sheet)) != sheet:
            character.stored_sheet = pinned.stored()
            changed.append(character)
    Character.with_deleted.bulk_update(changed, ["stored_sheet"], batch_size=100)
