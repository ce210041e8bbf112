"""Changes to a repeating series. Its evenings are rows, made a year ahead, so that each can be edited alone."""

from collections.abc import Iterable
from copy import copy
from datetime import date, timedelta
from itertools import takewhile

from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from campaigns.schedule.models import Answer, Evening, Series
from campaigns.schedule.patterns import ORDINALS, WEEK, Repeat, week_of_month
from campaigns.schedule.plans import EveningPlan, series_details
from campaigns.schedule.queries import running_series
from foundation.web.revisions import Revision
from rules.refusal import Refusal

HORIZON = timedelta(days=366)
MOST_SERIES = 12
HANDED_DOWN = ("minutes", "place")


def begin(gm: Member, plan: EveningPlan, key: str = "") -> Series:
    with writing_as_gm(gm, key) as journal:
        if len(running_series(journal.campaign)) >= MOST_SERIES:
            raise Refusal(f"A campaign can have {MOST_SERIES} series at once. End one first.")
        series = Series(campaign=journal.campaign)
        _follow(series, plan)
        _lay_out(series)
        series.evenings.filter(slot=plan.day).update(title=plan.title)
        _tell(journal, f"{gm.name} scheduled a series", series)
        return series


def change(gm: Member, uid: str, revision: Revision, key: str = "") -> Series:
    """Existing evenings are reused where possible, and keep any changes that were made to them alone."""
    with writing_as_gm(gm, key) as journal:
        series = get_object_or_404(journal.campaign.series_set, uid=uid)
        before, now = copy(series), timezone.now()
        _follow(series, EveningPlan.typed(revision.onto(series_details(series))))
        ahead = [each for each in series.evenings.all() if each.slot and before.moment_on(each.slot) > now]
        paired = _paired(ahead, _days_in_sight(series))
        # An evening moved by hand keeps its own time.
        _drop([evening for evening, day in paired if not day and not _is_moved(evening, before)], before)
        for evening, day in paired:
            if day:
                _carry(evening, day, before, series)
        _lay_out(series)
        if (series.wording, series.next_day, series.until) != (before.wording, before.next_day, before.until):
            _tell(journal, f"{gm.name} changed a series", series)
        journal.refresh(Topic.SCHEDULE)
        return series


def end(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        series = get_object_or_404(journal.campaign.series_set, uid=uid)
        _drop(list(series.evenings.all()), series)
        _tell(journal, f"{gm.name} ended a series", series)
        series.delete()


def extend_all() -> None:
    """Keeps every series a year ahead."""
    active = Series.objects.filter(campaign__archived_at=None, campaign__deleted_at=None)
    unfinished = active.filter(Q(until=None) | Q(until__gte=timezone.localdate()))
    for pk, campaign in list(unfinished.values_list("pk", "campaign")):
        with transaction.atomic():
            Campaign.objects.select_for_update().filter(pk=campaign).first()
            for series in Series.objects.filter(pk=pk):  # read again under the lock
                _lay_out(series)


def _follow(series: Series, plan: EveningPlan) -> None:
    plan.check()
    # A fifth Friday means the last one, and must go on meaning that once `first` has moved to a shorter month.
    fifth = plan.repeat == Repeat.MONTHLY and week_of_month(plan.day) == len(ORDINALS)
    series.repeat = Repeat.MONTH_END if fifth else plan.repeat
    series.first, series.weeks, series.until = plan.day, plan.weeks, plan.until
    series.time, series.zone, series.minutes, series.place = plan.time, plan.zone, plan.minutes, plan.place
    series.save()


def _days_in_sight(series: Series) -> list[date]:
    horizon = max(series.first, timezone.localdate()) + HORIZON
    return list(takewhile(lambda day: day <= horizon, series.coming_days()))


def _lay_out(series: Series) -> None:
    taken = set(series.evenings.values_list("slot", flat=True))
    shared = {name: getattr(series, name) for name in ("campaign_id", "zone", *HANDED_DOWN)}
    starts = {day: series.moment_on(day) for day in _days_in_sight(series) if day not in taken}
    length = timedelta(minutes=series.minutes)
    Evening.objects.bulk_create(
        Evening(series=series, slot=day, starts_at=start, ends_at=start + length, **shared)
        for day, start in starts.items()
    )


def _paired(evenings: Iterable[Evening], days: Iterable[date]) -> list[tuple[Evening, date | None]]:
    """Each evening with the new day that is nearest its old one, if any is left within a week of it."""
    slots = {each.slot: each for each in evenings if each.slot}
    near = sorted((abs(day - slot), slot, day) for day in days for slot in slots if abs(day - slot) < WEEK)
    found: dict[date, date] = {}
    for _, slot, day in near:
        if slot not in found and day not in found.values():
            found[slot] = day
    return [(evening, found.get(slot)) for slot, evening in slots.items()]


def _is_open(evening: Evening) -> bool:
    return not evening.session_id and evening.starts_at > timezone.now()


def _is_moved(evening: Evening, series: Series) -> bool:
    return not (evening.dropped or (evening.slot and evening.starts_at == series.moment_on(evening.slot)))


def _carry(evening: Evening, day: date, before: Series, after: Series) -> None:
    assert evening.slot
    old = {name: getattr(before, name) for name in HANDED_DOWN}
    new = {name: getattr(after, name) for name in HANDED_DOWN if getattr(evening, name) == old[name]}
    if not _is_moved(evening, before):
        new |= {"starts_at": after.moment_on(day), "zone": after.zone}
    if evening.dropped:
        new |= {"dropped": False, "cancelled": False}
    evening.slot = day
    if _is_open(evening) and any(getattr(evening, name) != value for name, value in new.items()):
        vars(evening).update(new)
        evening.publish()
    else:
        evening.save(update_fields=["slot"])


def _drop(evenings: list[Evening], series: Series) -> None:
    """Cancels those that were edited, announced or answered, and deletes the others."""
    answered = set(Answer.objects.filter(evening__in=evenings).values_list("evening", flat=True))
    untouched = []
    for evening in filter(_is_open, evenings):
        own = any(getattr(evening, name) != getattr(series, name) for name in HANDED_DOWN)
        changed = own or evening.title or evening.cancelled or _is_moved(evening, series)
        if changed or evening.announced_for or evening.pk in answered:
            evening.dropped = evening.dropped or not evening.cancelled
            evening.cancelled = True
            evening.publish()
        else:
            untouched.append(evening.pk)
    Evening.objects.filter(pk__in=untouched).delete()


def _tell(journal: Journal, deed: str, series: Series) -> None:
    journal.record(Notice(text=f"{deed}. {series.wording}.", icon="calendar"))
    journal.refresh(Topic.SCHEDULE)
