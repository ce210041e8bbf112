"""Clues as one member may see them. A player is never told who else was told in private, or when."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString

from campaigns.core.cache import CampaignCache
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from lore.clues.models import Clue, Discovery
from lore.wiki.plain_links import held_in, words_of


@dataclass(frozen=True)
class DiscoveryView:
    entry: str
    member: Member | None  # None for everyone
    passed_on_by: str
    session: GameSession | None
    at: datetime
    game_date: str


@dataclass(frozen=True)
class ClueView:
    uid: str
    words: str
    markup: SafeString
    ticked: bool  # for a GM
    discoveries: Sequence[DiscoveryView]  # the earliest first

    @property
    def everyone_knows(self) -> bool:
        return any(each.member is None for each in self.discoveries)

    @property
    def knowers(self) -> list[str]:
        return [each.member.name for each in self.discoveries if each.member]


def views_for(member: Member, clues: Iterable[Clue]) -> list[ClueView]:
    """The clues must be visible to the member."""
    clues = list(clues)
    discoveries = Discovery.objects.visible_to(member).filter(clue__in=clues).select_related("session")
    return views_with(member, clues, discoveries)


def views_with(member: Member, clues: Iterable[Clue], discoveries: Iterable[Discovery]) -> list[ClueView]:
    """The same, for discoveries that have been read already. Any that came without its session is shown without."""
    campaign, by_clue = member.campaign, defaultdict(list)
    seats = {seat.pk: seat for seat in CampaignCache(campaign).where(Member)}
    for each in sorted(discoveries, key=lambda each: each.pk):
        by_clue[each.clue_id].append(
            DiscoveryView(
                each.entry,
                seats[each.member_id] if each.member_id else None,
                seats[each.passed_on_by_id].name if each.passed_on_by_id else "",
                each.session if Discovery.session.is_cached(each) else None,
                each.created_at,
                str(campaign.clock_face.story_moment(each.game_time)),
            )
        )
    return [
        ClueView(
            clue.uid,
            words_of(clue.text),
            held_in(f"clue.{clue.uid}", clue.text),
            member.is_gm and bool(clue.ticked_at),
            by_clue[clue.pk],
        )
        for clue in clues
    ]
