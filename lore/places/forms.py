from typing import Any

from django import forms

from lore.relations.forms import PickingForm, WordsForm


class PercentField(forms.FloatField):
    def __init__(self) -> None:
        super().__init__(min_value=0, max_value=100)

    def clean(self, value: Any) -> float:
        return round(float(super().clean(value)), 2)


class SpotForm(forms.Form):
    x = PercentField()
    y = PercentField()


class PinForm(PickingForm, SpotForm):
    pass


class MapForm(WordsForm):
    secret = forms.BooleanField(required=False)
