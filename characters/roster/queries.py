from dataclasses import dataclass

from django.db.models import Q

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journaled import Rows
from characters.core.models import Character, CharacterKind, kinds_known_to
from characters.core.visibility import CharacterView, view_for


@dataclass(frozen=True)
class CharacterRoster:
    party: list[CharacterView]
    offered: list[CharacterView]
    departed: list[CharacterView]  # the dead and the retired
    npcs: list[CharacterView]


def roster_for(member: Member) -> CharacterRoster:
    kinds, saved = kinds_known_to(member), Rows.to_read(member.campaign).where(Character, extra_in="")
    everyone = [view_for(each, member) for each in sorted(saved, key=Character.seniority) if each.kind in kinds]
    active = [character for character in everyone if character.active]
    return CharacterRoster(
        party=sorted((each for each in active if each.kind == CharacterKind.PLAYER), key=lambda each: not each.mine),
        offered=[each for each in active if each.offered],
        departed=[each for each in everyone if not each.active and not each.npc],
        npcs=[each for each in everyone if each.npc],
    )


def played_everywhere(user_id: int) -> list[tuple[Campaign, CharacterView]]:
    seated = Member.objects.current().filter(user=user_id, campaign__archived_at=None).select_related("campaign")
    seats = {seat.campaign_id: seat for seat in seated if seat.plays}
    theirs = Character.objects.party().filter(Q(owner__in=seats.values()) | Q(borrower__in=seats.values()))
    return [
        (seats[character.campaign_id].campaign, view_for(character, seats[character.campaign_id]))
        for character in theirs.with_players()
    ]
