"""Where a search's words stand in a text, and the part of it worth showing."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from lore.search.words import FOLDING, Wanted, composed, places_of

LEAD = 40
LENGTH = 170

Snippet = list[tuple[str, bool]]  # pieces of text, and whether each is a match


class Matches:
    def __init__(self, text: str, words: Sequence[Wanted]) -> None:
        self.text = " ".join(composed(text).split())
        folded = self.text.translate(FOLDING)
        self._places = {word: places for word in words if (places := places_of(word, folded))}

    @property
    def words(self) -> set[Wanted]:
        return set(self._places)

    def whole(self) -> Snippet:
        return self._marked(self._spans(), 0, len(self.text))

    def excerpt(self) -> Snippet:
        """The text around the first occurrence of the rarest word."""
        spans = self._spans()
        rarest = min(self._places.values(), key=len, default=None)
        first = spans[rarest[0]][0] if rarest else 0
        start = max(0, min(first - LEAD, len(self.text) - LENGTH))
        if start:
            start = self.text.find(" ", start, first) + 1 or start
        end = start + LENGTH
        if end >= len(self.text):
            return [("…" if start else "", False), *self._marked(spans, start, len(self.text))]
        end = max(self.text.rfind(" ", end - LEAD, end), 0) or end
        return [("…" if start else "", False), *self._marked(spans, start, end), ("…", False)]

    def _spans(self) -> dict[tuple[int, int], tuple[int, int]]:
        """Maps each match in the folded text to its span in the original, where ß is one letter and not two."""
        ends = list(accumulate(map(len, map(FOLDING.__getitem__, map(ord, self.text)))))
        return {
            (start, end): (bisect_right(ends, start), max(bisect_right(ends, end), bisect_right(ends, end - 1) + 1))
            for places in self._places.values()
            for start, end in places
        }

    def _marked(self, spans: dict[tuple[int, int], tuple[int, int]], start: int, end: int) -> Snippet:
        pieces: Snippet = []
        for opens, closes in sorted(spans.values()):
            opens, closes = max(opens, start), min(closes, end)
            if opens < closes:
                pieces += [(self.text[start:opens], False), (self.text[opens:closes], True)]
                start = closes
        return [*pieces, (self.text[start:end], False)]
