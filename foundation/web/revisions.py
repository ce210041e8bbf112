"""Forms that two GMs may have open at once. Edits to different fields merge; edits to the same one clash."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing

from foundation.web.forms import refusals_on
from rules.refusal import Clash
from rules.text.merging import clashes, merged, merged_items

SALT = "revision"
Fields = Mapping[str, Any]


@dataclass(frozen=True)
class Revision:
    seen: Fields  # when the form was drawn
    typed: Fields

    def onto(self, current: Fields) -> dict[str, Any]:
        return {name: self._merged(name, now) for name, now in current.items()}

    def _merged(self, name: str, now: Any) -> Any:
        seen, typed = self.seen.get(name, now), self.typed.get(name, now)
        if isinstance(now, list):  # tick boxes, merged one by one
            return sorted(merged_items(seen, now, typed))
        if clashes(seen, now, typed):
            raise Clash(f"Someone has just changed this to “{now}”. Save again to replace it.", now, field=name)
        return merged(seen, now, typed)


class RevisingForm(forms.Form):
    """Keeps its `initial` values in a signed hidden field, to tell later what the user changed."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["seen"].initial = signing.dumps(self.initial, salt=SALT, compress=True)

    def clean_seen(self) -> Fields:
        try:
            return dict(signing.loads(self.cleaned_data["seen"], salt=SALT))
        except signing.BadSignature:
            return self.initial

    @contextmanager
    def revising(self) -> Iterator[Revision]:
        """Puts refusals beside their fields. After a clash, sending the form again goes through."""
        seen = self.cleaned_data["seen"]
        with refusals_on(self):
            try:
                yield Revision(seen, dict(self.cleaned_data))
            except Clash as clash:
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data["seen"] = signing.dumps(seen | {clash.field: clash.current}, salt=SALT, compress=True)
                raise
