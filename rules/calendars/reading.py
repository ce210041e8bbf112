"""Dates as people type them. Whatever a calendar writes is read back as the same day."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.calendars.calendar import Calendar, Date
from rules.calendars.known import Gregorian
from rules.refusal import Refusal
from rules.text.words import NUMBER_WORDS, plain, quoted, unaccented

LONGEST_DATE = 140
LAST_DAY = 1_000_000  # of a count of days, either way
NEAR = {"today": 0, "now": 0, "tonight": 0, "tomorrow": 1, "yesterday": -1}
DISTANCE = re.compile(r"(?:in |\+ ?)?(\w{1,7}) ?(day|week|month|year)s?( ago| from now| later)?")
# Other ways to say a distance.
SHORTHANDS = {r"\+ ?(\d+)": r"\1 days", r"next (\w+)": r"1 \1", r"last (\w+)": r"1 \1 ago"}
THOUSANDS = re.compile(r"(?<![\d,])\d{1,3}(?>(?:,\d{3})+)(?!\d)")
# A dash is a minus sign unless it joins two parts, as in 14-Mar-2136.
PART = re.compile(r"((?<![\w.])-(?=\d))?(\d+)(?:(?:st|nd|rd|th)\b)?|((?:[^\W\d_]|[^\w\x00-\x7f])+)")
FILLERS = {"of", "the", "day", "year", "in", "on"}
GREGORIAN_ERAS = {"ad": 1, "a.d": 1, "ce": 1, "bce": -1, "b.c": -1}


class Figure(NamedTuple):
    value: int
    digits: int


class Parts(NamedTuple):
    figures: list[Figure]
    month: int | None
    weekday: int | None
    sign: int  # of the year, from its era


def read_date(calendar: Calendar, typed: str, today: int) -> int:
    """The day's number. A date without a year is in today's."""
    if len(typed) > LONGEST_DATE:
        raise _unreadable(calendar, typed, today)
    text = THOUSANDS.sub(lambda found: found[0].replace(",", ""), _folded(typed))
    named = any(_find(_folded(month.name), text) for month in calendar.months if calendar.names_months)
    if not named and (day := _from_today(calendar, text, today)) is not None:
        return within_reach(calendar, day)
    parts = _parts_of(calendar, text, today)
    if (day := _day_of(calendar, parts, today)) is None:
        raise _unreadable(calendar, typed, today)
    if parts.weekday not in (None, calendar.weekday_of(day)):
        actual = f"a {name}" if (name := calendar.weekday_name(day)) else "outside the week"
        raise Refusal(f"{calendar.write(day)} is {actual}, not a {calendar.weekdays[parts.weekday or 0]}.")
    return within_reach(calendar, day)


def distance_in_words(calendar: Calendar, day: int, today: int) -> str:
    """Such as "tomorrow", "in 12 days" or "300 years ago"."""
    if abs(day - today) <= 1:
        return ("yesterday", "today", "tomorrow")[day - today + 1]
    early, late = sorted(map(calendar.date_of, (day, today)))
    years = late.year - early.year - (late[1:] < early[1:]) if calendar.has_years else 0
    span = f"{years:,} years" if years > 1 else f"{abs(day - today):,} days"
    return f"in {span}" if day > today else f"{span} ago"


def _folded(text: str) -> str:
    return unaccented(plain(text))


def _unreadable(calendar: Calendar, typed: str, today: int) -> Refusal:
    return Refusal(f"{quoted(typed.strip())} is not a whole date. Write one like {quoted(calendar.write(today))}.")


def within_reach(calendar: Calendar, day: int) -> int:
    if calendar.has_years:
        calendar.year_numbered(calendar.year_number(calendar.date_of(day).year))
    elif abs(day) > LAST_DAY:
        raise Refusal(f"Days go up to {LAST_DAY:,}, and as far back.")
    return day


def _from_today(calendar: Calendar, text: str, today: int) -> int | None:
    if text in NEAR:
        return today + NEAR[text]
    for short, in_full in SHORTHANDS.items():
        text = re.sub(f"^{short}$", in_full, text)
    if not (found := DISTANCE.fullmatch(text)):
        return None
    number = int(found[1]) if found[1].isdecimal() else {"a": 1, **NUMBER_WORDS}.get(found[1])
    if number is None:
        return None
    number, unit = -number if found[3] == " ago" else number, found[2]
    if unit in ("day", "week"):
        return today + number * (1 if unit == "day" else calendar.week_length)
    if not calendar.has_years:
        raise Refusal(f"This calendar has no {unit}s. Say how many days.")
    date = calendar.date_of(today)
    if unit == "year":
        return calendar.nearest(date._replace(year=date.year + number))
    years, place = divmod(calendar.months_before(today) + number, len(calendar.true_months))
    return calendar.nearest(Date(years, calendar.true_months[place], date.day))


def _find(name: str, text: str) -> re.Match[str] | None:
    """As whole words, with or without its punctuation. A figure may touch a letter, as in 14March."""
    if not (words := re.findall(r"[^\s'.,-]+", name)):
        return None
    before, after = (r"\d" if end.isdigit() else r"[^\W\d]" for end in (words[0][0], words[-1][-1]))
    spelling = "[ '.,-]{0,3}".join(map(re.escape, words))
    return re.search(f"(?<!{before}){spelling}(?!{after})", text)


def _parts_of(calendar: Calendar, text: str, today: int) -> Parts:
    months = [month.name for month in calendar.months if calendar.names_months or month.festival]
    eras = {calendar.era: 1, calendar.era_before: -1} | (GREGORIAN_ERAS if isinstance(calendar, Gregorian) else {})
    names = [
        *(("month", place, _folded(name)) for place, name in enumerate(months)),
        *(("weekday", place, _folded(name)) for place, name in enumerate(calendar.weekdays)),
        *(("era", sign, _folded(name)) for name, sign in eras.items()),
    ]
    known: dict[str, int] = {}
    for kind, meaning, name in sorted(names, key=lambda each: -len(each[2])):  # "Second Seed" before "Seed"
        if kind not in known and (found := _find(name, text)):
            known[kind], text = meaning, f"{text[: found.start()]} _{text[found.end() :]}"
    figures = []
    for minus, digits, word in PART.findall(text):
        if digits:
            figures.append(Figure(-int(digits) if minus else int(digits), len(digits)))
        elif word in FILLERS:
            continue
        elif "month" not in known and (place := _begun(word, months)) is not None:
            known["month"] = place
        elif "weekday" not in known and (place := _begun(word, calendar.weekdays)) is not None:
            known["weekday"] = place
        else:
            example = quoted(calendar.write(today))
            raise Refusal(f"{quoted(word)} has no place in this calendar’s dates. Write one like {example}.")
    return Parts(figures, known.get("month"), known.get("weekday"), known.get("era", 0))


def _begun(word: str, names: Sequence[str]) -> int | None:
    """The place of the one name that begins so. One letter is more likely a word, as in "in a while"."""
    places = [place for place, name in enumerate(names) if len(word) > 1 and _folded(name).startswith(word)]
    if len(places) > 1:
        raise Refusal(f"{quoted(word)} could be {' or '.join(names[each] for each in places[:4])}. Write more of it.")
    return places[0] if places else None


def _day_of(calendar: Calendar, parts: Parts, today: int) -> int | None:
    if not calendar.has_years:
        return parts.figures[0].value if len(parts.figures) == 1 else None
    this_year = calendar.date_of(today).year
    if parts.month is not None:
        return _in_named_month(calendar, parts, parts.month, this_year)
    if not calendar.names_months:
        return _through_the_year(calendar, parts, this_year)
    return _in_figures(calendar, parts, this_year)


def _year(calendar: Calendar, parts: Parts, figure: Figure | None, this_year: int) -> int:
    if figure is None:
        return this_year
    return calendar.year_numbered(-abs(figure.value) if parts.sign < 0 else figure.value)


def real_day(calendar: Calendar, date: Date) -> int:
    """Its number, or a refusal if there is no such date."""
    name, days = calendar.months[date.month].name, calendar.lengths(date.year)[date.month]
    if not days:
        raise Refusal(f"{name} comes only in leap years, and {calendar.write_year(date.year)} is not one.")
    if not 1 <= date.day <= days:
        raise Refusal(f"{name} has {days} day{'s' * (days > 1)} in {calendar.write_year(date.year)}.")
    return calendar.number_of(date)


def _in_named_month(calendar: Calendar, parts: Parts, month: int, this_year: int) -> int | None:
    figures, named = parts.figures, calendar.months[month]
    # What is a single day, if only in most years, needs no number.
    may_be_a_day = named.longest > 1 and any(1 <= each.value <= named.longest for each in figures)
    if named.days <= 1 and len(figures) < 2 and not may_be_a_day:
        figures = [Figure(1, 1), *figures]
    if len(figures) not in (1, 2):
        return None
    day, year = figures[0], figures[1] if len(figures) == 2 else None
    if day.value < 0 or (day.digits > 2 and day.value > named.longest) or (parts.sign and not year):
        if not year:
            raise Refusal(f"Say which day of {named.name} it is, as in “1 {named.name} {day.value}”.")
        day, year = year, day
    return real_day(calendar, Date(_year(calendar, parts, year, this_year), month, day.value))


def _through_the_year(calendar: Calendar, parts: Parts, this_year: int) -> int | None:
    if len(parts.figures) not in (1, 2):
        return None
    day, typed_year = parts.figures[0], parts.figures[1] if len(parts.figures) == 2 else None
    if typed_year and day.digits > 3:
        day, typed_year = typed_year, day
    year = _year(calendar, parts, typed_year, this_year)
    days = sum(calendar.lengths(year))
    if not 1 <= day.value <= days:
        raise Refusal(f"The days of a year run from 001 to {days}, and come first: “001-{calendar.write_year(year)}”.")
    return calendar.number_of(Date(year, 0, day.value))


def _in_figures(calendar: Calendar, parts: Parts, this_year: int) -> int | None:
    """Such as 2136-03-14 or 14/3/2136. Festivals have no number."""
    orders: list[tuple[Figure | None, Figure, Figure]]  # each a year, a month and a day
    match parts.figures:
        case [first, second]:
            orders = [(None, second, first), (None, first, second)]
        case [first, second, third] if first.value < 0 or first.digits > max(2, third.digits):
            orders = [(first, second, third)]
        case [first, second, third] if third.digits > 2 or third.value < 0 or parts.sign:
            orders = [(third, second, first), (third, first, second)]
        case [first, second, third] if abs(this_year) < 100:
            orders = [(third, second, first), (third, first, second), (first, second, third)]
        case [_, _, _]:
            raise Refusal("It is not clear which of these is the year. Write it in full, or name the month.")
        case _:
            return None
    return _only_reading(calendar, parts, orders, this_year)


def _only_reading(
    calendar: Calendar, parts: Parts, orders: list[tuple[Figure | None, Figure, Figure]], this_year: int
) -> int:
    months = calendar.true_months
    dates = [
        (year, months[month.value - 1], day.value) for year, month, day in orders if 1 <= month.value <= len(months)
    ]
    if not dates:
        raise Refusal(f"The months are numbered from 1 to {len(months)}.")

    def number_of(year: Figure | None, month: int, day: int) -> int:
        return real_day(calendar, Date(_year(calendar, parts, year, this_year), month, day))

    days: dict[int, None] = {}
    for date in dates:
        with suppress(Refusal):
            days[number_of(*date)] = None
    if len(days) > 1:
        raise Refusal(f"That could be {' or '.join(map(calendar.write, days))}. Write the month’s name.")
    return next(iter(days)) if days else number_of(*dates[0])
