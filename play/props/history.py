"""The latest things done to a prop, for a GM to take back."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.log.models import Change, Event
from play.props.events import PropEdited
from play.results.events import Played

MOST_STEPS = 8


@dataclass(frozen=True)
class Step:
    uid: str
    label: str
    undone: bool
    address: str  # undoes it, or redoes it if it is undone


def latest_steps(member: Member, uid: str) -> list[Step]:
    require_gm(member)
    changing = Change.objects.filter(campaign=member.campaign_id, subject=uid).values("event")
    events = Event.objects.visible_to(member).filter(kind__in=(PropEdited.kind, Played.kind)).among(changing)
    return [_step(member, event) for event in events.order_by("-sequence")[:MOST_STEPS]]


def _step(member: Member, event: Event) -> Step:
    way = "redo" if event.undone else "undo"
    route = f"{way}_result" if event.kind == Played.kind else f"prop_{way}"
    return Step(
        event.uid, event.body.step_label(), event.undone, reverse(route, args=[member.campaign.slug, event.uid])
    )
