from typing import Any

from django import forms

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.sessions.queries import details_of
from foundation.web.forms import LineField
from foundation.web.revisions import RevisingForm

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
