"""What falls due as game time passes. Higher topics add their own kinds to `DUE_SOURCES`.

Times here are seconds of game time, as `Campaign.clock` counts them. A span leaves out its start and includes its end.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter

from campaigns.core.campaigns import Campaign
from campaigns.log.journal import Journal
from foundation.db.lookups import update
from foundation.registry import Registry
from rules.clock import DAY


@dataclass(frozen=True)
class Due:
    """A line of the GM's preview, at which time can be stopped."""

    at: int
    text: str
    icon: str
    secret: bool = False
    detail: str = ""  # such as "and 3 more times"


@dataclass(frozen=True)
class DueSource:
    name: str
    # What falls due in a span, for the GMs. It changes nothing.
    find: Callable[[Campaign, int, int], Iterable[Due]]
    # Makes and logs whatever the span brings about. It is part of the step that moved the clock, and is undone with it.
    reach: Callable[[Journal, int, int], None]


DUE_SOURCES: Registry[DueSource] = Registry("source of what falls due")


def due_between(campaign: Campaign, after: int, until: int) -> list[Due]:
    found = (each for source in DUE_SOURCES.values() for each in source.find(campaign, after, until))
    return sorted(found, key=attrgetter("at", "text"))


def reach(journal: Journal, after: int) -> None:
    """Call it once the clock has moved on from `after`."""
    for source in DUE_SOURCES.values():
        source.reach(journal, after, journal.campaign.clock)
    reset_alarm(journal)


def reach_if_alarmed(journal: Journal, after: int) -> None:
    """The same for a round of a fight, which takes no query unless something may be due."""
    alarm = journal.campaign.clock_alarm
    if alarm is not None and alarm <= journal.campaign.clock:
        reach(journal, after)


def reset_alarm(journal: Journal) -> None:
    """Call it in any action that changes when something falls due, so that a round of a fight does not miss it."""
    journal.follow_up(_set_alarm_last)


def _set_alarm_last(journal: Journal) -> None:
    # Deferred from a follow-up, it comes after the step's other writes, and so finds its rows as they will be.
    journal.defer(lambda: _set_alarm(journal.campaign))


def _set_alarm(campaign: Campaign) -> None:
    horizon = campaign.clock + DAY  # No fight is so long, and passing time sets the alarm again.
    campaign.clock_alarm = min((each.at for each in due_between(campaign, campaign.clock, horizon)), default=horizon)
    update([campaign], "clock_alarm")
