"""The next steps that sit on a result: applying what it did, and taking that back."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from campaigns.log.entries import listed_for
from campaigns.log.journal import writing_as_gm
from campaigns.log.models import Audience, Event
from play.moves.finishing import affected_by, take_effect
from play.results.events import Applied, Played
from play.undo import actions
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
            actions.enter(journal, event.thread)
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
            actions.undo(journal, application)
        actions.undo(journal, event)


def redo(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        actions.redo(journal, _result(member, uid)[0])


def _result(member: Member, uid: str) -> tuple[Event, Played]:
    event = get_object_or_404(listed_for(member), uid=uid)
    if not isinstance(event.body, Played):
        raise Http404
    return event, event.body
