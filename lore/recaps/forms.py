from django import forms

from foundation.web.forms import ProseField
from lore.recaps.models import LONGEST_NOTE, LONGEST_RECAP


class OpenedForm(forms.Form):
    opened_at = forms.DateTimeField(widget=forms.HiddenInput, required=False)


class RecapForm(OpenedForm):
    overwriting = forms.DateTimeField(widget=forms.HiddenInput, required=False)
    consent = forms.SlugField(required=False)
    names_scenes = forms.BooleanField(label="Let players read the scenes’ names", required=False)
    text = ProseField(label="Recap", max_length=LONGEST_RECAP, error_messages={"required": "Write something first."})


class NoteForm(forms.Form):
    text = ProseField(max_length=LONGEST_NOTE, error_messages={"required": "Write something first."})
    private = forms.BooleanField(required=False)
    session = forms.SlugField(required=False)
