"""The steps that a fight's Undo and Redo buttons offer."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from campaigns.core.members import Member
from campaigns.log.models import Change, Event
from play.undo.events import Retraced


@dataclass(frozen=True)
class UndoStep:
    """What a press of Undo or Redo would act on."""

    uid: str
    label: str


def to_undo(member: Member, thread: str) -> UndoStep | None:
    event = _steps(member, thread).filter(undone=False).first()
    return UndoStep(event.uid, label_of(event)) if event else None


def to_redo(member: Member, thread: str) -> UndoStep | None:
    """The step last undone, unless a new one has been taken since."""
    newest = Subquery(_steps(member, thread).values("sequence")[:1])
    since = Event.objects.filter(campaign=member.campaign_id, thread=thread, kind=Retraced.kind, sequence__gt=newest)
    undone: dict[str, str] = {}
    for retraced in map(Retraced.model_validate, since.order_by("sequence").values_list("payload", flat=True)):
        undone.pop(retraced.step, None)
        if retraced.undone:
            undone[retraced.step] = retraced.label
    return UndoStep(*undone.popitem()) if undone else None


def _steps(member: Member, thread: str) -> QuerySet[Event]:
    changed = Exists(Change.objects.filter(event=OuterRef("pk")))
    events = Event.objects.visible_to(member).filter(changed, thread=thread)
    return events.exclude(kind=Retraced.kind).order_by("-sequence")


def label_of(event: Event) -> str:
    return event.body.step_label() or "the last change"
