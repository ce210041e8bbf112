"""What a trial found, beside its target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

from benchmarks.live.measuring import Room


@dataclass(frozen=True)
class Finding:
    label: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def falls_short(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self) -> str:
        figure = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        line = f"  {self.label:<58}{figure:>9} {self.unit:<3}"
        if self.at_most is None and self.at_least is None:
            return line.rstrip()
        target = f"at most {self.at_most:g}" if self.at_least is None else f"at least {self.at_least:g}"
        return f"{line} {target:<13} {'FALLS SHORT' if self.falls_short else 'holds'}"


@dataclass(frozen=True)
class Times:
    """In milliseconds."""

    median: float
    p99: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Times":
        return cls(1000 * median(seconds), 1000 * quantiles(seconds, n=100, method="inclusive")[-1])

    def findings(self, name: str) -> list[Finding]:
        return [Finding(f"{name}, median", self.median, "ms"), Finding(f"{name}, 99th percentile", self.p99, "ms")]


def faults_in(rooms: Iterable[Room]) -> Finding:
    return Finding("Streams with a roll lost, repeated or out of order", sum(room.faults for room in rooms), at_most=0)
