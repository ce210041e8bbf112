"""Undo and redo. A fight's steps are the actions logged in its thread, so the log is the only stack."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from campaigns.core.members import Member
from campaigns.log import undoing
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Audience, Change, Event
from play.fights.clashes import passing_over
from play.fights.events import Retraced, Stepped
from play.results.events import Applied, Played
from play.state.encounters import TOPIC
from rules.refusal import Refusal

STEPS = "steps"  # the topic of the Undo and Redo buttons alone


@dataclass(frozen=True)
class Retraceable:
    """What a press of Undo or Redo would act on."""

    uid: str
    label: str


def enter(journal: Journal, thread: str) -> None:
    """Makes whatever the journal changes a step of that fight."""
    if thread:
        journal.thread = thread
        journal.refresh(TOPIC, public=False)


def to_undo(member: Member, thread: str) -> Retraceable | None:
    event = _steps(member, thread).filter(undone=False).first()
    return Retraceable(event.uid, _label(event)) if event else None


def to_redo(member: Member, thread: str) -> Retraceable | None:
    """The step last undone, unless a new one has been taken since."""
    newest = Subquery(_steps(member, thread).values("sequence")[:1])
    since = Event.objects.filter(campaign=member.campaign_id, thread=thread, kind=Retraced.kind, sequence__gt=newest)
    undone: dict[str, str] = {}
    for retraced in map(Retraced.model_validate, since.order_by("sequence").values_list("payload", flat=True)):
        undone.pop(retraced.step, None)
        if retraced.undone:
            undone[retraced.step] = retraced.label
    return Retraceable(*undone.popitem()) if undone else None


def retrace(member: Member, thread: str, uid: str, *, back: bool) -> list[str]:
    """Returns the values left alone. The page names its step, so that a stale page never takes back another."""
    with writing_as_gm(member) as journal:
        offered = to_undo(member, thread) if back else to_redo(member, thread)
        if offered is None or offered.uid != uid:
            raise Refusal("The fight has moved on since. Look again at what the button would do.")
        event = journal.campaign.event_set.get(uid=uid)
        try:
            with passing_over(event, back=back) as left_alone:
                (undo if back else redo)(journal, event)
        except Refusal as refusal:
            raise Refusal(f"Could not {'undo' if back else 'redo'} “{offered.label}”. {refusal.message}") from refusal
        return left_alone


def undo(journal: Journal, event: Event) -> None:
    _note(journal, event, undone=True)
    undoing.undo(journal, event, skip_deleted=True)


def redo(journal: Journal, event: Event) -> None:
    _note(journal, event, undone=False)
    undoing.redo(journal, event)


def _note(journal: Journal, event: Event, *, undone: bool) -> None:
    if event.thread:
        enter(journal, event.thread)
        first = event if event.sequence == event.step else journal.campaign.event_set.get(sequence=event.step)
        journal.record(Retraced(step=first.uid, label=_label(first), undone=undone), Audience.SECRET)


def _steps(member: Member, thread: str) -> QuerySet[Event]:
    changed = Exists(Change.objects.filter(event=OuterRef("pk")))
    events = Event.objects.visible_to(member).filter(changed, thread=thread)
    return events.exclude(kind=Retraced.kind).order_by("-sequence")


def _label(event: Event) -> str:
    match event.body:
        case Stepped(label=label) | Applied(label=label):
            return label
        case Played(actor=actor, title=title):
            return f"{actor} {title}"
    return "the last change"
