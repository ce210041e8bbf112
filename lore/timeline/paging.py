from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q

from campaigns.core.members import Member
from lore.timeline.entries import Entry, entries_at
from lore.timeline.ordering import Position, Sort, positions_for

ENTRIES_A_PAGE = 20
TODAY = "today"


@dataclass(frozen=True)
class Timeline:
    page: Page[Any]
    past: list[Entry]
    coming: list[Entry]
    has_today: bool


def timeline_for(member: Member, number: str | None, only: Sort | None = None) -> Timeline:
    """`number` may be `TODAY`."""
    past = positions_for(member, only, Q(at__lte=member.campaign.story_time)).count()
    todays = max(past - 1, 0) // ENTRIES_A_PAGE + 1
    page = Paginator(positions_for(member, only), ENTRIES_A_PAGE).get_page(todays if number == TODAY else number)
    entries = entries_at(member, [Position(*each) for each in page])
    split = max(past - (page.number - 1) * ENTRIES_A_PAGE, 0)
    return Timeline(page, entries[:split], entries[split:], page.number == todays)
