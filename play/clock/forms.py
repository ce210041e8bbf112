from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import escape
from django.utils.safestring import SafeString

from characters.core.models import Character
from foundation.ids import random_id
from foundation.web.forms import InputsForm, field_for, valid
from play.clock.plans import Interval
from rules.clock import DAY, HOUR, MINUTE
from rules.inputs import Flag, Input, Number, Option, Pick
from rules.refusal import Refusal

MOST_DAYS = 1000
TOO_LONG = f"At most {MOST_DAYS:,} days can pass at once."
LENGTHS = {"days": DAY, "hours": HOUR, "minutes": MINUTE}
AS_THE_PARTY = "As the party"
PARTY = "party"


class SpanForm(forms.Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        messages = {"max_value": TOO_LONG, "min_value": "Time runs forwards. To go back, use Undo in the log."}
        for unit, length in LENGTHS.items():
            most = MOST_DAYS * DAY // length
            self.fields[unit] = forms.IntegerField(min_value=0, max_value=most, required=False, error_messages=messages)
            self.fields[unit].widget.attrs["placeholder"] = "0"


class ExceptionsForm(forms.Form):
    """The game's inputs for one character, each of which can be left as it is for the party."""

    def __init__(self, inputs: Sequence[Input], uid: str, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix=uid)
        self.fields.update({each.name: _optional(replace(each, help="")) for each in inputs})


def exceptions_for(inputs: Sequence[Input], characters: Sequence[Character]) -> list[tuple[str, SafeString]]:
    """Each one's name and fields. They differ only in their prefix, so they are drawn once."""
    anyone = random_id()
    fields = "".join(field.as_field_group() for field in ExceptionsForm(inputs, anyone))
    return [(each.name, SafeString(fields.replace(anyone, escape(each.uid)))) for each in characters]


def _optional(asked: Input) -> forms.Field:
    common: dict[str, Any] = {"label": asked.label, "required": False}
    match asked:
        case Pick():
            return field_for(replace(asked, options=[Option("", AS_THE_PARTY), *asked.options], default=""))
        case Flag():
            choices = [("", AS_THE_PARTY), ("yes", "Yes"), ("no", "No")]
            return forms.TypedChoiceField(choices=choices, coerce="yes".__eq__, **common)
        case Number():
            widget = forms.NumberInput({"placeholder": AS_THE_PARTY})
            return forms.IntegerField(min_value=asked.low, max_value=asked.high, widget=widget, **common)
    return forms.CharField(max_length=120, widget=forms.TextInput({"placeholder": AS_THE_PARTY}), **common)


def read_interval(inputs: Sequence[Input], characters: Sequence[Character], data: QueryDict) -> Interval:
    seconds = sum((number or 0) * LENGTHS[unit] for unit, number in valid(SpanForm(data)).items())
    if seconds > MOST_DAYS * DAY:
        raise Refusal(TOO_LONG, field="days")
    differing = (each.uid for each in characters if any(data.get(f"{each.uid}-{asked.name}") for asked in inputs))
    exceptions = {uid: _filled_in(ExceptionsForm(inputs, uid, data)) for uid in differing}
    return Interval(seconds, valid(InputsForm(inputs, data, prefix=PARTY)), exceptions)


def _filled_in(form: ExceptionsForm) -> dict[str, Any]:
    return {name: value for name, value in valid(form).items() if value not in (None, "")}
