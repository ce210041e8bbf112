"""Which characters a member is offered at the table."""

from django.db.models import Q

from campaigns.core.members import Member
from characters.core.models import Character, CharacterKind, CharacterQuerySet, Status
from play.state.fights import Fight, running_fight


def in_play(member: Member) -> CharacterQuerySet:
    """The living that the member knows of, the party first."""
    return in_play_during(running_fight(member.campaign) if member.is_gm else None, member)


def in_play_during(fight: Fight | None, member: Member) -> CharacterQuerySet:
    """Extras count only while they are in the running fight."""
    # Through the campaign, so that every character shares its rulebook and none queries for it.
    known: CharacterQuerySet = member.campaign.character_set.visible_to(member)
    living = known.filter(status=Status.ACTIVE).exclude(kind=CharacterKind.READY_MADE)
    cast = [each.id for each in fight.turns.combatants] if fight else []
    present = living.filter(Q(extra_in="") | Q(uid__in=cast))
    return present.with_players().order_by("-kind", "created_at", "pk")


def companions_of(member: Member, character_uid: str) -> list[Character]:
    """The rest of the party. Someone outside it has none."""
    party = list(member.campaign.character_set.party())
    others = [each for each in party if each.uid != character_uid]
    return others if len(others) < len(party) else []
