from datetime import timedelta

from django import forms

from campaigns.core.members import Role
from campaigns.core.users import LONGEST_NAME
from foundation.web.forms import LineField


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


class InvitationForm(forms.Form):
    role = forms.TypedChoiceField(label="Joins as", choices=Role.choices, coerce=Role, initial=Role.PLAYER)
    days = forms.TypedChoiceField(
        label="Works for",
        choices=[(1, "A day"), (7, "A week"), (30, "30 days")],
        coerce=lambda days: timedelta(days=int(days)),
        initial=7,
    )


class NameForm(forms.Form):
    name = LineField(label="Your name in this campaign", max_length=LONGEST_NAME)
