from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from foundation.web.forms import LineField, ProseField, valid
from rules.dice import DiceError
from rules.grids.ranges import read_ends
from rules.random_tables.drafts import Draft, Entry, Reading, read_weight, settle
from rules.random_tables.table import LONGEST_NAME, LONGEST_NOTE, RollableTable
from rules.random_tables.totals import Totals, spelt
from rules.refusal import Refusal
from rules.secrets.hidden import seal_hidden


class RollForm(forms.Form):
    modifier = forms.IntegerField(min_value=-9_999, max_value=9_999, required=False)
    faces = LineField(max_length=4_000, required=False)


class _Described(forms.Form):
    name = LineField(max_length=LONGEST_NAME, required=False)
    dice = LineField(max_length=100, required=False)

    def clean_dice(self) -> str:
        try:
            notation = self.cleaned_data["dice"] and spelt(self.cleaned_data["dice"])
            if notation:
                Totals.of(notation)
        except DiceError as error:
            raise forms.ValidationError(error.with_offers) from None
        return str(notation)


class ImportForm(_Described):
    pasted = ProseField(required=False, strip=False)
    table = LineField(max_length=LONGEST_NAME, required=False)  # which of several
    upload = forms.FileField(required=False, error_messages={"empty": "That file is empty."})


class EditorForm(_Described):
    note = ProseField(max_length=LONGEST_NOTE, required=False)
    weighted = forms.BooleanField(required=False)
    revision = forms.IntegerField(required=False)
    start = forms.IntegerField(min_value=0, required=False)
    stop = forms.IntegerField(min_value=0, required=False)


def _sealed(text: str) -> str:
    """HTML that would hide words in another tool hides them here."""
    return seal_hidden(text).text if "<" in text else text


class Edit:
    """One page of the editor as it was sent. Its rows take the place of the table's from `start` to `stop`."""

    def __init__(self, data: QueryDict) -> None:
        self.sent: dict[str, Any] = valid(EditorForm(data))
        self.start, self.stop = self.sent["start"] or 0, self.sent["stop"] or 0
        labels, texts = data.getlist("label"), data.getlist("text")
        self.typed = [(label.strip(), _sealed(text.strip())) for label, text in zip(labels, texts, strict=False)]

    def applied(self, table: RollableTable | None) -> Reading:
        rows = table.rows if table else ()
        before, after = rows[: self.start], rows[self.stop :]
        draft = Draft(name=self.sent["name"], note=_sealed(self.sent["note"]), dice=self.sent["dice"])
        if self.sent["weighted"]:
            kept = [[(Fraction(row.weight), row.text) for row in part] for part in (before, after)]
            draft.weigh([*kept[0], *self._weighed(), *kept[1]])
            return settle(draft)
        entries = [Entry(*row) for row in before]
        for number, label, text in self._filled():
            entries.append(self._entry(number, label, text, entries[-1].high if entries else None))
        return settle(replace(draft, entries=[*entries, *(Entry(*row) for row in after)]))

    def _filled(self) -> Iterator[tuple[int, str, str]]:
        return ((at, label, text) for at, (label, text) in enumerate(self.typed, self.start + 1) if label or text)

    @property
    def places(self) -> list[int | None]:
        """Where each typed row stands in the edited table. Empty ones have no place."""
        placed = {number: place for place, (number, _, _) in enumerate(self._filled(), self.start)}
        return [placed.get(self.start + at) for at in range(1, len(self.typed) + 1)]

    def _weighed(self) -> Iterator[tuple[Fraction, str]]:
        for number, label, text in self._filled():
            try:
                yield read_weight(label or "1"), text
            except Refusal as refusal:
                raise Refusal(f"Row {number}: {refusal.message}") from None

    def _entry(self, number: int, label: str, text: str, above: int | None) -> Entry:
        try:
            low, high = read_ends(label) if label else [self._total_after(above)] * 2
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal.message}") from None
        if low is not None and high is not None and low > high:
            raise Refusal(f"Row {number}: its range runs backwards. Put the lower total first.")
        return Entry(low, high, text)

    def _total_after(self, above: int | None) -> int:
        totals = Totals.of(self.sent["dice"] or "1d1")
        if above is None:
            return totals.possible[0]
        later = totals.places(above + 1, totals.possible[-1])
        return totals.possible[later.start] if later else above + 1
