from collections.abc import Collection

from django.db.models import F, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from campaigns.core.cache import CampaignCache
from campaigns.core.members import Member
from campaigns.core.sessions import BEFORE_ANY_SESSION, GameSession
from lore.clues.models import Clue, ClueLink, Discovery
from lore.wiki.link_holders import in_text_of

MOST_LATELY = 30


def find(member: Member, uid: str) -> Clue:
    return get_object_or_404(member.campaign.clue_set.visible_to(member), uid=uid)


def players_of(member: Member) -> list[Member]:
    """Those to whom a clue can be revealed, spectators included."""
    return [each for each in CampaignCache(member.campaign).where(Member) if not each.left_at and not each.is_gm]


def in_order_for(member: Member) -> QuerySet[Clue]:
    """Each has a `place`: for a GM as it was written, and for anyone else as they learned it."""
    learned = Discovery.objects.of_each_clue(member).order_by("pk").values("pk")[:1]
    clues: QuerySet[Clue] = Clue.objects.visible_to(member)
    return clues.annotate(place=F("pk") if member.is_gm else Subquery(learned))


def prepared_for(gm: Member, session: int | None) -> QuerySet[Clue]:
    """A session's list: what was ticked off in it and, unless it is over, what is left. None is the coming session."""
    clues, left_over = Clue.objects.visible_to(gm).order_by("pk"), Q(session=None, ticked_at=None)
    if session:
        is_live = session == gm.campaign.live_session_id
        return clues.filter(Q(session=session) | (left_over if is_live else Q()))
    # One that is ticked off between sessions stays in view, so that a slip can be undone.
    started = GameSession.objects.filter(campaign=gm.campaign_id).order_by("-started_at").values("started_at")[:1]
    lately = Q(session=None, ticked_at__gt=Coalesce(Subquery(started), Value(BEFORE_ANY_SESSION)))
    return clues.filter(left_over | Q(pk__in=clues.filter(lately).order_by("-ticked_at").values("pk")[:MOST_LATELY]))


def about(member: Member, keys: Collection[str], most: int) -> QuerySet[Clue]:
    """The latest that the member knows, of those that link to any of these names."""
    linking = ClueLink.objects.filter(campaign=member.campaign_id, key__in=keys).values("clue")
    if member.is_gm:
        return Clue.objects.filter(pk__in=linking).order_by("-pk")[:most]
    learned = Discovery.objects.first_of(member).filter(clue__in=linking).order_by("-pk")
    return Clue.objects.filter(pk__in=learned.values("clue")[:most])


CLUE_LINKS = in_text_of("clue", Clue.objects.visible_to)
