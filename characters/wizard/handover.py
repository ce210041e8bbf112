"""An answer redirects to the next screen, which would replay at once all that the answer has just replayed."""

from collections import OrderedDict
from threading import Lock
from typing import Any

from characters.wizard.models import Draft, Progress
from rules.rulebook import Rulebook

MOST_KEPT = 32

_kept: OrderedDict[int, tuple[dict[str, Any], Rulebook, Progress]] = OrderedDict()
_lock = Lock()


def leave(draft: Draft, progress: Progress) -> None:
    """`progress` is the whole replay of the draft as it has just been saved."""
    with _lock:
        _kept[draft.pk] = (draft.stored_record, draft.campaign.rulebook, progress)
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)


def take(draft: Draft, at: str) -> Progress | None:
    """Only once, and only if replaying as far as `at` would come to the same."""
    with _lock:
        record, book, progress = _kept.pop(draft.pk, (None, None, None))
    if progress and progress.waiting and progress.waiting.key == at:
        return progress if (record, book) == (draft.stored_record, draft.campaign.rulebook) else None
    return None
