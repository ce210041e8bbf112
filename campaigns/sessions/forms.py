from typing import Any

from django import forms

from campaigns.forms import LineField
from campaigns.groups.revisions import RevisingForm
from campaigns.members.models import Member
from campaigns.sessions.models import GameSession
from campaigns.sessions.queries import details_of

HIGHEST_NUMBER = 99_999


class StartForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=HIGHEST_NUMBER, required=False)
    title = LineField(label="Title (optional)", max_length=120, required=False)


class CorrectionForm(StartForm, RevisingForm):
    attendees = forms.MultipleChoiceField(label="Who was there", widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(self, session: GameSession, data: Any = None) -> None:
        super().__init__(data, initial=details_of(session))
        self.fields["number"].required = True
        everyone = Member.objects.filter(campaign=session.campaign_id)
        self.fields["attendees"].choices = list(everyone.values_list("uid", "name"))  # type: ignore[attr-defined]
