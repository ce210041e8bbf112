import re
from typing import NamedTuple

from django import forms

from foundation.web.forms import LineField
from lore.relations.models import LONGEST_WORDS, FactKind
from lore.wiki.models import LONGEST_TITLE, PageKind

NEW_PAGE = "new"


class Way(NamedTuple):
    """A way in which the open page may be joined to another."""

    label: str
    kind: FactKind
    usual: PageKind  # of the other page
    inward: bool = False  # The fact is then the other page's.


WAYS = {
    "named": Way("Relation", FactKind.NAMED, PageKind.PERSON),
    "in": Way("Is in", FactKind.IN, PageKind.PLACE),
    "belongs": Way("Belongs to", FactKind.BELONGS, PageKind.FACTION),
    "here": Way("Has here", FactKind.IN, PageKind.PERSON, inward=True),
    "member": Way("Member", FactKind.BELONGS, PageKind.PERSON, inward=True),
}
WAYS_BY_KIND = {
    PageKind.PLACE: ("in", "here", "belongs", "named"),
    PageKind.FACTION: ("member", "named", "in", "belongs"),
}


def ways_for(kind: str) -> dict[str, Way]:
    return {name: WAYS[name] for name in WAYS_BY_KIND.get(PageKind(kind), ("named", "in", "belongs"))}


class PickingForm(forms.Form):
    """A page that is chosen among those which match what is typed."""

    name = LineField(max_length=LONGEST_TITLE, required=False)
    offered_for = LineField(required=False)  # what had been typed when the choices were drawn
    other = forms.SlugField(required=False)
    secret = forms.BooleanField(required=False)


class WordsForm(forms.Form):
    words = LineField(max_length=LONGEST_WORDS, required=False)

    def clean_words(self) -> str:
        if re.search(r"[\[\]|]", words := str(self.cleaned_data["words"])):
            raise forms.ValidationError("Use plain words here, without brackets or bars.")
        return words


class RelationForm(PickingForm, WordsForm):
    way = forms.ChoiceField(choices=[(name, way.label) for name, way in WAYS.items()])
