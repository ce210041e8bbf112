"""Odds as the geometry of a bar chart, for templates/dice/chart.html to draw."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count

from rules.dice.chances.odds import Odds, percent

# One unit is one pixel on the narrowest phone.
WIDTH, HEIGHT = 320, 196
LEFT, RIGHT, TOP, BASE = 44, 306, 26, 156
CHARACTER_WIDTH = 7
MOST_BARS = 60
# A long tail is left out when all of it together is less likely than this.
UNSEEN_TAIL = Fraction(1, 2000)


@dataclass(frozen=True)
class Bar:
    name: str
    chance: Fraction
    at_least: Fraction
    x: float
    y: float
    width: float
    height: float

    @property
    def title(self) -> str:
        return f"{self.name}: {percent(self.chance)} ({percent(self.at_least)} for this or more)"


@dataclass(frozen=True)
class Tick:
    """`at` is an x for a total or the mean, and a y for a chance."""

    at: float
    label: str


@dataclass(frozen=True)
class Chart:
    description: str
    bars: tuple[Bar, ...]
    ticks: tuple[Tick, ...]
    levels: tuple[Tick, ...]
    mean: Tick
    mean_anchor: str
    caption: str
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    top: int = TOP
    base: int = BASE


@dataclass(frozen=True)
class _Bins:
    """Equal runs of `size` totals. All totals are `stride` apart, as those of 3d6*5 are 5 apart."""

    low: int
    stride: int
    size: int
    number: int

    def x(self, total: float) -> float:
        share = ((total - self.low) / self.stride + 0.5) / (self.size * self.number)
        return round(LEFT + (RIGHT - LEFT) * min(max(share, 0), 1), 2)

    def first(self, index: int) -> int:
        return self.low + index * self.size * self.stride


def chart(odds: Odds) -> Chart:
    ways = _visible(odds)
    low, high = ways[0][0], ways[-1][0]
    stride = math.gcd(*(total - low for total, _ in ways)) or 1
    totals = (high - low) // stride + 1
    size = _round_step(totals / MOST_BARS)
    bins = _Bins(low, stride, size, math.ceil(totals / size))
    bars = _bars(odds, bins)
    tallest = max(bar.chance for bar in bars)
    mean = Tick(bins.x(odds.mean), f"mean {odds.mean:,.2f}".rstrip("0").rstrip("."))
    anchor = ("start", "middle", "end")[min(2, int(3 * (mean.at - LEFT) / (RIGHT - LEFT)))]
    extent = f"nearly always {low} to {high}" if len(ways) < len(odds.ways) else f"{low} to {high}"
    description = f"Chances of each total of {odds.notation}: {extent}, {mean.label}."
    caption = "total" if size == 1 else f"total, in steps of {size * stride:,}"
    return Chart(description, bars, _ticks(bins, high), _levels(tallest), mean, anchor, caption)


def _visible(odds: Odds) -> tuple[tuple[int, int], ...]:
    if odds.ways[-1][0] - odds.ways[0][0] < MOST_BARS and not odds.open_ended:
        return odds.ways
    tail = math.floor(odds.all_ways * UNSEEN_TAIL)
    weights = [ways for _, ways in odds.ways]
    start, end = (sum(run <= tail for run in accumulate(side)) for side in (weights, reversed(weights)))
    # An end is flat, and no tail, if its last total is about as likely as the likeliest.
    start, end = (cut if edge * 100 < max(weights) else 0 for cut, edge in ((start, weights[0]), (end, weights[-1])))
    return odds.ways[start : len(weights) - end]


def _bars(odds: Odds, bins: _Bins) -> tuple[Bar, ...]:
    ways: Counter[int] = Counter()
    for total, its_ways in odds.ways:
        index = (total - bins.low) // (bins.size * bins.stride)
        if 0 <= index < bins.number:
            ways[index] += its_ways
    slot, most = (RIGHT - LEFT) / bins.number, max(ways.values())
    width = round(min(slot * 0.85, 48), 2)
    remaining = sum(its_ways for total, its_ways in odds.ways if total >= bins.low)
    bars = []
    for index, its_ways in ways.items():
        low, high = bins.first(index), min(bins.first(index + 1) - bins.stride, odds.ways[-1][0])
        chance, height = Fraction(its_ways, odds.all_ways), max(round(its_ways / most * (BASE - TOP), 2), 0.5)
        name = str(low) if low == high else f"{low} to {high}"
        x, y = round(LEFT + slot * index + (slot - width) / 2, 2), round(BASE - height, 2)
        bars.append(Bar(name, chance, Fraction(remaining, odds.all_ways), x, y, width, height))
        remaining -= its_ways
    return tuple(bars)


def _round_step(at_least: float) -> int:
    steps: Iterator[int] = (unit * 10**tens for tens in count() for unit in (1, 2, 5))
    return next(step for step in steps if step >= at_least)


def _ticks(bins: _Bins, high: int) -> tuple[Tick, ...]:
    label_width = CHARACTER_WIDTH * max(len(str(bins.low)), len(str(high)))
    room = (RIGHT - LEFT) / (label_width + 8)
    step = bins.stride * _round_step(bins.size * bins.number / room)
    first = bins.low if bins.low % bins.stride else bins.low + -bins.low % step
    ticks = [Tick(bins.x(total), str(total)) for total in range(first, high + 1, step)]
    return tuple(tick for tick in ticks if label_width / 2 <= tick.at <= WIDTH - label_width / 2)


def _levels(tallest: Fraction) -> tuple[Tick, ...]:
    step = Fraction(_round_step(float(tallest) * 1000 / 5), 1000)
    chances = [step * line for line in range(1, tallest // step + 1)]
    return tuple(Tick(round(BASE - float(chance / tallest) * (BASE - TOP), 2), percent(chance)) for chance in chances)
