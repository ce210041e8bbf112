from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.clock.hooks import Rewind
from campaigns.clock.models import Clock, ClockReading
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Audience, Event
from campaigns.log.topics import Topic
from lore.progress_clocks.dials import dials_of
from lore.progress_clocks.events import ProgressClockFilled
from lore.progress_clocks.models import FEWEST_SEGMENTS, MOST_SEGMENTS, ProgressClock, Unit
from lore.progress_clocks.queries import dials_in_play, find
from lore.wiki.actions import editing
from lore.wiki.models import Page, Readership
from rules.clock import UNITS
from rules.refusal import Refusal

MOST_SHOWN = 12
MOST_RUNNING = 100


@dataclass(frozen=True)
class Design:
    """All that a GM chooses for a progress clock."""

    name: str
    segments: int = 4
    filled: int | None = None  # None leaves it as it is
    shown: bool = False
    every: int = 0  # so many units for a segment, or 0 if it is moved only by hand
    unit: Unit = Unit.DAY


def create(gm: Member, design: Design, page_uid: str = "", key: str = "") -> ProgressClock:
    with writing_as_gm(gm, key) as journal:
        return add_progress_clock(journal, design, editing.find(gm, page_uid) if page_uid else None)


def add_progress_clock(journal: Journal, design: Design, page: Page | None = None) -> ProgressClock:
    """Within an action that is under way. One that is full from the start is not logged."""
    clock = ProgressClock(campaign=journal.campaign, page=page, since=journal.campaign.clock)
    _apply(journal.campaign, clock, design)
    _save(journal, clock, was_shown=False)
    return clock


def redesign(gm: Member, uid: str, changes: Mapping[str, Any], page_uid: str | None = None, key: str = "") -> None:
    """`changes` are fields of a `Design`. `page_uid` is empty to take it off its page, and None to leave it there."""
    with writing_as_gm(gm, key) as journal:
        clock, now = find(gm, uid), journal.campaign.clock
        before, seen = clock.dial, _as_players_see_it(clock, now)
        if page_uid is not None:
            clock.page = editing.find(gm, page_uid) if page_uid else None
        design = Design(clock.name, clock.segments, None, clock.shown, clock.every, Unit(clock.unit))
        _apply(journal.campaign, clock, replace(design, **changes))
        if not clock.dial.is_full_at(now):
            clock.entry = ""  # It starts again, and that it was once full stays true.
        elif not before.is_full_at(now):
            _log_full(journal, clock)
        _save(journal, clock, was_shown=before.shown, quietly=_as_players_see_it(clock, now) == seen)


def move(gm: Member, uid: str, segments: int, key: str = "") -> None:
    """By hand, forwards or back. One that runs keeps the time that it has towards its next segment."""
    with writing_as_gm(gm, key) as journal:
        dial, now = (clock := find(gm, uid)).dial, journal.campaign.clock
        if (filled := min(max(dial.filled_at(now) + segments, 0), dial.segments)) == dial.filled_at(now):
            return
        if dial.unbounded_at(now) > dial.segments:
            _restart(clock, filled, now)
        else:
            clock.filled = filled - dial.steps_at(now)
        if filled == dial.segments:
            _log_full(journal, clock)
        else:
            # Within the session, filling it was a slip, and its entry is struck out. A later one leaves that standing.
            slips = _full_entries(clock).filter(session=journal.campaign.live_session_id)
            # Players who saw it fill are not to learn what becomes of it once it is hidden.
            journal.mark(*(slips if dial.shown else slips.filter(audience=Audience.SECRET)), undone=True)
            clock.entry = ""
        _save(journal, clock, was_shown=dial.shown)


