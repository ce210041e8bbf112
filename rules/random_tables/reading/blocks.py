"""Which columns hold what. A long table is often printed as blocks side by side, and so are several short ones."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rules.grids.ranges import Ends, is_date
from rules.grids.spreadsheets import SpreadsheetLine
from rules.random_tables.reading.layouts import HIGH_TITLES, LOW_TITLES, is_row, names_roll
from rules.random_tables.reading.named_dice import dice_named, totals_of
from rules.random_tables.reading.spans import NOTHING, ends_in, follows, in_order, in_turn
from rules.random_tables.reading.weights import SAMPLED_CELLS, are_weights, is_whole, names_weights, sum_of_shares
from rules.text.words import loose

VAGUE_TITLES = {"", "number", "no", "total"}  # as likely to count the goblins as to pick the row


@dataclass(frozen=True)
class Block:
    key: int  # the range or the weight. Past the last column, if there is neither.
    results: tuple[int, ...]
    high: int | None = None  # where a range's ends have a column each
    weighted: bool = False
    shared: bool = False  # its results serve other columns of ranges too


class Columns:
    def __init__(self, titles: Sequence[str], body: Sequence[SpreadsheetLine]) -> None:
        self.titles, self.body = titles, body
        self.width = max(line.width for line in body)

    def title(self, place: int) -> str:
        return self.titles[place] if place < len(self.titles) else ""

    @cached_property
    def filled(self) -> list[list[str]]:
        """Each column's cells that hold anything."""
        columns: list[list[str]] = [[] for _ in range(self.width)]
        for line in self.body:
            for place, cell in enumerate(line.cells):
                if cell not in NOTHING:
                    columns[place].append(cell)
        return columns

    @cached_property
    def spans(self) -> dict[int, list[Ends]]:
        """Of each column that is mostly ranges."""
        return {
            place: [ends for cell in cells if (ends := ends_in(cell))]
            for place, cells in enumerate(self.filled)
            if sum(bool(ends_in(cell)) for cell in cells[:SAMPLED_CELLS]) * 2 > len(cells[:SAMPLED_CELLS])
        }

    @cached_property
    def weights(self) -> list[int]:
        return [
            place for place, cells in enumerate(self.filled) if names_weights(self.title(place)) and are_weights(cells)
        ]

    def tables(self) -> list[list[Block]]:
        rolls = [place for place, title in enumerate(self.titles[: self.width]) if names_roll(title)]
        plainly = [place for place in rolls if loose(self.titles[place]) not in VAGUE_TITLES]
        others = [place for place in range(self.width) if place not in self.weights]
        if pairs := self._ends_apart([place for place in plainly if place in self.spans]):
            return [self._between(pairs)]
        if self.weights and all(self.titles[place] == "#" for place in rolls) and not self._has_ranges(others):
            return [self._by_weight([place for place in others if place not in rolls])]
        if (key := self._key(plainly, rolls)) is None:
            return [[Block(self.width, tuple(others), weighted=True)]]
        places = [place for place in range(self.width) if place in others or not self._is_for_show(place, key)]
        if alternatives := self._alternatives(key):
            results = tuple(place for place in places if place not in alternatives)
            return [[Block(each, results, shared=True)] for each in alternatives]
        return self._side_by_side(key, places)

    def _ends_apart(self, rolls: Sequence[int]) -> list[tuple[int, int]]:
        """The columns, such as Min and Max, that each hold one end of the ranges. Beside a roll, they count goblins."""
        lows, highs = (
            [at for at, title in enumerate(self.titles) if loose(title) in each] for each in (LOW_TITLES, HIGH_TITLES)
        )
        titled = [(low, high) for low, high in zip(lows, highs, strict=False) if high in (low + 1, self.width - 1)]
        if titled and titled[0][0] in self.spans and not rolls:
            return titled
        return [(low, low + 1) for low in rolls or self.spans if self._abut(low, low + 1)][:1]

    def _abut(self, low: int, high: int) -> bool:
        """Whether ranges from the one column to the other would leave no gap, where the first alone leaves some."""
        starts, stops = self.spans.get(low, []), self.spans.get(high, [])
        if len(starts) != len(stops) or self._is_wide(low) or self._is_wide(high) or in_turn(starts):
            return False
        return all(map(follows, stops, starts[1:])) and all(map(operator.le, starts, stops))

    def _between(self, pairs: Sequence[tuple[int, int]]) -> list[Block]:
        keys = {*(place for pair in pairs for place in pair), *self.weights}
        results = self._shared_out([low for low, _ in pairs], [at for at in range(self.width) if at not in keys])
        return [Block(low, results[low], high) for low, high in pairs]

    def _by_weight(self, places: Sequence[int]) -> list[Block]:
        keys = [place for place in self.weights if self.title(place) == self.title(self.weights[0])]
        return [Block(key, results, weighted=True) for key, results in self._shared_out(keys, places).items()]

    def _shared_out(self, keys: Sequence[int], places: Sequence[int]) -> dict[int, tuple[int, ...]]:
        """Gives each key column its results: the columns after it, or in every block those before it."""
        after = not keys[1:] or any(place > keys[-1] and self.filled[place] for place in places)
        edges = [-1, *keys[1:], self.width] if after else [-1, *keys]
        return {
            key: tuple(place for place in places if start < place < stop and place != key)
            for key, (start, stop) in zip(keys, pairwise(edges), strict=True)
        }

    def _has_ranges(self, places: Sequence[int]) -> bool:
        """Whether the first column holds ranges under a title of its own, so that a "Chance" is only for show."""
        return 0 in places and (bool(dice_named(self.title(0))) or self._is_wide(0)) and 0 in self.spans

    def _is_wide(self, place: int) -> bool:
        return any(low != high for low, high in self.spans.get(place, ()))

    def _is_for_show(self, place: int, key: int) -> bool:
        """Whether a column only repeats the ranges as chances. A column of item weights does not."""
        sizes = [str(high - low + 1) for low, high in self.spans.get(key, ()) if low is not None and high is not None]
        return self.filled[place] == sizes or is_whole(sum_of_shares(self.filled[place]))

    def _key(self, plainly: Sequence[int], rolls: Sequence[int]) -> int | None:
        """The likeliest column of ranges. An unreadable one is still chosen, so that the error can name it."""
        titled = [place for place in plainly if place in self.spans]
        unread = [place for place in rolls if self.filled[place] and (place in plainly or place == 0)]
        made_dates = [place for place in unread if any(map(is_date, self.filled[place]))]
        starts = {line.cells.index(next(filter(None, line.cells))) for line in self.body if is_row(line.cells)}
        leftmost = [place for place in sorted(starts) if place in self.spans or is_date(self.filled[place][0])]
        running = [place for place, spans in self.spans.items() if in_turn(spans)]
        like_rolls = [at for at in running if self.spans[at][1:] and (self._is_wide(at) or dice_named(self.title(at)))]
        vaguely_titled = [place for place in running if place in rolls]
        return next(iter([*titled, *made_dates, *leftmost, *like_rolls, *vaguely_titled, *unread]), None)

    def _alternatives(self, key: int) -> list[int]:
        """Columns such as Minor, Medium and Major, which each give the same results at other odds."""
        if key not in self.spans or loose(self.title(key)) in ("roll", "range"):
            return []
        run = [key]
        while (place := run[-1] + 1) in self.spans and self._is_alternative(place, key):
            run.append(place)
        has_results = any(cells and place not in run for place, cells in enumerate(self.filled))
        return run if run[1:] and has_results else []

    def _is_alternative(self, place: int, key: int) -> bool:
        spans, first = self.spans[place], self.spans[key]
        if dice_named(self.title(key)):
            return bool(dice_named(self.title(place))) and in_turn(spans)
        return self._is_wide(place) and in_turn(spans) and (spans[0][0], spans[-1][1]) == (first[0][0], first[-1][1])

    def _side_by_side(self, key: int, places: Sequence[int]) -> list[list[Block]]:
        """Each table's blocks. A column of ranges that has results of its own carries on a table or begins one."""
        tables = [[key]]
        worded = [place for place in places if self.filled[place]]
        keys_lead = not any(place < key for place in worded)
        later = [place for place in self.spans if place > key]
        # Where the first block's title is repeated, a price between that happens to follow on begins no block.
        repeats = [place for place in later if self.title(key) and self.title(place) == self.title(key)]
        for place in [place for place in later if place in repeats or self._is_roll(place)] if repeats else later:
            if not any(tables[-1][-1] < each < place for each in worded) or (keys_lead and place >= worded[-1]):
                continue
            if self._carries_on(tables[-1], place):
                tables[-1].append(place)
            elif self._starts_afresh(key, place):
                tables.append([place])
        results = self._shared_out([place for table in tables for place in table], places)
        return [[Block(each, results[each]) for each in table] for table in tables]

    def _carries_on(self, keys: Sequence[int], place: int) -> bool:
        """Whether a column's ranges are the ones that the blocks before it lack, running down or across."""
        before, spans = self.spans.get(keys[-1], []), self.spans[place]
        dice, own_dice = dice_named(self.title(keys[0])), dice_named(self.title(place))
        if not before or (dice and own_dice and dice != own_dice):
            return False
        if self._is_roll(place) or (self.title(place) and self.title(place) == self.title(keys[0])):
            return in_order(spans)[0][0] not in (None, *(low for low, _ in before))
        totals, lowest = totals_of(dice), spans[0][0] or 0
        if totals and lowest > totals[-1]:
            return False
        across = sum(map(follows, before, spans)) == len(spans) and len(spans) > 1 and not in_turn(before)
        completes = bool(totals) and spans[-1][1] == totals[-1] and lowest > (before[-1][1] or lowest)
        return across or in_turn([before[-1], *spans]) or (completes and in_turn(spans))

    def _starts_afresh(self, key: int, place: int) -> bool:
        alike = self.title(place) == self.title(key) and self.spans[place] == self.spans.get(key)
        return (self._is_roll(place) or (alike and len(self.body) > 2)) and in_turn(in_order(self.spans[place]))

    def _is_roll(self, place: int) -> bool:
        title = self.title(place)
        return (names_roll(title) and loose(title) not in VAGUE_TITLES) or bool(dice_named(title))
