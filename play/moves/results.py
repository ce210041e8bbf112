"""The next steps that sit on a result: applying what it did, and taking that back."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.log.entries import listed_for
from campaigns.log.models import Audience, Event
from campaigns.members.authority import writing_as_gm
from campaigns.members.models import Member
from play.encounters import history
from play.moves.finishing import affected_by, take_effect
from play.moves.happenings import Applied, Played
from rules.refusal import Refusal
from rules.sheets.edits import Edit


def apply(member: Member, uid: str, consequence_id: str = "") -> None:
    """Applies one held consequence, or all of them. One that is already applied is left alone."""
    with writing_as_gm(member) as journal:
        event, played = _result(member, uid)
        if event.undone:
            raise Refusal("That has been undone.")
        chosen = [each for each in played.waiting if consequence_id in ("", each.id)]
        if chosen:
            label = ", ".join(f"{each.label} to {each.name}" for each in chosen)
            history.enter(journal, event.thread)
            journal.record(Applied(label=label), Audience.SECRET)
        for each in chosen:
            take_effect(journal, affected_by(journal, each), each)
        marks = [Edit(path=f"consequences.{each.id}.applied", label="", before=False, after=True) for each in chosen]
        journal.apply(event, marks)


def undo(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        event, _ = _result(member, uid)
        applications = Event.objects.filter(
            changes__campaign=journal.campaign, changes__subject=uid, kind=Applied.kind, undone=False
        )
        for application in applications.distinct().order_by("-sequence"):
            history.undo(journal, application)
        history.undo(journal, event)


def redo(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        history.redo(journal, _result(member, uid)[0])


def _result(member: Member, uid: str) -> tuple[Event, Played]:
    event = get_object_or_404(listed_for(member), uid=uid)
    if not isinstance(event.happening, Played):
        raise Http404
    return event, event.happening
