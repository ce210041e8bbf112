from django import forms

from foundation.web.forms import LineField, ProseField

LONGEST_TEXT = 100_000


class NotesForm(forms.Form):
    preparation = forms.CharField(widget=forms.HiddenInput)
    notes = ProseField(max_length=LONGEST_TEXT, required=False)
    # A merge can leave the notes longer than anyone may type.
    base = ProseField(max_length=3 * LONGEST_TEXT, required=False, widget=forms.HiddenInput)


class SearchForm(forms.Form):
    words = LineField(max_length=120, required=False)
