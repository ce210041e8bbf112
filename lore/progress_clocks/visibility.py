"""Progress clocks as one member may see them. Only a GM is told a clock's pace."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from lore.progress_clocks.dials import dials_of
from lore.progress_clocks.models import ProgressClock, Unit
from lore.progress_clocks.wedges import wedges
from lore.wiki.models import Page
from rules.clock import counted


class ProgressClockView(NamedTuple):
    uid: str
    name: str
    segments: int
    filled: int
    shown: bool = True
    put_away: bool = False
    pace: str = ""  # "every 2 days"
    fills_at: str = ""  # the game date
    page: str = ""  # its uid
    title: str = ""

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments

    @property
    def wedges(self) -> list[tuple[str, bool]]:
        return [(outline, number < self.filled) for number, outline in enumerate(wedges(self.segments))]


def on_the_table(campaign: Campaign) -> list[ProgressClockView]:
    """The same for every reader. It takes no query."""
    shown = (dial for dial in dials_of(campaign) if dial.shown)
    return [ProgressClockView(dial.uid, dial.name, dial.segments, dial.filled_at(campaign.clock)) for dial in shown]


def with_their_pages(member: Member) -> QuerySet[ProgressClock]:
    """Those that the member may see, for a list in which `views_for` names the pages that they may see too."""
    page_is_open = Exists(Page.objects.visible_to(member).filter(pk=OuterRef("page")))
    clocks: QuerySet[ProgressClock] = ProgressClock.objects.visible_to(member)
    return clocks.annotate(page_is_open=page_is_open, page_uid=F("page__uid"), page_title=F("page__title"))


def views_for(member: Member, clocks: Iterable[ProgressClock]) -> list[ProgressClockView]:
    return [_view(member, clock) for clock in clocks]


def _view(member: Member, clock: ProgressClock) -> ProgressClockView:
    campaign, dial, extra = member.campaign, clock.dial, vars(clock)
    view = ProgressClockView(clock.uid, clock.name, clock.segments, dial.filled_at(campaign.clock))
    if extra.get("page_is_open"):
        view = view._replace(page=extra["page_uid"], title=extra["page_title"])
    if not member.is_gm:
        return view
    fills_at = "" if dial.fills_at is None or view.is_full else str(campaign.moment_at(dial.fills_at))
    return view._replace(shown=clock.shown, put_away=clock.put_away, pace=_pace(campaign, clock), fills_at=fills_at)


def unit_name(campaign: Campaign, unit: str) -> str:
    return campaign.game.combat.round_name.lower() if unit == Unit.ROUND else unit


def _pace(campaign: Campaign, clock: ProgressClock) -> str:
    unit = unit_name(campaign, clock.unit)
    return f"every {unit if clock.every == 1 else counted(clock.every, unit)}" if clock.every else ""
