from rules.calendars.calendar import Calendar, Date


def as_written(number: int, old: Calendar, new: Calendar) -> int:
    """The day that has the same date in another calendar, or the nearest that it has to it."""
    year, place, day = old.date_of(number)
    same_year = old.year_number(year)
    same_year += same_year < 0 and not new.year_zero
    if (month := _same_month(old, new, place)) is not None:
        # A festival of leap years may be gone from this year, and then the day before it stands in.
        return new.nearest(Date(same_year, month, day))
    day_of_year = number - old.number_of(Date(year, 0, 0))
    return new.number_of(Date(same_year, 0, min(day_of_year, sum(new.lengths(same_year)))))


def _same_month(old: Calendar, new: Calendar, place: int) -> int | None:
    """By its name or, if as many names are new as are gone, by its place among those."""
    old_names, new_names = ([month.name for month in each.months] for each in (old, new))
    if old_names[place] in new_names:
        return new_names.index(old_names[place])
    for festival in (False, True):
        gone = [at for at, it in enumerate(old.months) if it.festival == festival and it.name not in new_names]
        come = [at for at, it in enumerate(new.months) if it.festival == festival and it.name not in old_names]
        if place in gone and len(gone) == len(come):
            return come[gone.index(place)]
    return None
