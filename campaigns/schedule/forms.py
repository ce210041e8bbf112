from datetime import date, time
from typing import Any

from django import forms

from campaigns.schedule.models import Reply
from campaigns.schedule.patterns import Repeat
from campaigns.schedule.plans import DATE_FIELDS
from campaigns.schedule.zones import zone_choices
from foundation.web.forms import LineField
from foundation.web.revisions import RevisingForm

LENGTHS = [(30, "30 minutes"), (60, "1 hour"), *((each, f"{each / 60:g} hours") for each in range(90, 721, 30))]


class DayField(forms.DateField):
    """Cleans to text, as `TimeField` does, since a revising form keeps what it first showed as JSON."""

    def __init__(self, **options: Any) -> None:
        # ISO dates only: a date input sends nothing else, and 03/04 is ambiguous.
        super().__init__(input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}), **options)

    def clean(self, value: Any) -> str:
        day: date | None = super().clean(value)
        return day.isoformat() if day else ""


class TimeField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"})

    def clean(self, value: Any) -> str:
        clock: time | None = super().clean(value)
        return f"{clock:%H:%M}" if clock is not None else ""


class BookingForm(RevisingForm):
    minutes = forms.TypedChoiceField(label="Lasts", choices=LENGTHS, coerce=int)
    zone = forms.ChoiceField(label="Time zone", choices=zone_choices, help_text="Everyone sees it in their own.")
    place = LineField(label="Where (optional)", max_length=200, required=False)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, auto_id="evening-%s")


class PollForm(BookingForm):
    title = LineField(label="Title (optional)", max_length=120, required=False)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial)
        for day, clock in DATE_FIELDS:
            self.fields[day] = DayField(label=f"Date {day.removeprefix('day')}", required=False)
            self.fields[clock] = TimeField(label="Starts at", required=False)

    @property
    def dates(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[day], self[clock]) for day, clock in DATE_FIELDS]

    @property
    def has_many_dates(self) -> bool:
        return any(day.value() or day.errors for day, _ in self.dates[4:])


class DatedForm(BookingForm):
    day = DayField(label="Date")
    time = TimeField(label="Starts at")


class EveningForm(DatedForm):
    title = LineField(label="Title (optional)", max_length=120, required=False)


class SeriesForm(DatedForm):
    day = DayField(label="Next evening")
    repeat = forms.ChoiceField(label="Repeats", choices=Repeat.choices)
    weeks = forms.IntegerField(label="Weeks apart", min_value=1, max_value=52, required=False)
    until = DayField(label="Last day (optional)", required=False)


class NewForm(EveningForm, SeriesForm):
    day = DayField(label="Date")
    repeat = forms.ChoiceField(label="Repeats", choices=[("", "Does not repeat"), *Repeat.choices], required=False)


class AnswerForm(forms.Form):
    reply = forms.TypedChoiceField(choices=Reply.choices, coerce=Reply)
    start = forms.CharField(required=False)


class PersonalForm(forms.Form):
    time_zone = forms.ChoiceField(choices=zone_choices, help_text="Every time on the site and in mail is in this zone.")
    wants_reminders = forms.BooleanField(label="Email me a day before each session", required=False)
