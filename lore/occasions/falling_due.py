"""The occasions that time passes over."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.clock.due import Due, DueSource
from campaigns.core.campaigns import Campaign
from campaigns.log.events import Notice
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from lore.occasions.events import OccasionReached
from lore.occasions.models import Occasion
from lore.occasions.visibility import view_of
from rules.clock import DAY, MINUTE, counted

MOST_LOGGED = 25


class Passed(NamedTuple):
    at: int  # the first time, in seconds of game time
    row: Occasion
    times: int


def _passed(campaign: Campaign, after: int, until: int) -> list[Passed]:
    face, found = campaign.clock_face, []
    first, last = face.moment(after).day, face.moment(until).day
    rows = Occasion.objects.filter(campaign=campaign).known_to_every_gm().with_pages()
    for row in rows.possibly_between(first - face.days_moved, last - face.days_moved):
        days = row.recurrence(face.days_moved).days(face.calendar, first, last)
        moments = ((day - 1) * DAY + (row.minute or 0) * MINUTE - face.start for day in days)
        if within := [at for at in moments if after < at <= until]:
            found.append(Passed(within[0], row, len(within)))
    return sorted(found, key=lambda each: (each.at, each.row.title, each.row.uid))


def _find(campaign: Campaign, after: int, until: int) -> Iterator[Due]:
    for at, row, times in _passed(campaign, after, until):
        again = f"and {counted(times - 1, 'more time')}" if times > 1 else ""
        yield Due(at, row.title, "calendar", secret=not row.is_public, detail=again)


def _reach(journal: Journal, after: int, until: int) -> None:
    campaign, passed = journal.campaign, _passed(journal.campaign, after, until)
    # The secret ones are counted apart, so that they never crowd out one that players would have been told of.
    room = dict.fromkeys((Audience.TABLE, Audience.SECRET), MOST_LOGGED)
    for at, row, times in passed:
        audience = Audience.TABLE if row.is_public else Audience.SECRET
        room[audience] -= 1
        journal.refresh(Topic.CALENDAR, public=row.is_public)
        if room[audience] >= 0:
            when = view_of(row, campaign, campaign.moment_at(at).day).when
            body = OccasionReached(title=row.title, when=when, times=times, page=row.page and row.page.uid)
            journal.record(body, audience)
    for audience, left in room.items():
        if left < 0:
            journal.record(
                Notice(text=f"The calendar has {counted(-left, 'more event')} in that time.", icon="calendar"), audience
            )


OCCASIONS = DueSource("occasions", _find, _reach)
