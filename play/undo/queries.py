"""The steps that a fight's Undo and Redo buttons offer."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.core.members import Member
from campaigns.log.models import Change, Event
from foundation.db.lookups import row_from, run, select_from
from play.undo.events import Retraced

_EVENTS, _CHANGES = Event._meta.db_table, Change._meta.db_table
# Asked after every step, so it is worded here once.
_STEPS_AND_RETRACINGS = f"""
    {select_from(Event)} WHERE campaign_id = %s AND thread = %s AND sequence < %s
    AND (kind = %s OR EXISTS (SELECT 1 FROM "{_CHANGES}" WHERE event_id = "{_EVENTS}".id))
    ORDER BY sequence DESC LIMIT %s
"""


class UndoStep(NamedTuple):
    """What a press of Undo or Redo would act on."""

    uid: str
    label: str


def steps_on_offer(gm: Member, thread: str) -> tuple[UndoStep | None, UndoStep | None]:
    """The newest step that stands; and the one last undone, unless a new one has been taken since."""
    redo, settled, past_newest = None, set[str](), False
    for event in _newest_first(gm.campaign_id, thread):
        if isinstance(event.body, Retraced):
            if event.body.undone and not (past_newest or redo or event.body.step in settled):
                redo = UndoStep(event.body.step, event.body.label)
            settled.add(event.body.step)
        elif event.is_visible_to(gm):
            if not event.undone:
                return UndoStep(event.uid, label_of(event)), redo
            past_newest = True
    return None, redo


def to_undo(gm: Member, thread: str) -> UndoStep | None:
    return steps_on_offer(gm, thread)[0]


def to_redo(gm: Member, thread: str) -> UndoStep | None:
    return steps_on_offer(gm, thread)[1]


def _newest_first(campaign: int, thread: str) -> Iterator[Event]:
    before, most = 2**62, 1  # The first is usually the answer.
    while found := run(_STEPS_AND_RETRACINGS, [campaign, thread, before, Retraced.kind, most]):
        for stored in found:
            yield (event := row_from(Event, stored))
        before, most = event.sequence, min(most * 8, 512)


def label_of(event: Event) -> str:
    return event.body.step_label() or "the last change"
