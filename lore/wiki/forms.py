from typing import Any

from django import forms

from campaigns.core.members import Member, Role
from foundation.web.forms import LineField, ProseField
from lore.wiki.actions.editing import Sharing
from lore.wiki.content import Content
from lore.wiki.models import LONGEST_TEXT, LONGEST_TITLE, Page, PageKind, Readership

MOST_NAMES = 30
BETWEEN_TAGS = ",;、，"
BETWEEN_NAMES = ";；"


class NamesField(LineField):
    """Several names on one line."""

    def __init__(self, separators: str, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.separators = separators

    def prepare_value(self, value: Any) -> Any:
        return f"{self.separators[0]} ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        line = super().clean(value).translate(dict.fromkeys(map(ord, self.separators), "\n"))
        names = tuple(name for each in line.split("\n") if (name := each.strip().lstrip("#")))
        if len(names) > MOST_NAMES or any(len(name) > LONGEST_TITLE for name in names):
            raise forms.ValidationError(f"Give at most {MOST_NAMES}, each of up to {LONGEST_TITLE} characters.")
        return names


class PreviewForm(forms.Form):
    text = ProseField(required=False, max_length=LONGEST_TEXT)
    page = forms.SlugField(required=False)


class PageForm(forms.Form):
    title = LineField(max_length=LONGEST_TITLE, error_messages={"required": "Give the page a title."})
    kind = forms.ChoiceField(choices=PageKind, initial=PageKind.OTHER)
    text = ProseField(required=False)
    tags = NamesField(BETWEEN_TAGS, help_text="With commas between them.")
    aliases = NamesField(
        BETWEEN_NAMES, label="Other names", help_text="Links can use these too. Put semicolons between them."
    )
    secret_tags = NamesField(BETWEEN_TAGS, help_text="Only GMs see these.")
    secret_aliases = NamesField(BETWEEN_NAMES, label="Secret names", help_text="A link by one leads only GMs here.")
    done = forms.BooleanField(required=False, widget=forms.HiddenInput)
    base = forms.SlugField(required=False, widget=forms.HiddenInput)

    def content(self) -> Content:
        return Content(**{name: value for name, value in self.cleaned_data.items() if name != "base"})


class SharingForm(forms.Form):
    audience = forms.ChoiceField(label="Who reads it", widget=forms.RadioSelect)
    readers = forms.MultipleChoiceField(label="Players", required=False, widget=forms.CheckboxSelectMultiple)
    editable = forms.BooleanField(label="Players can edit it", required=False)

    def __init__(self, member: Member, page: Page | None, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.member = member
        barred = [] if member.is_gm else [Readership.GM]
        if page and page.audience != Readership.PRIVATE:
            barred.append(Readership.PRIVATE)
        others = member.campaign.member_set.current().exclude(role=Role.GM).exclude(pk=member.pk)
        choices = {
            "audience": [(each.value, each.label) for each in Readership if each not in barred],
            "readers": list(others.values_list("uid", "name")),
        }
        for name, offered in choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = offered
        if not member.is_gm:
            self.fields["editable"].label = "Other players can edit it"

    def clean(self) -> None:
        sent = self.cleaned_data
        if self.member.is_gm and sent.get("audience") == Readership.CHOSEN and sent.get("readers") == []:
            self.add_error("readers", "Choose at least one player.")

    def sharing(self) -> Sharing:
        sent = self.cleaned_data
        return Sharing(sent["audience"], sent["readers"], locked=not sent["editable"])


class HandoutForm(forms.Form):
    title = LineField(label="Caption", max_length=LONGEST_TITLE, required=False)
