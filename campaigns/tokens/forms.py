from django import forms

from campaigns.tokens.models import LONGEST_NAME
from foundation.web.forms import LineField


class TokenForm(forms.Form):
    name = LineField(max_length=LONGEST_NAME, help_text="What will use it, such as “Dice bot”.")
    read_only = forms.BooleanField(required=False, label="Read-only", help_text="It cannot roll or change a sheet.")