def show(gm: Member, uid: str, *, shown: bool, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        clock = find(gm, uid)
        was_shown, clock.shown = clock.dial.shown, shown
        _save(journal, clock, was_shown=was_shown)


def put_away(gm: Member, uid: str, *, away: bool, key: str = "") -> None:
    """It stops where it is until it is brought back."""
    with writing_as_gm(gm, key) as journal:
        dial, now = (clock := find(gm, uid)).dial, journal.campaign.clock
        if clock.put_away != away:
            _restart(clock, dial.filled_at(now), now)
            clock.put_away = away
            _save(journal, clock, was_shown=dial.shown)


def delete(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        (clock := find(gm, uid)).delete()
        _announce(journal, public=clock.dial.shown)


def follow_game_time(journal: Journal, _: Clock, before: ClockReading, after: ClockReading) -> None:
    """Tells of the clocks that time has moved, either way. It takes no query until one fills or stops being full."""
    then, now = before.elapsed, after.elapsed
    for dial in dials_of(journal.campaign):
        if dial.filled_at(then) != dial.filled_at(now):
            journal.refresh(Topic.PROGRESS_CLOCKS, public=dial.shown)
        if dial.is_full_at(then) != dial.is_full_at(now) or dial.unbounded_at(now) < 0:
            _follow_time(
                journal, ProgressClock.objects.select_related("page").get(campaign=journal.campaign, uid=dial.uid)
            )


def start_earlier(journal: Journal, back: Rewind) -> None:
    """Clocks that started after the time that has been undone are to stay as they were."""
    later = ProgressClock.objects.filter(campaign=journal.campaign, started_at__gt=back.since, interval__gt=0)
    if later.update(since=F("since") - back.elapsed):
        _copy_dials(journal)


def _follow_time(journal: Journal, clock: ProgressClock) -> None:
    dial, now = clock.dial, journal.campaign.clock
    # A fight's Undo and Redo mark the entry themselves, if it was in the step that they retrace.
    standing = list(_full_entries(clock))
    if not dial.is_full_at(now):
        journal.mark(*standing, undone=True)
    elif not standing:
        _log_full(journal, clock)
    # If a GM emptied segments that this time had filled, undoing it must not take the clock below 0.
    clock.filled -= min(dial.unbounded_at(now), 0)
    clock.save(update_fields=["filled", "entry"])
    _copy_dials(journal)


def _apply(campaign: Campaign, clock: ProgressClock, design: Design) -> None:
    if not FEWEST_SEGMENTS <= design.segments <= MOST_SEGMENTS:
        raise Refusal(f"A progress clock has {FEWEST_SEGMENTS} to {MOST_SEGMENTS} segments.", field="segments")
    if design.filled is not None and not 0 <= design.filled <= design.segments:
        raise Refusal(f"It has {design.segments} segments, so fill 0 to {design.segments}.", field="filled")
    was = clock.dial.filled_at(campaign.clock) if clock.pk else 0
    filled = min(was, design.segments) if design.filled is None else design.filled
    repaced = (clock.every, clock.unit) != (design.every, design.unit)
    if repaced or filled != was or (clock.pk and was == clock.segments != design.segments):
        _restart(clock, filled, campaign.clock)
    if repaced:
        round_seconds = campaign.game.combat.round_seconds_in(campaign.rulebook)
        clock.interval = design.every * UNITS.get(design.unit, round_seconds)
    clock.name, clock.segments, clock.shown = design.name, design.segments, design.shown
    clock.every, clock.unit = design.every, design.unit


def _as_players_see_it(clock: ProgressClock, now: int) -> object:
    """All that players can see of one. Its pace is not among that."""
    page = clock.page if clock.page and clock.page.audience != Readership.GM else None
    return clock.name, clock.segments, clock.dial.filled_at(now), clock.shown, page


def _restart(clock: ProgressClock, filled: int, now: int) -> None:
    clock.filled, clock.since, clock.started_at = filled, now, timezone.now()


def _full_entries(clock: ProgressClock) -> QuerySet[Event]:
    told = Event.objects.filter(campaign=clock.campaign_id, uid=clock.entry, kind=ProgressClockFilled.kind)
    return told.filter(undone=False)


def _log_full(journal: Journal, clock: ProgressClock) -> None:
    body = ProgressClockFilled(name=clock.name)
    if (page := clock.page) and not page.deleted_at:
        is_open = page.audience == Readership.EVERYONE
        body = ProgressClockFilled(name=clock.name, page=page.uid, title=page.title, page_is_open=is_open)
    clock.entry = journal.record(body, Audience.TABLE if clock.dial.shown else Audience.SECRET).uid


def _save(journal: Journal, clock: ProgressClock, *, was_shown: bool, quietly: bool = False) -> None:
    clock.save()
    _announce(journal, public=(was_shown or clock.dial.shown) and not quietly)
    dials = dials_of(journal.campaign)
    if sum(each.shown for each in dials) > MOST_SHOWN:
        raise Refusal(f"The table has room for {MOST_SHOWN} progress clocks. Hide one, or put one away.")
    if sum(bool(each.interval) for each in dials) > MOST_RUNNING:
        raise Refusal(f"{MOST_RUNNING} progress clocks can run with game time at once. Put away one that is full.")


def _announce(journal: Journal, *, public: bool) -> None:
    journal.refresh(Topic.PROGRESS_CLOCKS, public=public)
    _copy_dials(journal)


def _copy_dials(journal: Journal) -> None:
    campaign = journal.campaign
    if (dials := dials_in_play(campaign)) != campaign.dials:
        campaign.dials = dials
        campaign.save(update_fields=["dials"])
