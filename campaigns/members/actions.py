"""Changes to who sits at a campaign, and in what role."""

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.accounts.models import fold
from campaigns.log.happenings import AccessChanged, Notice
from campaigns.log.journal import Journal, writing
from campaigns.log.models import Audience
from campaigns.members.authority import writing_as_gm
from campaigns.members.models import Invitation, Member, Role
from campaigns.members.signals import seat_lost
from rules.refusal import Refusal


def change_role(gm: Member, uid: str, role: Role, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        member = _seated(journal, uid)
        if member.role != role:
            journal.record(Notice(text=f"{member.name} is now a {role.noun}.", icon="users"))
            _recast(journal, member, role)


def hand_over(gm: Member, uid: str, key: str = "") -> None:
    """The other member becomes a GM, and this one a player."""
    with writing_as_gm(gm, key) as journal:
        heir = _seated(journal, uid)
        if heir == gm:
            raise Refusal("Choose someone else to hand the campaign to.")
        journal.record(Notice(text=f"{gm.name} hands the campaign over to {heir.name}.", icon="crown"))
        if not heir.is_gm:
            _recast(journal, heir, Role.GM)
        _recast(journal, gm, Role.PLAYER)


def remove(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key, even_archived=True) as journal:
        member = _seated(journal, uid)
        if member == gm:
            raise Refusal("To give up your own seat, leave the campaign.")
        journal.record(Notice(text=f"{gm.name} removes {member.name} from the campaign.", icon="log-out"))
        member.removed_at = timezone.now()
        member.save(update_fields=["removed_at"])
        _unseat(journal, member)


def leave(member: Member, key: str = "") -> None:
    with writing(member, key, even_archived=True) as journal:
        journal.record(Notice(text=f"{member.name} leaves the campaign.", icon="log-out"))
        _unseat(journal, member)


def rename(member: Member, name: str, key: str = "") -> None:
    with writing(member, key) as journal:
        if name == member.name:
            return
        if any(fold(other.name) == fold(name) for other in _others(member)):
            raise Refusal("Someone here goes by that name already. Choose another.", field="name")
        journal.record(Notice(text=f"{member.name} now goes by {name}.", icon="user"))
        member.name = name
        member.save(update_fields=["name"])
        journal.refresh("members", "here", "characters")


def _seated(journal: Journal, uid: str) -> Member:
    member = get_object_or_404(Member.objects.current(), campaign=journal.campaign, uid=uid)
    member.campaign = journal.campaign
    return member


def _others(member: Member) -> list[Member]:
    seats = Member.objects.current().filter(campaign=member.campaign_id)
    return list(seats.exclude(pk=member.pk).select_related("user"))


def _recast(journal: Journal, member: Member, role: Role) -> None:
    if member.is_gm:
        _step_down(journal, member)
    member.role = role
    member.save(update_fields=["role"])
    _announce(journal, member)


def _unseat(journal: Journal, member: Member) -> None:
    if member.is_gm:
        _step_down(journal, member)
    member.left_at = timezone.now()
    member.save(update_fields=["left_at"])
    _announce(journal, member)


def _step_down(journal: Journal, gm: Member) -> None:
    if not any(other.is_gm and other.user and other.user.is_active for other in _others(gm)):
        raise Refusal("A campaign needs a GM. First make someone else a GM, or delete the campaign.")
    # They have seen these links, and could use one to take the role back.
    Invitation.objects.open().filter(campaign=journal.campaign, role=Role.GM).update(revoked_at=timezone.now())
    journal.refresh("invitations", public=False)


def _announce(journal: Journal, member: Member) -> None:
    journal.record(AccessChanged(), Audience.PRIVATE, member)
    journal.refresh("members", "here")
    if member.left_at or not member.plays:
        seat_lost.send(Member, journal=journal, member=member)
