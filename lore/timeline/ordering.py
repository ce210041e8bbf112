"""Sessions, occasions and deaths in one order, which the database works out. Only one page's rows are then read."""

from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Case, DateTimeField, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce

from campaigns.core.members import Member
from campaigns.core.sessions import BEFORE_ANY_SESSION
from campaigns.sessions.queries import sessions_of
from lore.occasions.models import Occasion
from lore.timeline.models import Death
from rules.clock import DAY, MINUTE

ORDER = ("at", "played_at", "name")


class Sort(StrEnum):
    SESSIONS = "sessions"
    OCCASIONS = "events"
    DEATHS = "deaths"


class Position(NamedTuple):
    at: int  # in story time
    played_at: datetime  # orders what happens while the clock stands still
    name: str  # its uid
    sort: str

    @property
    def beyond(self) -> Q:
        later_played = Q(played_at__gt=self.played_at) | Q(played_at=self.played_at, name__gt=self.name)
        return Q(at__gt=self.at) | Q(later_played, at=self.at)


def positions_for(member: Member, only: Sort | None = None, where: Q | None = None) -> QuerySet[Any, Any]:
    """The fields of a `Position` for each thing that the member may know of, in order."""
    first, *others = (
        rows.annotate(name=F("uid"), sort=Value(sort.value))
        .filter(where or Q())
        .order_by()
        .values_list(*Position._fields)
        for sort, rows in _placed(member).items()
        if only in (None, sort)
    )
    together: QuerySet[Any, Any] = first.union(*others, all=True) if others else first
    return together.order_by(*ORDER)


def _placed(member: Member) -> dict[Sort, QuerySet[Any]]:
    campaign, number = member.campaign, BigIntegerField()
    ended = Coalesce("clock", 0, output_field=number) + F("clock_skipped")
    session_at = Case(When(ended_at=None, then=Value(campaign.story_time)), default=ended, output_field=number)
    midnight = (campaign.clock_start - campaign.clock_skipped) % DAY
    occasion_at = (F("day") - 1) * DAY + Coalesce("minute", 0) * MINUTE - midnight
    early = Value(BEFORE_ANY_SESSION, DateTimeField())
    return {
        Sort.SESSIONS: sessions_of(campaign).annotate(at=session_at, played_at=F("started_at")),
        Sort.OCCASIONS: Occasion.objects.visible_to(member).annotate(at=occasion_at, played_at=early),
        Sort.DEATHS: Death.objects.visible_to(member).annotate(at=F("story_time"), played_at=F("created_at")),
    }
