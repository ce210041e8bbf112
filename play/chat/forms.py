from django import forms

from rules.dice.limits import MAX_CHARACTERS

LONGEST_LINE = 4000


class MannerForm(forms.Form):
    voice = forms.SlugField(required=False)
    character = forms.SlugField(required=False)
    faces = forms.CharField(required=False, max_length=LONGEST_LINE)


class LineForm(MannerForm):
    text = forms.CharField(max_length=LONGEST_LINE, error_messages={"required": "Type something to say or roll."})
    to = forms.SlugField(required=False)


class DiceForm(MannerForm):
    expression = forms.CharField(max_length=MAX_CHARACTERS, error_messages={"required": "Type a roll, such as 2d6+1."})


class OddsForm(DiceForm):
    target = forms.IntegerField(required=False)


class SavedRollForm(DiceForm):
    name = forms.CharField(max_length=40, error_messages={"required": "Give the roll a name."})
