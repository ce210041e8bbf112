"""The figures beside their targets, as one plain table."""

from collections.abc import Sequence
from dataclasses import dataclass

HEADINGS = ("", "Target", "Released", "Now", "Ratio", "")


@dataclass(frozen=True)
class Row:
    label: str
    unit: str
    now: float
    released: float | None = None
    at_most: float | None = None
    times_better: float | None = None
    more_is_better: bool = False

    @property
    def ratio(self) -> float | None:
        """How many times better it is now."""
        if self.released is None:
            return None
        above, below = (self.now, self.released) if self.more_is_better else (self.released, self.now)
        return above / below if below else None

    @property
    def verdict(self) -> str:
        if self.at_most is not None:
            return "met" if self.now <= self.at_most else "missed"
        if self.times_better and self.ratio is not None:
            return "met" if self.ratio >= self.times_better else "missed"
        return ""

    @property
    def cells(self) -> tuple[str, ...]:
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}"
        return self.label, self._target, self._figure(self.released), self._figure(self.now), ratio, self.verdict

    @property
    def _target(self) -> str:
        if self.at_most is not None:
            return f"at most {self.at_most:g} {self.unit}".rstrip()
        return f"ratio of {self.times_better:g}" if self.times_better else ""

    def _figure(self, value: float | None) -> str:
        return "" if value is None else f"{value:,.{2 if value < 10 else 1}f} {self.unit:<2}"


def compared(
    label: str,
    unit: str,
    figures: Sequence[float],
    *,
    at_most: float | None = None,
    times_better: float | None = None,
    more_is_better: bool = False,
) -> Row:
    """From the working tree's figure and, if it was measured, the release's."""
    now, *released = figures
    return Row(label, unit, now, released[0] if released else None, at_most, times_better, more_is_better)


def tabulate(rows: Sequence[Row]) -> str:
    lines = [HEADINGS, *(row.cells for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    form = "  ".join(f"{{:{side}{width}}}" for side, width in zip("<<>>><", widths, strict=True))
    return "\n".join(form.format(*line).rstrip() for line in lines)
