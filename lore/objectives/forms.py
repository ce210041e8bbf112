from django import forms

from foundation.web.forms import LineField
from lore.objectives.models import LONGEST_OBJECTIVE, Outcome


class ObjectiveForm(forms.Form):
    text = LineField(max_length=LONGEST_OBJECTIVE)
    secret = forms.BooleanField(required=False)


class OutcomeForm(forms.Form):
    outcome = forms.TypedChoiceField(choices=Outcome.choices, coerce=Outcome)


class MoveForm(forms.Form):
    way = forms.ChoiceField(choices=[("up", "Up"), ("down", "Down")])
