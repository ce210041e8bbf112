"""A campaign's game clock, which is changed through a journal like any row."""

from typing import Annotated, Self

from pydantic import BaseModel, Field

from campaigns.clock.due import reset_alarm
from campaigns.core.campaigns import Campaign
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled, Rows
from foundation.db.lookups import update
from rules.clock import Moment
from rules.sheets.edits import COUNTER


class ClockReading(BaseModel):
    elapsed: Annotated[int, COUNTER, Field(title="The game clock")]
    # These two affect only the display, so setting the date ends no condition and heals no wound.
    start: int = Field(title="The date")
    dated: bool = Field(title="The date")

    @property
    def moment(self) -> Moment:
        return Moment.at(self.start + self.elapsed, dated=self.dated)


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
        return ClockReading(
            elapsed=self.campaign.clock, start=self.campaign.clock_start, dated=self.campaign.clock_dated
        )

    def adopt(self, document: ClockReading) -> None:
        campaign = self.campaign
        campaign.clock, campaign.clock_start, campaign.clock_dated = document.elapsed, document.start, document.dated

    def store(self) -> None:
        update([self.campaign], "clock", "clock_start", "clock_dated")

    def announce(self, journal: Journal, before: ClockReading, after: ClockReading) -> None:
        if self.campaign.clock_alarm is not None and (after.elapsed < before.elapsed or after.start != before.start):
            reset_alarm(journal)
