"""Takes back, or makes again, what an action changed. Every Undo, Redo, Revert and Restore ends here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from campaigns.core.campaigns import CampaignRow
from campaigns.log.journal import Journal
from campaigns.log.journaled import JOURNALED, Journaled
from campaigns.log.models import Audience, Change, Event
from rules.refusal import Refusal
from rules.sheets import edits
from rules.sheets.edits import Edit, Impossible

Planned = tuple[Journaled[Any], Change, Edit]  # the edit that takes the change back, or makes it again


def retrace(
    journal: Journal, event: Event, *, back: bool, skip_deleted: bool = False, skip_clashes: bool = False
) -> list[str]:
    """Undoes or redoes all of the event's action. Returns the names of the values that `skip_clashes` left alone."""
    if event.undone == back:
        raise Refusal("That has already been undone." if back else "That has not been undone.")
    planned = _plan(journal, _changes_of(event, taken_back=not back), back=back, skip_deleted=skip_deleted)
    clashes = {change: f"{row}’s {change.label}" for row, change in _clashes(planned)} if skip_clashes else {}
    _carry_out(journal, [each for each in planned if each[1] not in clashes], back=back)
    _mark(journal, event, undone=back)
    return list(dict.fromkeys(clashes.values()))


def retrace_changes(journal: Journal, changes: Sequence[Change], *, back: bool) -> None:
    """Undoes or redoes only these changes, and leaves the rest of their actions in place."""
    _carry_out(journal, _plan(journal, changes, back=back), back=back)


def mark_undone(journal: Journal, event: Event) -> None:
    """Marks an action as undone when the caller has reversed its changes itself."""
    event.changes.update(taken_back=True)
    _mark(journal, event, undone=True)


def _changes_of(event: Event, *, taken_back: bool) -> list[Change]:
    return list(
        Change.objects.filter(event__campaign=event.campaign_id, event__sequence=event.step, taken_back=taken_back)
    )


def _plan(journal: Journal, changes: Sequence[Change], *, back: bool, skip_deleted: bool = False) -> list[Planned]:
    for label in {change.model for change in changes}:
        if issubclass(model := JOURNALED[label], CampaignRow):
            journal.rows.among(model, {change.subject for change in changes if change.model == label})
    planned = []
    for change in reversed(changes) if back else changes:
        if row := journal.rows.find(JOURNALED[change.model], change.subject):
            planned.append((row, change, change.edit.reversed() if back else change.edit))
        elif not skip_deleted:
            raise Refusal("Something that it changed has been deleted since.")
    return planned


def _carry_out(journal: Journal, planned: Sequence[Planned], *, back: bool) -> None:
    """Counters are reversed by their difference. Any other value that has changed since is a clash."""
    before = {row: row.document() for row in dict.fromkeys(row for row, _, _ in planned)}
    by_row = _by_row(planned)
    try:
        for row, own in groupby(planned, key=lambda each: each[0]):
            journal.apply(row, [edit for _, _, edit in own], echo=True)
        for row, document in before.items():
            row.require_possible(document, row.document(), [edit for _, edit in by_row[id(row)]])
    except Impossible as impossible:
        raise Impossible(f"{impossible.message} Take back the later change first, or edit it by hand.") from impossible
    Change.objects.filter(pk__in=[change.pk for _, change, _ in planned]).update(taken_back=back)


def _by_row(planned: Sequence[Planned]) -> dict[int, list[tuple[Change, Edit]]]:
    found = defaultdict(list)
    for row, change, edit in planned:
        found[id(row)].append((change, edit))
    return found


def _clashes(planned: Sequence[Planned]) -> Iterator[tuple[Journaled[Any], Change]]:
    by_row = _by_row(planned)
    for row in dict.fromkeys(row for row, _, _ in planned if row.edited_by_hand):
        document, own = row.document(), dict(by_row[id(row)])
        # Some changes are possible only together, as a weapon's new ammunition and its count are.
        if _after(row, document, list(own.values())) is None:
            for change, edit in own.items():
                if (changed := _after(row, document, [edit])) is None:
                    yield row, change
                document = changed or document


def _after(row: Journaled[Any], document: Any, made: list[Edit]) -> Any:
    """The document with the edits, or None if they cannot be made."""
    with suppress(Refusal):
        row.require_possible(document, changed := edits.apply(document, made), made)
        return changed
    return None


def _mark(journal: Journal, event: Event, *, undone: bool) -> None:
    # An action logs a handful of events; the bound lets the sequence's index find them.
    nearby = Event.objects.filter(campaign=journal.campaign, sequence__range=(event.step, event.step + 1000))
    events = list(nearby.filter(step=event.step))
    copies = [copy for each in events if each.revealed and (copy := _revealed_copy(each))]
    journal.mark(*events, *copies, undone=undone)


def _revealed_copy(secret: Event) -> Event | None:
    later = Event.objects.filter(campaign=secret.campaign_id, sequence__gt=secret.sequence, kind=secret.kind)
    copies = later.filter(revealed=True, audience=Audience.TABLE, undone=secret.undone).order_by("sequence")
    return next((copy for copy in copies if copy.body == secret.body.revealed()), None)
