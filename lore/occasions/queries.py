from collections import defaultdict
from dataclasses import dataclass, replace
from operator import attrgetter

from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from lore.occasions.models import FARTHEST_DAY, Occasion, OccasionQuerySet
from lore.occasions.visibility import OccasionView, next_view_of, view_of
from lore.wiki.models import Page
from rules.calendars.grids import MonthGrid

MOST_COMING = 5
MOST_ON_A_PAGE = 12
IN_ORDER = attrgetter("order")


@dataclass(frozen=True)
class MonthView:
    grid: MonthGrid
    today: int
    by_day: dict[int, list[OccasionView]]
    agenda: list[OccasionView]  # each once: on its next day in this month, or else its first
    later: list[OccasionView]  # the next few after this month, if it is today's

    @property
    def has_today(self) -> bool:
        return self.grid.first <= self.today <= self.grid.last


def occasions_for(member: Member) -> OccasionQuerySet:
    return Occasion.objects.visible_to(member).with_pages()


def find_occasion(member: Member, uid: str) -> Occasion:
    return get_object_or_404(occasions_for(member), uid=uid)


def has_occasions(page: Page) -> bool:
    """Only GMs make them, so even those that are not secret are not a player's to destroy."""
    return page.occasions.exists()


def month_for(member: Member, day: int) -> MonthView:
    campaign = member.campaign
    calendar, moved, today = campaign.calendar, campaign.clock_face.days_moved, campaign.moment.day
    grid, by_day, agenda = MonthGrid.around(calendar, day), defaultdict(list), []
    for row in occasions_for(member).possibly_between(grid.first - moved, grid.last - moved):
        if days := list(row.recurrence(moved).days(calendar, grid.first, grid.last)):
            agenda.append(view_of(row, campaign, next((each for each in days if each >= today), days[0])))
            for each in days:
                by_day[each].append(replace(agenda[-1], day=each))
    later = _after(member, grid.last, {each.uid for each in agenda}) if grid.first <= today <= grid.last else []
    in_order = {day: sorted(views, key=IN_ORDER) for day, views in by_day.items()}
    return MonthView(grid, today, in_order, sorted(agenda, key=IN_ORDER), later)


def _after(member: Member, day: int, listed: set[str]) -> list[OccasionView]:
    campaign = member.campaign
    moved = campaign.clock_face.days_moved
    coming = occasions_for(member).possibly_between(day + 1 - moved, FARTHEST_DAY).exclude(uid__in=listed)
    rows = [*coming.filter(unit="").order_by("day", "uid")[:MOST_COMING], *coming.exclude(unit="")]
    days = ((row, row.recurrence(moved).next_from(campaign.calendar, day + 1)) for row in rows)
    return sorted((view_of(row, campaign, each) for row, each in days if each is not None), key=IN_ORDER)[:MOST_COMING]


def on_page(member: Member, uid: str) -> tuple[list[OccasionView], bool]:
    """Its latest occasions, with those that repeat first, and whether it has more."""
    latest = (
        occasions_for(member).filter(page__campaign=member.campaign_id, page__uid=uid).order_by("-unit", "-day", "uid")
    )
    rows = list(latest[: MOST_ON_A_PAGE + 1])
    views = (next_view_of(row, member.campaign) for row in rows[:MOST_ON_A_PAGE])
    return sorted(views, key=IN_ORDER), len(rows) > MOST_ON_A_PAGE
