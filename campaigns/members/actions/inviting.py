"""Making, revoking and accepting invitation links."""

from dataclasses import dataclass
from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.core.members import Member, Role
from campaigns.core.users import User
from campaigns.log.events import Notice
from campaigns.log.journal import writing, writing_as_gm
from campaigns.log.topics import Topic
from campaigns.members.actions.seating import names_beside
from campaigns.members.models import Invitation
from campaigns.members.names import free_name
from rules.refusal import Refusal

MOST_OPEN = 50
LEAST_TRUSTED_FIRST = (Role.SPECTATOR, Role.PLAYER, Role.GM)


@dataclass(frozen=True)
class Welcome:
    member: Member
    first_time: bool
    namesake: str = ""  # the name that they would have had, if someone here has it


def invite(gm: Member, role: Role, lasts: timedelta, key: str = "") -> Invitation:
    with writing_as_gm(gm, key) as journal:
        if Invitation.objects.open().filter(campaign=journal.campaign).count() >= MOST_OPEN:
            raise Refusal(f"A campaign can have {MOST_OPEN} open links. Revoke one first.")
        journal.refresh(Topic.INVITATIONS, public=False)
        return Invitation.objects.create(campaign=journal.campaign, role=role, expires_at=timezone.now() + lasts)


def revoke(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key, even_archived=True) as journal:
        _close(get_object_or_404(Invitation, campaign=journal.campaign, uid=uid))
        journal.refresh(Topic.INVITATIONS, public=False)


def admits_newcomers(token: str) -> bool:
    return Invitation.objects.open().filter(token=token, campaign__archived_at=None).exists()


def obstacle(invitation: Invitation, seat: Member | None) -> str:
    """Why the link will not seat this person, if it will not."""
    if seat and seat.removed_at and invitation.created_at <= seat.removed_at:
        return "You were removed from this campaign after this link was made. Ask the GM for a new one."
    if invitation.revoked_at:
        spent = "has been used or revoked" if invitation.role == Role.GM else "has been revoked"
        return f"This link {spent}. Ask the GM for a new one."
    if invitation.expires_at <= timezone.now():
        return "This link has expired. Ask the GM for a new one."
    if invitation.campaign.archived_at:
        return "This campaign is archived. Ask the GM to reopen it, then try the link again."
    return ""


def role_on_offer(invitation: Invitation, seat: Member | None) -> Role:
    """A former member who returns by a link made before they left gets no higher role than they had."""
    if seat and seat.left_at and invitation.created_at <= seat.left_at:
        return min(Role(invitation.role), Role(seat.role), key=LEAST_TRUSTED_FIRST.index)
    return Role(invitation.role)


def accept(invitation: Invitation, user: User) -> Welcome:
    newcomer = Member(campaign_id=invitation.campaign_id, user=user, name=user.name)
    with writing(newcomer) as journal:
        invitation.refresh_from_db()
        seat = Member.objects.filter(campaign=journal.campaign, user=user).first()
        if seat and not seat.left_at:
            return Welcome(seat, first_time=False)
        if reason := obstacle(invitation, seat):
            raise Refusal(reason)
        role = role_on_offer(invitation, seat)
        member = journal.author = seat or newcomer
        wanted, member.name = member.name, free_name(member.name, user.username, names_beside(member))
        member.role, member.left_at = role, None
        member.save()
        if role is Role.GM:  # A GM's link reveals every secret, so it works only once.
            _close(invitation)
            journal.refresh(Topic.INVITATIONS, public=False)
        journal.record(
            Notice(text=f"{member.name} {'returns' if seat else 'joins'} as a {role.noun}.", icon="user-plus")
        )
        journal.refresh(Topic.MEMBERS)
        return Welcome(member, first_time=seat is None, namesake="" if member.name == wanted else wanted)


def _close(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk, revoked_at=None).update(revoked_at=timezone.now())
