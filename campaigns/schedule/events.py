from datetime import datetime

from campaigns.log.events import EventBody
from campaigns.schedule.zones import LocalTime


class Scheduled(EventBody, frozen=True):
    """A change to the schedule. Its time is kept apart from its words, to be shown in each reader's zone."""

    kind = "scheduled"
    template = "schedule/log.jinja"

    text: str
    at: datetime

    def words(self) -> str:
        return f"{self.text} {LocalTime(self.at, 'UTC')}."
