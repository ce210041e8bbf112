from typing import Any

from django import forms
from django.urls import reverse

from campaigns.clock.forms import GameDateField, GameTimeField
from campaigns.core.campaigns import Campaign
from foundation.web.forms import LineField, ProseField, Segmented
from foundation.web.revisions import RevisingForm
from lore.occasions.models import LONGEST_NOTE, LONGEST_TITLE, Occasion
from lore.wiki.references import written
from rules.calendars.calendar import Calendar
from rules.calendars.moons import Phase
from rules.calendars.repeats import MOST_BETWEEN, Unit, at_phase

EVERYONE, SECRET = "everyone", "secret"


class OccasionForm(RevisingForm):
    title = LineField(label="What happens", max_length=LONGEST_TITLE, widget=forms.TextInput({"autofocus": True}))
    date = GameDateField()
    audience = forms.ChoiceField(
        label="Who knows of it", choices=[(EVERYONE, "Everyone"), (SECRET, "GM only")], widget=Segmented
    )
    repeat = forms.ChoiceField(label="Repeats", required=False)
    every = forms.IntegerField(label="Every how many", min_value=1, max_value=MOST_BETWEEN, required=False)
    until = GameDateField(required=False, help_text="Leave it empty to go on for ever.")
    time = GameTimeField(required=False, help_text="Without one, it falls due as the day begins.")
    page = LineField(
        label="Wiki page",
        max_length=200,
        required=False,
        help_text="It shows there, and only those who can read the page know of it.",
    )
    note = ProseField(max_length=LONGEST_NOTE, required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, campaign: Campaign, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, auto_id="event-form-%s")
        repeats = _repeats(campaign.calendar)
        # One from an earlier calendar is kept until the GM chooses another.
        repeats.setdefault(initial.get("repeat", ""), "As before")
        self.fields["repeat"].choices = repeats.items()  # type: ignore[attr-defined]
        self.fields["page"].widget.attrs |= {
            "list": "event-form-pages",
            "autocomplete": "off",
            "hx-get": reverse("occasion_pages", args=[campaign.slug]),
            "hx-trigger": "input delay:200ms",
            "hx-target": "#event-form-pages",
            "hx-swap": "innerHTML",
            "hx-sync": "this:replace",
        }

    def clean_time(self) -> str:
        """As text, like the other values that are compared with what the form showed."""
        hour = self.cleaned_data["time"]
        return "" if hour is None else f"{hour:%H:%M}"


def _repeats(calendar: Calendar) -> dict[str, str]:
    repeats: dict[str, str] = {"": "Never", Unit.DAY: "By the day", Unit.WEEK: "By the week"}
    if calendar.names_months:
        repeats[Unit.MONTH] = "By the month"
    if calendar.has_years:
        repeats[Unit.YEAR] = "By the year"
    phases = (Phase.FULL, Phase.NEW, Phase.FIRST_QUARTER, Phase.LAST_QUARTER)
    return repeats | {_at(moon.name, phase): at_phase(moon.name, phase) for moon in calendar.moons for phase in phases}


def _at(moon: str, phase: str) -> str:
    return f"{Unit.MOON}:{phase}:{moon}"


def read_repeat(chosen: str) -> tuple[str, str, str]:
    """Its unit, phase and moon."""
    unit, phase, moon = chosen.split(":", 2) if ":" in chosen else (chosen, Phase.FULL.value, "")
    return unit, phase, moon


def fields_of(row: Occasion, campaign: Campaign) -> dict[str, Any]:
    """As the form shows them."""
    recurrence, calendar = row.recurrence(campaign.clock_face.days_moved), campaign.calendar
    return {
        "title": row.title,
        "date": calendar.write(recurrence.first),
        "audience": SECRET if row.secret else EVERYONE,
        "repeat": _at(row.moon, row.phase) if row.unit == Unit.MOON else row.unit,
        "every": row.every,
        "until": "" if recurrence.last is None else calendar.write(recurrence.last),
        "time": "" if row.hour is None else f"{row.hour:%H:%M}",
        "page": written(row.page.title, row.page.uid) if row.page else "",
        "note": row.note,
    }
