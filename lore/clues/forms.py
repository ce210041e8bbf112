from django import forms

from foundation.web.forms import LineField, ProseField
from lore.clues.models import LONGEST_CLUE

LONGEST_LIST = 100_000


class ListForm(forms.Form):
    text = ProseField(max_length=LONGEST_LIST, required=False)


class WordingForm(forms.Form):
    text = LineField(max_length=LONGEST_CLUE)
