"""How full a progress clock is. One that runs with game time is worked out from it, so passing time writes nothing."""

from typing import NamedTuple

from campaigns.core.campaigns import Campaign


class Dial(NamedTuple):
    uid: str
    name: str
    segments: int
    filled: int  # apart from what game time has added
    since: int  # the game time from which it runs
    interval: int  # seconds for a segment, or 0 if it does not run
    shown: bool

    def steps_at(self, now: int) -> int:
        return max(now - self.since, 0) // self.interval if self.interval else 0

    def unbounded_at(self, now: int) -> int:
        return self.filled + self.steps_at(now)

    def filled_at(self, now: int) -> int:
        return min(max(self.unbounded_at(now), 0), self.segments)

    def is_full_at(self, now: int) -> bool:
        return self.filled_at(now) == self.segments

    @property
    def fills_at(self) -> int | None:
        """The game time at which it is full, if time is what fills it."""
        missing = self.segments - self.filled
        return self.since + missing * self.interval if self.interval and missing > 0 else None


def dials_of(campaign: Campaign) -> list[Dial]:
    """Those that are shown or running. The campaign's row has a copy of them, so a turn needs no query for them."""
    return [Dial(*stored) for stored in campaign.dials]
