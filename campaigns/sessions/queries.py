from typing import Any

from django.db.models import Max, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.models import Event


def sessions_of(campaign: Campaign) -> QuerySet[GameSession]:
    return campaign.gamesession_set.all()


def find_session(campaign: Campaign, uid: str) -> GameSession:
    return get_object_or_404(sessions_of(campaign), uid=uid)


def latest_session(campaign: Campaign) -> GameSession | None:
    """The live one, if there is one."""
    if live := campaign.live_session:
        live.campaign = campaign
    return live or sessions_of(campaign).first()


def next_number(campaign: Campaign) -> int:
    return int(sessions_of(campaign).aggregate(highest=Max("number", default=0))["highest"]) + 1


def attendance(session: GameSession) -> QuerySet[Member]:
    """While a session is live, anyone who has acted in it counts too. They are stored when it ends."""
    present = Q(pk__in=session.attendees.values("pk"))
    if session.is_live:
        # Only these show activity. An event that merely redraws an old entry carries that entry's author.
        acts = Event.objects.filter(Q(listed=True) | Q(changes__isnull=False), session=session)
        present |= Q(pk__in=acts.values("author"))
    return Member.objects.filter(present, campaign=session.campaign_id)


def details_of(session: GameSession) -> dict[str, Any]:
    """What a GM can correct, as its form has it."""
    attendees = sorted(attendance(session).values_list("uid", flat=True))
    return {"number": session.number, "title": session.title, "attendees": attendees}
