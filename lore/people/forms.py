from typing import Any

from django import forms
from django.http import QueryDict

from foundation.web.forms import Segmented
from lore.wiki.statuses import statuses_for
from lore.wiki.visibility import PageView


class FactsForm(forms.Form):
    def __init__(self, page: PageView, data: QueryDict | None = None, *, for_gm: bool) -> None:
        super().__init__(data, auto_id="facts-%s")
        if not (statuses := statuses_for(page.kind)):
            return
        # Each sends what it began with, so that a death at the table meanwhile is not written over.
        common: dict[str, Any] = {"widget": Segmented, "required": False, "show_hidden_initial": True}
        self.fields["status"] = forms.ChoiceField(
            choices=[("", "None"), *statuses], initial=page.status.value, **common
        )
        if for_gm:
            self.fields["secret_status"] = forms.ChoiceField(
                label="In truth",
                help_text="Only GMs see this one.",
                choices=[("", "The same"), *statuses],
                initial=page.secret_status.value,
                **common,
            )

    @property
    def changes(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self.data}
