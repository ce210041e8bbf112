"""Drafts are replayed under the current rules, so their owners are told when a change of tables alters one."""

from collections.abc import Sequence

from campaigns.log.journal import Journal
from characters.wizard.models import Draft, DraftState, Progress
from characters.wizard.screens import first_open_key
from characters.wizard.story import lines_of
from rules.game import Created
from rules.procedures import replay
from rules.refusal import Refusal
from rules.rulebook import Rulebook


def note_on_drafts(journal: Journal, after: Rulebook, titles: Sequence[str]) -> None:
    for draft in Draft.objects.filter(campaign=journal.campaign, state=DraftState.OPEN, revision__gt=0):
        record, was, now = draft.record, _under(journal.campaign.rulebook, draft), _under(after, draft)
        if _reading(was) != _reading(now):
            record.stood_at = first_open_key(was) if record.stood_at is None else record.stood_at
            record.changed_tables = list(dict.fromkeys([*record.changed_tables, *titles]))
            Draft.objects.filter(pk=draft.pk).update(stored_record=record.model_dump(mode="json"))


def _under(book: Rulebook, draft: Draft) -> Progress:
    try:
        return replay(book.game.create(book), draft.record)
    except Refusal:
        return Progress()


def _reading(progress: Progress) -> object:
    """Everything that a replay has produced, for comparison."""
    sheet = progress.result.sheet if isinstance(progress.result, Created) else progress.stage and progress.stage.sheet
    return first_open_key(progress), lines_of(progress.trail), sheet
