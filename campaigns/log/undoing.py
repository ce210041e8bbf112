"""Takes back, or makes again, everything that one action changed."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.apps import apps

from campaigns.clock.models import Clock
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from campaigns.log.models import Audience, Change, Event
from rules.refusal import Refusal
from rules.sheets.edits import Edit, Impossible


def undo(journal: Journal, event: Event, *, skip_deleted: bool = False) -> None:
    if event.undone:
        raise Refusal("That has already been undone.")
    take_back(journal, [change for change in _changes_of(event) if not change.taken_back], skip_deleted=skip_deleted)
    _mark(journal, event, undone=True)


def redo(journal: Journal, event: Event) -> None:
    if not event.undone:
        raise Refusal("That has not been undone.")
    restore(journal, [change for change in _changes_of(event) if change.taken_back])
    _mark(journal, event, undone=False)


def take_back(journal: Journal, changes: Sequence[Change], *, skip_deleted: bool = False) -> None:
    """Counters go back by their difference; anything else that has changed since is a clash."""
    runs = _by_row(journal, changes[::-1], skip_deleted=skip_deleted)
    _make(journal, [(row, [change.edit.reversed() for change in own]) for row, own in runs])
    Change.objects.filter(pk__in=[change.pk for change in changes]).update(taken_back=True)


def restore(journal: Journal, changes: Sequence[Change]) -> None:
    _make(journal, [(row, [change.edit for change in own]) for row, own in _by_row(journal, changes)])
    Change.objects.filter(pk__in=[change.pk for change in changes]).update(taken_back=False)


def _make(journal: Journal, runs: Sequence[tuple[Journaled[Any], list[Edit]]]) -> None:
    before = {row: row.document() for row in dict(runs)}
    try:
        for row, made in runs:
            journal.apply(row, made, echo=True)
        for row, document in before.items():
            row.require_possible(
                document, row.document(), [edit for each, made in runs if each is row for edit in made]
            )
    except Impossible as impossible:
        raise Impossible(f"{impossible.message} Take back the later change first, or edit it by hand.") from impossible


def _changes_of(event: Event) -> list[Change]:
    return list(Change.objects.filter(event__campaign=event.campaign_id, event__sequence=event.step))


def _by_row(
    journal: Journal, changes: Sequence[Change], *, skip_deleted: bool = False
) -> list[tuple[Journaled[Any], list[Change]]]:
    rows: dict[tuple[str, str], Journaled[Any] | None] = {Clock.ADDRESS: Clock(journal.campaign)}
    runs = []
    for (model, uid), run in groupby(changes, key=lambda change: (change.model, change.subject)):
        if (model, uid) not in rows:
            rows[model, uid] = apps.get_model(model).objects.filter(campaign=journal.campaign, uid=uid).first()
        if (row := rows[model, uid]) is None:
            if skip_deleted:
                continue
            raise Refusal("Something that it changed has been deleted since.")
        row.campaign = journal.campaign  # type: ignore[attr-defined]
        runs.append((row, list(run)))
    return runs


def _mark(journal: Journal, event: Event, *, undone: bool) -> None:
    # An action logs a handful of events; the bound lets the sequence's index find them.
    nearby = Event.objects.filter(campaign=journal.campaign, sequence__range=(event.step, event.step + 1000))
    for each in nearby.filter(step=event.step):
        journal.mark(each, undone=undone)
        if each.revealed and (copy := _revealed_copy(each)):
            journal.mark(copy, undone=undone)


def _revealed_copy(secret: Event) -> Event | None:
    later = Event.objects.filter(campaign=secret.campaign_id, sequence__gt=secret.sequence, kind=secret.kind)
    copies = later.filter(revealed=True, audience=Audience.TABLE, undone=secret.undone).order_by("sequence")
    return next((copy for copy in copies if copy.body == secret.body.revealed()), None)
