"""Tables in columns: CSV, TSV, a sheet, a Markdown table, or `range|text`."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from rules.grids.ranges import is_date
from rules.grids.spreadsheets import SpreadsheetLine
from rules.random_tables.drafts import Draft, Entry
from rules.random_tables.reading.blocks import Block, Columns
from rules.random_tables.reading.headings import name_in, read_titles, unmarked
from rules.random_tables.reading.layouts import Layout, is_row
from rules.random_tables.reading.lists import equally_likely
from rules.random_tables.reading.markup import words_as_typed, words_of_markdown
from rules.random_tables.reading.named_dice import dice_named, fitting_dice
from rules.random_tables.reading.secrecy import all_words, is_hidden, title_words, wholly_hidden
from rules.random_tables.reading.shapes import rearranged
from rules.random_tables.reading.spans import NOTHING, in_order, in_turn, spans_in
from rules.random_tables.reading.weights import is_whole, sum_of_shares, weight_in
from rules.refusal import Refusal
from rules.secrets.hidden.names import is_gm_label
from rules.text.words import loose, quoted

GLOSSED = re.compile(r"([^(%]{1,40}) (?:\([0-9.,]+ ?%\)|(\([^()%]+\)))")  # 1-2 (33%), or 20 (critical)


def read(layout: Layout) -> list[Draft]:
    drafts = _Reader(rearranged(layout)).drafts() if layout.body else [Draft()]
    for draft in drafts:
        read_titles(draft, [" ".join(filter(None, line.cells)) for line in layout.titles])
    return drafts


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.body, self.separator = layout.body, layout.separator
        self.written = layout.heading.cells[: layout.heading.width] if layout.heading else ()
        self.columns = Columns([unmarked(self._words(title_words(cell))) for cell in self.written], self.body)
        # Cells past this were parted by a comma or semicolon in the words themselves.
        self.true_width = len(self.written) or min((line.width for line in self.body if is_row(line.cells)), default=2)
        # Many columns of ranges may share the same results.
        self._filled, self._results = cache(self._filled_among), cache(self._results_in)

    def drafts(self) -> list[Draft]:
        return [self._draft(blocks) for blocks in self.columns.tables()]

    def _words(self, cell: str) -> str:
        return words_of_markdown(cell) if self.separator == "|" else words_as_typed(cell)

    def _draft(self, blocks: Sequence[Block]) -> Draft:
        first, title = blocks[0], self.columns.title
        draft, results = Draft(dice=dice_named(title(first.key))), self._filled(first.results)
        if first.key == self.columns.width:
            self._list(draft, first)
        elif first.weighted:
            self._weigh(draft, blocks)
        else:
            self._ranged(draft, blocks)
            draft.dice = draft.dice or (fitting_dice(draft, [title(results[0])]) if len(results) == 1 else "")
        keyed = name_in(title(first.key)) if first.shared or (draft.dice and not first.weighted) else ""
        single = name_in(title(results[0])) if len(results) == 1 else ""
        draft.column = (keyed or title(first.key)) if first.shared else single or keyed
        return draft

    def _filled_among(self, places: tuple[int, ...]) -> list[int]:
        """The columns of results that are truly there."""
        spilt = self.true_width if self.separator in ",;" else self.columns.width
        return [place for place in places if place < spilt and any(line.cell(place) for line in self.body)]

    def _list(self, draft: Draft, block: Block) -> None:
        """With neither ranges nor weights, each line is a result. In a grid without titles, each cell is."""
        filled = self._filled(block.results)
        draft.dice = next(filter(None, map(dice_named, self.columns.titles)), "")
        draft.incidental = len(filled) > 1 and not draft.dice
        if self.separator == "|" and not any(self.written[1:]):
            results = [self._words(cell) for line in self.body for cell in line.cells if cell]
        else:
            results = self._results(block.results)[: len(self._without_total(draft))]
        equally_likely(draft, results)

    def _ranged(self, draft: Draft, blocks: Sequence[Block]) -> None:
        dated = [(line.number, cell) for line in self.body for each in blocks if is_date(cell := line.cell(each.key))]
        refuse_dates(dated)
        for block in blocks:
            above = len(draft.entries)
            for line, text in zip(self.body, self._results(block.results), strict=True):
                self._add(draft, block, line, text, joinable=len(draft.entries) > above)
        if blocks[1:]:
            draft.entries.sort(key=lambda entry: (entry.low is not None, entry.low or 0))
        if blocks[1:] and not draft.dice:
            draft.remark(f"The columns were read as {len(blocks)} blocks of one table, side by side.")
        spans = in_order([(entry.low, entry.high) for entry in draft.entries])
        draft.incidental = not spans or not (draft.dice or in_turn(spans) or any(low != high for low, high in spans))

    def _add(self, draft: Draft, block: Block, line: SpreadsheetLine, text: str, *, joinable: bool) -> None:
        typed, where = line.cell(block.key), f"Line {line.number}"
        if block.high is not None and line.cell(block.high):
            typed = f"{all_words(typed)} to {all_words(line.cell(block.high))}"
        if not spans_in(typed) and (glossed := GLOSSED.fullmatch(typed)) and spans_in(glossed[1]):
            typed, text = glossed[1], f"{text} {self._words(glossed[2] or '')}".strip()
        if spans := spans_in(typed):
            for span in spans:
                draft.add(Entry(*span, text), where)
        elif typed in NOTHING and (block.shared or text in NOTHING):
            return
        elif joinable and ((text and not typed) or (typed[:1].islower() and not text)):
            draft.continue_row(typed or text, where)
        else:
            draft.remark(f"{where} was left out, since it has no range: {quoted(f'{typed} {text}'.strip())}.")

    def _without_total(self, draft: Draft) -> Sequence[SpreadsheetLine]:
        last = self.body[-1]
        if self.body[1:] and any(loose(cell) in ("total", "sum") for cell in last.cells):
            draft.remark(f"Line {last.number} was taken for a total, and left out.")
            return self.body[:-1]
        return self.body

    def _weigh(self, draft: Draft, blocks: Sequence[Block]) -> None:
        lines = self._without_total(draft)
        draft.weigh([row for block in blocks for row in self._weighed(draft, block, lines)])
        draft.incidental = len(draft.entries) * 2 < len(self.body)
        title = self.columns.title(blocks[0].key)
        cells = [cell for block in blocks for line in lines if (cell := line.cell(block.key))]
        shares = sum_of_shares(
            [f"{cell.rstrip('%')}%" for cell in cells] if re.search("(?i)%|percent", title) else cells
        )
        if shares and not is_whole(shares):
            draft.remark(f"The chances add up to {shares:.0%}, so they were taken as weights.")
        elif self._filled(blocks[0].results)[1:] and loose(title) == "weight":
            draft.remark(f"The column {quoted(title)} was taken for how often each row comes up.")

    def _weighed(self, draft: Draft, block: Block, lines: Sequence[SpreadsheetLine]) -> Iterator[tuple[Fraction, str]]:
        worded = zip(lines, self._results(block.results), strict=False)
        rows = [(line, text) for line, text in worded if text or line.cell(block.key)]
        if unweighed := [str(line.number) for line, _ in rows if not line.cell(block.key)]:
            which = "every row" if len(unweighed) == len(rows) else f"line {', '.join(unweighed[:10])}"
            draft.remark(f"Neither a range nor a weight was given, so a weight of 1 was assumed for {which}.")
        for line, text in rows:
            try:
                yield weight_in(line.cell(block.key)), text
            except Refusal as refusal:
                draft.remark(f"Line {line.number} was left out. {refusal.message}")

    def _results_in(self, places: tuple[int, ...]) -> list[str]:
        return [self._result(line, places, several=len(self._filled(places)) > 1) for line in self.body]

    def _result(self, line: SpreadsheetLine, places: Sequence[int], *, several: bool) -> str:
        text = ""
        for place in places:
            if place >= len(line.cells):
                break
            cell = self._words(line.cells[place])
            if not cell or (several and all_words(cell).strip() in NOTHING):
                continue
            if text and place >= self.true_width and self.separator in ",;":
                in_a_figure = text[-1].isdigit() and re.match(r"\d{3}(?!\d)", cell)
                text += f"{self.separator}{'' if in_a_figure else ' '}{cell}"
            else:
                text = self._with_cell(text, place, cell, several=several)
        return text

    def _with_cell(self, text: str, place: int, cell: str, *, several: bool) -> str:
        """A secret cell takes its title and its dash with it, so that players see no sign of it."""
        title = self.columns.title(place).rstrip(":") if several else ""
        titled = f"{'— ' if text else ''}{f'{title}: ' if title else ''}{cell}"
        hidden_column = place < len(self.written) and is_hidden(self.written[place])
        if is_hidden(cell) or hidden_column or is_gm_label(title):
            titled = cell if titled == cell and is_hidden(cell) else wholly_hidden(titled)
        return f"{text} {titled}" if text else titled


def refuse_dates(dated: Sequence[tuple[int, str]]) -> None:
    """Given each line's number and what stands for its range."""
    if dated:
        others = ", ".join(str(number) for number, _ in dated[1:11])
        more = others and f" So {'have lines' if dated[2:] else 'has line'} {others}."
        raise Refusal(
            f"Line {dated[0][0]} has a date, {quoted(dated[0][1])}, where its range should be.{more} Spreadsheets turn "
            "a range such as 1-5 into a date. Format the column as text and type it again, or write it as “1 to 5”."
        )
