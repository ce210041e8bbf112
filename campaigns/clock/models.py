"""A campaign's game clock, which is changed through a journal like any row."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, JsonValue, model_validator

from campaigns.clock.due import reset_alarm
from campaigns.core.campaigns import Campaign
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled, Rows
from campaigns.log.topics import Topic
from foundation.db.lookups import update
from rules.calendars.known import CalendarKind, calendar_of
from rules.clock import HOUR, ClockFace
from rules.sheets.edits import COUNTER

COLUMNS = {
    "elapsed": "clock",
    "start": "clock_start",
    "skipped": "clock_skipped",
    "dated": "clock_dated",
    "kind": "calendar_kind",
    "own": "own_calendar",
}


class ClockReading(BaseModel):
    elapsed: Annotated[int, COUNTER, Field(title="The game clock")]
    # The rest affect only the display, so setting the date ends no condition and heals no wound.
    start: int = Field(title="The date")
    skipped: int = Field(title="The date")
    dated: bool = Field(title="The calendar")
    kind: CalendarKind = Field(title="The calendar")
    own: dict[str, JsonValue] = Field(title="The calendar")

    @model_validator(mode="after")
    def _require_a_calendar(self) -> Self:
        if self.own or self.kind is CalendarKind.OWN:
            calendar_of(CalendarKind.OWN, self.own)
        return self

    @property
    def face(self) -> ClockFace:
        return ClockFace(
            self.start, calendar_of(self.kind if self.dated else CalendarKind.DAYS, self.own), self.skipped
        )

    @property
    def hour(self) -> int:
        return (self.start + self.elapsed) // HOUR


class Clock(Journaled[ClockReading]):
    uid = "clock"

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @classmethod
    def label(cls) -> str:
        return "campaigns.campaign"

    @classmethod
    def find(cls, rows: Rows, uid: str) -> Self:
        return cls(rows.campaign)

    @classmethod
    def of(cls, journal: Journal) -> Self:
        return journal.rows.share(cls(journal.campaign))

    def document(self) -> ClockReading:
        return ClockReading(**{name: getattr(self.campaign, column) for name, column in COLUMNS.items()})

    def adopt(self, document: ClockReading) -> None:
        for name, value in document.model_dump(mode="json").items():
            setattr(self.campaign, COLUMNS[name], value)

    def store(self) -> None:
        update([self.campaign], *COLUMNS.values())

    def announce(self, journal: Journal, before: ClockReading, after: ClockReading) -> None:
        if before.face != after.face:
            # Sheets, their histories and props show dates too.
            journal.refresh(Topic.CALENDAR, Topic.SESSION, Topic.CHARACTERS, Topic.PROPS)
        elif before.hour != after.hour:
            journal.refresh(Topic.CALENDAR)
        if before.face != after.face or (after.elapsed < before.elapsed and self.campaign.clock_alarm is not None):
            reset_alarm(journal)
