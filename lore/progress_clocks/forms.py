from typing import Any

from django import forms

from campaigns.core.campaigns import Campaign
from foundation.web.forms import LineField
from foundation.web.revisions import RevisingForm
from lore.progress_clocks.models import FEWEST_SEGMENTS, LONGEST_NAME, MOST_SEGMENTS, SLOWEST, Unit
from lore.progress_clocks.visibility import unit_name
from lore.wiki.models import LONGEST_TITLE


class DesignForm(RevisingForm):
    name = LineField(max_length=LONGEST_NAME, label="What is coming?")
    segments = forms.IntegerField(min_value=FEWEST_SEGMENTS, max_value=MOST_SEGMENTS, initial=4)
    filled = forms.IntegerField(min_value=0, max_value=MOST_SEGMENTS, required=False)
    every = forms.IntegerField(min_value=0, max_value=SLOWEST, required=False)
    unit = forms.TypedChoiceField(coerce=Unit, required=False, empty_value=Unit.DAY, initial=Unit.DAY)
    shown = forms.BooleanField(required=False)
    page = LineField(max_length=2 * LONGEST_TITLE, required=False)

    def __init__(self, campaign: Campaign, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        units: Any = self.fields["unit"]
        units.choices = [(unit.value, f"{unit_name(campaign, unit)}s") for unit in Unit]

    def clean_filled(self) -> int:
        return self.cleaned_data["filled"] or 0

    def clean_every(self) -> int:
        return self.cleaned_data["every"] or 0


class MoveForm(forms.Form):
    by = forms.IntegerField(min_value=-MOST_SEGMENTS, max_value=MOST_SEGMENTS)
