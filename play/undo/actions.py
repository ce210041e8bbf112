"""Undo and Redo in a fight. Its steps are the actions logged in its thread, so the log is the only stack."""

from campaigns.core.members import Member
from campaigns.log import undoing
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Audience, Event
from campaigns.log.topics import Topic
from play.undo.events import Retraced
from play.undo.queries import label_of, to_redo, to_undo
from rules.refusal import Refusal


def enter(journal: Journal, thread: str) -> None:
    """Makes whatever the journal changes a step of that fight."""
    if thread:
        journal.thread = thread
        journal.refresh(Topic.FIGHT, public=False)


def retrace_fight(member: Member, thread: str, uid: str, *, back: bool) -> list[str]:
    """Returns the values that were skipped. The page sends the step's uid, so a stale page undoes nothing."""
    with writing_as_gm(member) as journal:
        offered = to_undo(member, thread) if back else to_redo(member, thread)
        if offered is None or offered.uid != uid:
            raise Refusal("The fight has moved on since. Look again at what the button would do.")
        try:
            return retrace(journal, journal.campaign.event_set.get(uid=uid), back=back, skip_clashes=True)
        except Refusal as refusal:
            raise Refusal(f"Could not {'undo' if back else 'redo'} “{offered.label}”. {refusal.message}") from refusal


def retrace(journal: Journal, event: Event, *, back: bool, skip_clashes: bool = False) -> list[str]:
    """Undoes or redoes any action. If it was a step of a fight, the fight's Undo and Redo buttons follow."""
    if event.thread:
        enter(journal, event.thread)
        first = event if event.sequence == event.step else journal.campaign.event_set.get(sequence=event.step)
        journal.record(Retraced(step=first.uid, label=label_of(first), undone=back), Audience.SECRET)
    return undoing.retrace(journal, event, back=back, skip_deleted=back, skip_clashes=skip_clashes)
