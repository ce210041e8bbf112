"""Money is stored in the smallest coin, so it is converted when a table changes which coin that is."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from campaigns.log.journal import Journal
from campaigns.log.models import Change
from campaigns.log.topics import Topic
from characters.core.models import Character
from play.loot.ledger import MONEY
from play.loot.models import Stash
from rules.rulebook import Rulebook
from rules.sheets import MOST_MONEY


def revalue_purses(journal: Journal, after: Rulebook, titles: Sequence[str]) -> None:
    """Converts recorded changes too, for ledgers and undo. Nothing changes in value, so nothing is logged."""
    campaign = journal.campaign
    if (rate := after.game.exchange_rate(campaign.rulebook, after)) == 1:
        return
    for rows, field in ((Character.with_deleted, "stored_sheet"), (Stash.objects, "contents")):
        holders: list[Any] = list(rows.filter(campaign=campaign).only(field))
        for sheet in filter(None, (getattr(each, field) for each in holders)):
            sheet["money"] = _at_rate(sheet.get("money", 0), rate)
        rows.bulk_update(holders, [field], batch_size=100)
    changes = list(Change.objects.filter(campaign=campaign, path=MONEY))
    for change in changes:
        change.before, change.after = _at_rate(change.before, rate), _at_rate(change.after, rate)
    Change.objects.bulk_update(changes, ["before", "after"], batch_size=100)
    journal.refresh(Topic.LOOT)


def _at_rate(amount: Any, rate: Fraction) -> Any:
    return max(-MOST_MONEY, min(round(amount * rate), MOST_MONEY)) if isinstance(amount, int) else amount
