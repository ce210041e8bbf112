"""Whose seat a GM may look from, and what they may not do there."""

from django.db.models import QuerySet

from campaigns.members.models import Member, Role
from rules.refusal import Refusal


class CannotView(Exception):
    """The viewer is not a GM, or the other member has left or become one."""


def viewable_by(gm: Member) -> QuerySet[Member]:
    return Member.objects.current().filter(campaign=gm.campaign_id).exclude(role=Role.GM)


def watched_seat(viewer: Member, uid: str) -> Member:
    if not viewer.is_gm or not (seat := viewable_by(viewer).filter(uid=uid).select_related("user").first()):
        raise CannotView
    seat.campaign, seat.watched_by = viewer.campaign, viewer
    return seat


def refuse_if_watched(member: Member) -> None:
    if member.watched_by:
        raise Refusal(f"You are viewing as {member.name}, so nothing can be changed. Stop viewing to act as yourself.")
