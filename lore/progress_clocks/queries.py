from collections.abc import Iterator

from django.db.models import Q
from django.shortcuts import get_object_or_404
from pydantic import JsonValue

from campaigns.clock.due import Due, DueSource
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from lore.progress_clocks.dials import dials_of
from lore.progress_clocks.models import ProgressClock


def find(member: Member, uid: str) -> ProgressClock:
    return get_object_or_404(member.campaign.progressclock_set.visible_to(member), uid=uid)


def dials_in_play(campaign: Campaign) -> list[list[JsonValue]]:
    """What `Campaign.dials` should hold."""
    clocks = ProgressClock.objects.filter(Q(shown=True) | Q(interval__gt=0), campaign=campaign, put_away=False)
    return [list[JsonValue](clock.dial) for clock in clocks.order_by("pk")]


def _filling_between(campaign: Campaign, after: int, until: int) -> Iterator[Due]:
    for dial in dials_of(campaign):
        if dial.fills_at is not None and after < dial.fills_at <= until:
            yield Due(dial.fills_at, dial.name, "progress-clock", not dial.shown, "its progress clock fills")


# They follow the game clock back as well as forth, so `follow_game_time` tells of those that fill.
FILLING = DueSource("progress clocks", _filling_between, reach=lambda journal, after, until: None)
