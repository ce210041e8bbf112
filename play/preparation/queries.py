from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from play.preparation.models import NEXT, Preparation


def preparations_for(gm: Member) -> QuerySet[Preparation]:
    require_gm(gm)
    return Preparation.objects.filter(campaign=gm.campaign_id).select_related("session")


def find(gm: Member, uid: str = NEXT) -> Preparation:
    """By its own uid or its session's. The coming session's is unsaved until something is put in it."""
    if uid == NEXT:
        return _of_session(gm, None)
    return get_object_or_404(preparations_for(gm), Q(uid=uid) | Q(session__uid=uid))


def at_the_table(gm: Member) -> Preparation:
    """The live session's or, between sessions, the coming one's."""
    return _of_session(gm, gm.campaign.live_session_id)


def last_prepared(gm: Member) -> Preparation | None:
    """The latest session that had anything prepared."""
    return preparations_for(gm).exclude(session=None).exclude(notes="", links=[]).order_by("session__started_at").last()


def _of_session(gm: Member, session: int | None) -> Preparation:
    return preparations_for(gm).filter(session=session).first() or Preparation(campaign=gm.campaign)
