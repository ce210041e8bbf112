"""Who changed what on a character, as far as one member may know."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.shortcuts import get_object_or_404
from pydantic import JsonValue

from campaigns.core.members import Member
from campaigns.log.events import Quiet
from campaigns.log.models import Change, Event
from characters.core.models import Character, Status, document_type
from characters.core.visibility import portrait_url
from characters.sheet import values
from characters.sheet.shapes import Holds, Shape, shapes_along

EVENTS_A_PAGE = 30
ONE_SITTING = timedelta(minutes=5)
UNKNOWN = Shape("", Holds.OTHER)  # a path from an earlier version of the sheet


@dataclass(frozen=True)
class HistoryLine:
    """One change, or a run of autosaves of one field."""

    events: tuple[str, ...]
    path: str
    label: str
    author: str
    when: datetime
    shown_as: str  # "value", "prose", "picture", "added" or "removed"
    before: str
    after: str
    taken_back: bool
    echo: bool
    revertible: bool  # or, once taken back, restorable


@dataclass(frozen=True)
class HistoryPage:
    lines: list[HistoryLine]
    older: str  # the uid of the event that the next page starts before


def changes_of(character: Character, member: Member | None) -> QuerySet[Change]:
    """Those that the member may read; without a member, all of them."""
    changes = Change.objects.filter(campaign=character.campaign_id, model=Character.label(), subject=character.uid)
    if member is None or member.is_gm:
        return changes
    since = {"event__created_at__gte": character.unveiled_at} if character.unveiled_at else {}
    return changes.exclude(path="gm_notes").exclude(path__startswith="secrets.").filter(**since)


def portraits_of(character: Character, member: Member | None) -> set[str]:
    pairs = changes_of(character, member).filter(path="portrait").values_list("before", "after")
    return {character.portrait, *(str(name) for pair in pairs for name in pair)} - {""}


def history_page(character: Character, member: Member, before: str = "") -> HistoryPage:
    changes = changes_of(character, member)
    events = Event.objects.filter(pk__in=changes.values("event")).order_by("-sequence")
    if before:
        events = events.filter(sequence__lt=get_object_or_404(events, uid=before).sequence)
    newest = changes.filter(event__in=events.values("pk")[: EVENTS_A_PAGE + 1]).select_related("event__author")
    found = list(newest.order_by("-event__sequence", "-pk"))
    uids = list(dict.fromkeys(change.event.uid for change in found))
    shown = [change for change in found if change.event.uid in uids[:EVENTS_A_PAGE]]
    lines = [_line(character, member, run) for run in _runs(shown)]
    return HistoryPage(lines, uids[EVENTS_A_PAGE - 1] if len(uids) > EVENTS_A_PAGE else "")


def recent_edits(characters: Sequence[Character], gm: Member, most: int) -> dict[str, list[HistoryLine]]:
    """Each character's newest edits and undos, by uid, in one query. Notes and what moves did are left out."""
    by_hand = Change.objects.filter(
        Q(path="name") | Q(path__startswith="sheet."),
        campaign=gm.campaign_id,
        subject__in=[character.uid for character in characters],
        event__kind=Quiet.kind,
        event__thread="",
    )
    ranked = by_hand.annotate(place=Window(RowNumber(), partition_by="subject", order_by="-pk"))
    changes = list(ranked.filter(place__lte=most).select_related("event__author").order_by("-pk"))
    return {
        character.uid: [_line(character, gm, [each]) for each in changes if each.subject == character.uid]
        for character in characters
    }


def _runs(newest_first: Iterable[Change]) -> Iterator[list[Change]]:
    run: list[Change] = []
    for change in newest_first:
        if run and not _continues(run[-1], change):
            yield run
            run = []
        run.append(change)
    if run:
        yield run


def _continues(later: Change, earlier: Change) -> bool:
    """Notes autosave at every pause in typing, so a run of those saves is shown as one line."""
    if later.path != earlier.path or later.before != earlier.after:
        return False
    if (later.taken_back, later.echo) != (earlier.taken_back, earlier.echo):
        return False
    return later.event_id == earlier.event_id or (
        later.path in ("notes", "gm_notes")
        and later.event.kind == earlier.event.kind == Quiet.kind
        and later.event.author_id == earlier.event.author_id
        and later.event.created_at - earlier.event.created_at < ONE_SITTING
    )


def _line(character: Character, member: Member, run: list[Change]) -> HistoryLine:
    last, first = run[0], run[-1]
    shapes = shapes_along(document_type(character.campaign), last.path) or [UNKNOWN]
    shown_as = _shown_as(last, shapes)
    allowed = last.path != "status" or character.may_move(member, Status(str(last.after)), Status(str(first.before)))
    allowed = allowed and not last.event.body.indivisible
    return HistoryLine(
        events=tuple(dict.fromkeys(change.event.uid for change in run)),
        path=last.path,
        label=last.label.rpartition(" › ")[0] if shown_as in ("added", "removed") else last.label,
        author=last.event.author.name if last.event.author else "",
        when=last.event.created_at,
        shown_as=shown_as,
        before=_readable(character, last.path, shapes[-1], first.before),
        after=_readable(character, last.path, shapes[-1], last.after),
        taken_back=last.taken_back,
        echo=last.echo,
        revertible=allowed and not last.echo and first.before != last.after and not character.campaign.archived_at,
    )


def _shown_as(change: Change, shapes: list[Shape]) -> str:
    if change.position is not None:
        return "added" if change.before is None else "removed"
    if change.path == "portrait":
        return "picture"
    return "prose" if shapes[-1].holds is Holds.PROSE else "value"


def _readable(character: Character, path: str, shape: Shape, value: JsonValue) -> str:
    if path == "portrait":
        return portrait_url(character, str(value))
    if shape.on_the_clock and isinstance(value, int):
        return str(character.campaign.moment_at(value))
    return values.in_words(shape, value, character.campaign.game.currency(character.campaign.rulebook))
