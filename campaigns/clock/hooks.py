from datetime import datetime
from typing import NamedTuple

from campaigns.log.journal import Journal
from foundation.registry import Hook
from rules.clock import ClockFace


class Rewind(NamedTuple):
    """Time that had passed, or a jump of the date, is undone. What has been dated since goes back with it."""

    since: datetime
    elapsed: int  # seconds taken off `Campaign.clock`
    skipped: int  # and off `Campaign.clock_skipped`

    @property
    def story_time(self) -> int:
        return self.elapsed + self.skipped


REWOUND: Hook[[Journal, Rewind]] = Hook()
# It is given the face as it was, and whether the GM wants dates to stay as they are written.
CALENDAR_CHANGED: Hook[[Journal, ClockFace, bool]] = Hook()
