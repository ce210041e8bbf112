"""A purse's ledger, read from the recorded changes to its money."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from campaigns.log.events import Notice, Quiet
from campaigns.log.models import Audience, Change, Event
from characters.core.models import Character
from characters.history.queries import changes_of
from play.clock.events import TimePassed
from play.loot.events import Traded, TradeUndone
from play.loot.holders import Holder
from play.results.events import Played
from rules.money import Currency

LINES_A_PAGE = 50
MONEY = "sheet.money"
UNTOLD = "The GM’s doing"
REDRAWS_AN_UNDO = 4  # how many of an undo's events are searched for the entry that it undid


@dataclass(frozen=True)
class LedgerLine:
    uid: str
    when: datetime
    who: str
    why: str
    change: int
    balance: int
    undone: bool


@dataclass(frozen=True)
class Ledger:
    lines: list[LedgerLine]  # newest first
    older: str  # the uid of the event that the next page starts before
    opening: int  # the balance before the last of these lines


def ledger_of(member: Member, holder: Holder, currency: Currency, before: str = "") -> Ledger:
    changes = _money_changes(member, holder)
    page = changes.select_related("event__author").order_by("-pk")
    if before:
        start = get_object_or_404(Event.objects.filter(pk__in=changes.values("event")), uid=before)
        page = page.filter(event__sequence__lt=start.sequence)
    found = list(page[: LINES_A_PAGE + 1])
    # One action can change a purse twice, and a page must not end between the two.
    beyond = found[LINES_A_PAGE].event_id if len(found) > LINES_A_PAGE else None
    shown = [change for change in found if change.event_id != beyond] or found
    teller = _Teller(member, holder, currency, _revisited(shown, changes))
    lines = [teller.line(change) for change in shown]
    opening = lines[-1].balance - lines[-1].change if lines else holder.sheet.money
    return Ledger(lines, lines[-1].uid if beyond else "", opening)


def _money_changes(member: Member, holder: Holder) -> QuerySet[Change]:
    if isinstance(holder.row, Character):
        return changes_of(holder.row, member).filter(path=MONEY)
    model, subject = holder.row.label(), holder.row.uid
    return Change.objects.filter(campaign=member.campaign_id, model=model, subject=subject, path=MONEY)


def _revisited(shown: Sequence[Change], changes: QuerySet[Change]) -> dict[int, Event]:
    """The entry that each step undid or redid, found from the topic that the step refreshed."""
    if not (steps := {change.event.step for change in shown if change.echo}):
        return {}
    events = Event.objects.filter(campaign=shown[0].campaign_id)
    nearby = events.filter(sequence__in={step + n for step in steps for n in range(REDRAWS_AN_UNDO)}, step__in=steps)
    redrawn = {
        step: topic.removeprefix("entry:")
        for step, topics in nearby.values_list("step", "topics")
        for topic in topics
        if topic.startswith("entry:")
    }
    entries = events.filter(uid__in=redrawn.values()).prefetch_related(Prefetch("changes", changes))
    by_uid = {entry.uid: entry for entry in entries}
    return {step: by_uid[uid] for step, uid in redrawn.items() if uid in by_uid}


def _difference(change: Change) -> int:
    return int(change.after or 0) - int(change.before or 0)


@dataclass(frozen=True)
class _Teller:
    member: Member
    holder: Holder
    currency: Currency
    revisited: dict[int, Event]

    def line(self, change: Change) -> LedgerLine:
        event, difference = change.event, _difference(change)
        if event.kind != TradeUndone.kind and (entry := self.revisited.get(event.step)):
            again = any(_difference(first) == difference for first in entry.changes.all())
            why = f"{'Redone' if again else 'Undone'}: {self._why(entry, difference)}"
        elif change.echo and event.kind != TradeUndone.kind:
            why = "An earlier change taken back or restored"
        else:
            why = self._why(event, difference)
        who = event.author.name if event.author else ""
        return LedgerLine(event.uid, event.created_at, who, why, difference, int(change.after or 0), change.taken_back)

    def _why(self, event: Event, difference: int) -> str:
        if event.kind == Quiet.kind and not event.thread:
            return "Edited by hand"
        reader = event.reader(self.member)
        if not event.reaches(reader) or (event.audience == Audience.BLIND and not reader.is_gm):
            return UNTOLD
        match event.body.view_for(reader):
            case Traded() as trade:
                return trade.why
            case TradeUndone(why=why):
                return f"Undone: {why}"
            case TimePassed() as passage:
                return ": ".join([f"{passage.span} passed", *self._mentions(passage, difference)[:1]])
            case Played(actor=actor, title=title):
                return f"{actor} {title}"
            case Notice(text=text):
                return text
        return "In play"

    def _mentions(self, passage: TimePassed, difference: int) -> list[str]:
        """What the rules said of this sum, such as that it was wages."""
        own = [report for report in passage.reports if report.name == self.holder.name]
        remarks = [text for report in own for text in (*(line.text for line in report.lines), *report.effects)]
        return [text for text in remarks if self.currency.show(abs(difference)) in text]
