"""The form for choosing a calendar, and for making one's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.clock.actions import CalendarChoice
from campaigns.clock.forms import GameDateField
from campaigns.core.campaigns import Campaign
from foundation.web.forms import LineField, refusals_about, valid
from rules.calendars import calendar as limits
from rules.calendars.calendar import Calendar, Date, LeapRule, Month
from rules.calendars.known import EXAMPLE, READY_MADE, CalendarKind, calendar_of
from rules.calendars.moons import LONGEST_CYCLE, LONGEST_NAME, SHORTEST_CYCLE, Moon, Phase
from rules.calendars.reading import read_date, real_day
from rules.refusal import Refusal
from rules.text.words import quoted, tidy

WRITTEN, DISTANCE = "written", "distance"
FESTIVAL = "festival"


class Offer(NamedTuple):
    kind: CalendarKind
    label: str
    first_date: str  # what is proposed for today, on changing to it


OFFERS = [
    Offer(CalendarKind.DAYS, "Days", "Day 1"),
    Offer(CalendarKind.GREGORIAN, "Gregorian", "1 January 2000"),
    Offer(CalendarKind.IMPERIAL, "Imperial", "001-1116"),
    Offer(CalendarKind.OWN, "Your own", ""),
]
FIRST_YEAR = 812  # of the example


class MonthRow(NamedTuple):
    name: str = ""
    days: object = ""
    leap_days: object = ""
    sort: str = ""


class MoonRow(NamedTuple):
    name: str = ""
    cycle: object = ""
    full_in: object = ""


def _years(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=limits.LAST_YEAR, required=False)


class ChoiceForm(forms.Form):
    events = forms.ChoiceField(
        label="Events",
        choices=[(DISTANCE, "Stay as many days from today as they are"), (WRITTEN, "Keep their day, month and year")],
        widget=forms.RadioSelect,
        required=False,
    )


class ReadyMadeForm(ChoiceForm):
    date = GameDateField(label="Today’s date")


class OwnForm(ChoiceForm):
    weekdays = forms.CharField(
        label="Days of the week", max_length=1000, required=False, help_text="In order, with commas between them."
    )
    every = _years("Every")
    except_every = _years("Except every")
    unless_every = _years("Unless every")
    era = LineField(label="After a year", max_length=limits.LONGEST_ERA, required=False, help_text="Such as AD.")
    era_before = LineField(
        label="Before the first year", max_length=limits.LONGEST_ERA, required=False, help_text="Such as BC."
    )
    year_zero = forms.BooleanField(label="There is a year 0", required=False)
    weekday = forms.IntegerField(min_value=0, required=False, widget=forms.Select)
    day = forms.IntegerField(min_value=1, max_value=limits.LONGEST_MONTH)
    month = forms.IntegerField(min_value=0, widget=forms.Select)
    year = forms.IntegerField(min_value=-limits.LAST_YEAR, max_value=limits.LAST_YEAR)


class _MonthForm(forms.Form):
    name = LineField(max_length=LONGEST_NAME)
    days = forms.IntegerField(min_value=0, max_value=limits.LONGEST_MONTH, required=False)
    leap_days = forms.IntegerField(min_value=0, max_value=limits.LONGEST_MONTH, required=False)


class _MoonForm(forms.Form):
    name = LineField(max_length=LONGEST_NAME)
    cycle = forms.FloatField(min_value=SHORTEST_CYCLE, max_value=LONGEST_CYCLE)
    full_in = forms.IntegerField(label="Full in", min_value=-LONGEST_CYCLE, max_value=LONGEST_CYCLE, required=False)


@dataclass(frozen=True)
class Editor:
    """The form as it first appears."""

    choice: CalendarChoice
    form: forms.Form
    months: Sequence[MonthRow] = ()
    moons: Sequence[MoonRow] = ()


def editor_for(campaign: Campaign, kind: CalendarKind) -> Editor:
    staying = kind is campaign.calendar_in_use
    calendar = (
        EXAMPLE if kind is CalendarKind.OWN and not campaign.own_calendar else calendar_of(kind, campaign.own_calendar)
    )
    if staying:
        today = campaign.moment.day
    elif kind is CalendarKind.OWN:
        today = calendar.nearest(
            Date(FIRST_YEAR, next(each for each in calendar.true_months if calendar.months[each].days), 1)
        )
    else:
        today = read_date(calendar, next(each.first_date for each in OFFERS if each.kind is kind), 1)
    choice, events = CalendarChoice(kind, calendar, today), {"events": WRITTEN if staying else DISTANCE}
    if kind is not CalendarKind.OWN:
        return Editor(choice, ReadyMadeForm(initial=events | {"date": calendar.write(today)}))
    months = [MonthRow(it.name, it.days, it.leap_days or "", FESTIVAL * it.festival) for it in calendar.months]
    moons = [MoonRow(it.name, f"{it.cycle:.12g}", _full_in(it, today)) for it in calendar.moons]
    return Editor(choice, _own_form(calendar, today, events), months, moons)


def _own_form(calendar: Calendar, today: int, initial: dict[str, Any]) -> OwnForm:
    year, month, day = calendar.date_of(today)
    initial |= {name: years or None for name, years in calendar.leap}
    initial |= calendar.model_dump(include={"era", "era_before", "year_zero"})
    initial |= {
        "weekdays": ", ".join(calendar.weekdays),
        "day": day,
        "month": month,
        "year": calendar.year_number(year),
    }
    weekday = (calendar.weekdays_before(today) + calendar.first_weekday) % calendar.week_length
    form = OwnForm(initial=initial | {"weekday": weekday})
    form.fields["weekday"].widget.choices = list(enumerate(calendar.weekdays))
    form.fields["month"].widget.choices = [(place, each.name) for place, each in enumerate(calendar.months)]
    return form


def read_choice(campaign: Campaign, kind: CalendarKind, sent: QueryDict) -> CalendarChoice:
    as_written = sent.get("events") == WRITTEN
    if kind is CalendarKind.OWN:
        return CalendarChoice(kind, *_read_own(campaign, sent), as_written)
    typed, proposed = valid(ReadyMadeForm(sent))["date"], editor_for(campaign, kind).choice.today
    with refusals_about("date"):
        return CalendarChoice(kind, READY_MADE[kind], read_date(READY_MADE[kind], typed, proposed), as_written)


def _read_own(campaign: Campaign, sent: QueryDict) -> tuple[Calendar, int]:
    months = dict(_months(sent))
    entered = valid(OwnForm(sent))
    calendar = Calendar(
        months=tuple(months.values()),
        weekdays=_weekdays(entered["weekdays"]),
        leap=LeapRule(**{name: entered[name] or 0 for name in LeapRule.model_fields}),
        **{name: entered[name] for name in ("era", "era_before", "year_zero")},
    )
    if entered["month"] not in months:
        raise Refusal("Say which month it is today.", field="month")
    with refusals_about("year"):
        year = calendar.year_numbered(entered["year"])
    with refusals_about("day"):
        today = real_day(calendar, Date(year, list(months).index(entered["month"]), entered["day"]))
    first_weekday = ((entered["weekday"] or 0) - calendar.weekdays_before(today)) % calendar.week_length
    whole = calendar.model_dump() | {"first_weekday": first_weekday, "moons": tuple(_moons(campaign, sent, today))}
    return Calendar(**whole), today


def _rows(sent: QueryDict, noun: str, columns: Sequence[str], most: int) -> Iterator[tuple[int, dict[str, str]]]:
    """Those that are not blank, each with its place on the form."""
    typed = zip_longest(*(sent.getlist(f"{noun}_{column}") for column in columns), fillvalue="")
    rows = [(place, row) for place, row in enumerate(typed) if tidy(row[0]) or row[1].strip()]
    if len(rows) > most:
        raise Refusal(f"There is room for {most} {noun}s, and this has {len(rows)}.")
    return ((place, dict(zip(columns, row, strict=True))) for place, row in rows)


def _cleaned(form: forms.Form, which: str) -> dict[str, Any]:
    try:
        return valid(form)
    except Refusal as refusal:
        name = tidy(form.data["name"])
        label = form[refusal.field].label.lower()
        raise Refusal(f"{quoted(name) if name else which}, {label}: {refusal.message}") from None


def _months(sent: QueryDict) -> Iterator[tuple[int, Month]]:
    for place, row in _rows(sent, "month", MonthRow._fields, limits.MOST_MONTHS):
        it = _cleaned(_MonthForm(row), f"Month {place + 1}")
        days, leap_days = it["days"] or 0, it["leap_days"] or 0
        yield place, Month(name=it["name"], days=days, leap_days=leap_days, festival=row["sort"] == FESTIVAL)


def _weekdays(typed: str) -> tuple[str, ...]:
    # Without any commas, spaces part them.
    names = tuple(filter(None, map(tidy, re.split("[,;，、]" if re.search("[,;，、]", typed) else r"\s", typed))))
    if len(names) > limits.MOST_WEEKDAYS:
        raise Refusal(f"A week has at most {limits.MOST_WEEKDAYS} days, and this has {len(names)}.", field="weekdays")
    if long := next((name for name in names if len(name) > LONGEST_NAME), None):
        raise Refusal(f"{quoted(long)} is longer than {LONGEST_NAME} characters.", field="weekdays")
    return names


def _moons(campaign: Campaign, sent: QueryDict, today: int) -> Iterator[Moon]:
    was = campaign.moment.day
    known = campaign.calendar.moons if campaign.calendar_in_use is CalendarKind.OWN else ()
    for place, row in _rows(sent, "moon", MoonRow._fields, limits.MOST_MOONS):
        it = _cleaned(_MoonForm(row | {"cycle": _with_a_point(row["cycle"])}), f"Moon {place + 1}")
        full_in = it["full_in"] or 0
        # One that was left alone keeps the very hour of its phases, or saving could move some of them by a day.
        same = next((old for old in known if (old.cycle, _full_in(old, was)) == (it["cycle"], full_in)), None)
        yield Moon(
            name=it["name"], cycle=it["cycle"], full_at=same.full_at + today - was if same else today + full_in + 0.5
        )


def _with_a_point(figure: str) -> str:
    """Both 29,5 and 1,200 are written with a comma."""
    return figure.replace(",", "" if re.fullmatch(r"\s*\d+,\d{3}(\.\d*)?\s*", figure) else ".")


def _full_in(moon: Moon, today: int) -> int:
    return next(moon.days_at(Phase.FULL, today)) - today
