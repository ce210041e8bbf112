"""A column of weights or chances, however they are written."""

import re
from collections.abc import Sequence
from fractions import Fraction

from rules.random_tables.drafts import read_weight
from rules.random_tables.reading.headings import unmarked
from rules.random_tables.reading.secrecy import all_words
from rules.refusal import Refusal
from rules.text.words import loose

TITLES = {"weight", "weights", "weighting", "chance", "odds", "probability", "frequency", "percent", "percentage"}
ONE_IN = re.compile(r"([1-9][0-9]{0,3})(?: ?/ ?|[- ]in[- ])([1-9][0-9]{0,3})")
SAMPLED_CELLS = 30


def names_weights(title: str) -> bool:
    return loose(title) in TITLES or title == "%"


def weight_in(cell: str) -> Fraction:
    typed = unmarked(all_words(cell))
    return Fraction(int(found[1]), int(found[2])) if (found := ONE_IN.fullmatch(typed)) else read_weight(typed or "1")


def are_weights(cells: Sequence[str]) -> bool:
    """Whether most cells are weights. Under the same titles may stand "4 lb", "Rare" or ranges."""
    return sum(_figure(cell) is not None for cell in cells[:SAMPLED_CELLS]) * 2 >= len(cells[:SAMPLED_CELLS])


def sum_of_shares(cells: Sequence[str]) -> float | None:
    """None, unless each is a share of a whole, as 25%, 0.25 and "1 in 4" are."""
    if not all(re.search(r"%$|^0[.,]|/|in", cell) and _figure(cell) is not None for cell in cells):
        return None
    return sum((_figure(cell) or 0) / (100 if cell.endswith("%") else 1) for cell in cells)


def is_whole(shares: float | None) -> bool:
    """Whether the shares add up to a whole, allowing for rounding."""
    return shares is not None and abs(shares - 1) <= 0.05


def _figure(cell: str) -> float | None:
    try:
        return float(weight_in(cell))
    except Refusal:
        return None if cell.strip("0.,% ") else 0
