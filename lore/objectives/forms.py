from django import forms

from foundation.web.forms import LineField
from lore.objectives.models import LONGEST_OBJECTIVE, Outcome


class ObjectiveForm(forms.Form):
    text = LineField(max_length=LONGEST_OBJECTIVE)
    secret = forms.BooleanField(required=False)


class EditForm(ObjectiveForm):
    was_secret = forms.BooleanField(required=False)  # as the form began. Another GM may have changed it since.


class OutcomeForm(forms.Form):
    outcome = forms.TypedChoiceField(choices=Outcome.choices, coerce=Outcome)


class MoveForm(forms.Form):
    way = forms.ChoiceField(choices=[("up", "Up"), ("down", "Down")])
