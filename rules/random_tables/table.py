from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

MOST_ROWS = 20_000
LONGEST_RESULT = 10_000
LONGEST_NAME = 120
LONGEST_NOTE = 2_000


class Row(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def weight(self) -> int:
        return self.high - self.low + 1


@dataclass(frozen=True)
class RollableTable:
    """Weights are kept as ranges laid end to end on one die, so every table is rolled the same way."""

    name: str
    dice: str
    rows: tuple[Row, ...]
    weighted: bool = False
    note: str = ""

    def rows_on(self, total: int) -> list[Row]:
        """Where ranges overlap, every row is drawn."""
        return [row for row in self.rows if row.low <= total <= row.high]


def end_to_end(weighed: Iterable[tuple[int, str]]) -> tuple[Row, ...]:
    rows: list[Row] = []
    for weight, text in weighed:
        top = rows[-1].high if rows else 0
        rows.append(Row(top + 1, top + weight, text))
    return tuple(rows)
