"""An occasion as templates get it. Its row must have come from `visible_to`."""

from dataclasses import dataclass, replace
from datetime import time
from functools import cached_property

from campaigns.core.campaigns import Campaign
from foundation.web.addresses import address_of
from lore.occasions.models import Occasion
from rules.calendars.calendar import Calendar
from rules.calendars.reading import distance_in_words
from rules.calendars.repeats import Recurrence


@dataclass(frozen=True)
class PageMention:
    uid: str
    title: str
    url: str
    icon: str


@dataclass(frozen=True)
class OccasionView:
    uid: str
    title: str
    note: str
    hour: time | None
    secret: bool
    public: bool
    page: PageMention | None
    recurrence: Recurrence
    day: int  # the one of its days that is shown
    calendar: Calendar
    today: int
    slug: str

    @property
    def when(self) -> str:
        return self.calendar.write(self.day) + (f", {self.hour:%H:%M}" if self.hour is not None else "")

    @property
    def distance(self) -> str:
        return distance_in_words(self.calendar, self.day, self.today)

    @property
    def repeats(self) -> str:
        return self.recurrence.wording(self.calendar)

    @cached_property
    def next_day(self) -> int | None:
        return self.recurrence.next_from(self.calendar, self.today)

    @property
    def next_date(self) -> str:
        """Unless that is the day shown."""
        return "" if self.next_day is None or self.next_day == self.day else self.calendar.write(self.next_day)

    @property
    def url(self) -> str:
        return f"{address_of('month', self.slug)}?day={self.day}#event-{self.uid}"

    @property
    def order(self) -> tuple[int, time, str, str]:
        return self.day, self.hour or time(), self.title, self.uid


def view_of(row: Occasion, campaign: Campaign, day: int | None = None) -> OccasionView:
    """On one of its days, or else on its first."""
    face, page = campaign.clock_face, row.page
    recurrence = row.recurrence(face.days_moved)
    return OccasionView(
        uid=row.uid,
        title=row.title,
        note=row.note,
        hour=row.hour,
        secret=row.secret,
        public=row.is_public,
        page=PageMention(page.uid, page.title, address_of("wiki_page", campaign.slug, page.uid), page.icon)
        if page
        else None,
        recurrence=recurrence,
        day=recurrence.first if day is None else day,
        calendar=face.calendar,
        today=face.moment(campaign.clock).day,
        slug=campaign.slug,
    )


def next_view_of(row: Occasion, campaign: Campaign) -> OccasionView:
    """On its next day, if it has one."""
    first = view_of(row, campaign)
    return first if first.next_day is None else replace(first, day=first.next_day)
