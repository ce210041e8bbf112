"""Undoing a trade. A GM may if everything can still be returned; its author, only until something depends on it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from campaigns.log.entries import listed_for
from campaigns.log.models import Audience, Change, Event
from campaigns.log.topics import Topic
from campaigns.log.undoing import mark_undone
from characters.core.models import Character
from play.loot.actions.dealing import dealing, ends_of, opened
from play.loot.events import Traded, TradeUndone
from play.loot.holders import Holders
from play.loot.models import STASH, Stash
from rules.refusal import Refusal
from rules.wares.trade import take_back


def undo(member: Member, uid: str) -> None:
    with dealing(member, "") as deal:
        event = get_object_or_404(listed_for(member), uid=uid, kind=Traded.kind)
        trade = Traded.model_validate(event.payload)
        if not (member.is_gm or event.author_id == member.pk):
            raise PermissionDenied("Only a GM, or whoever made a trade, can undo it.")
        if event.undone:
            raise Refusal("That has already been undone.")
        if not member.is_gm:
            _require_independent(deal.holders, event, trade)
        deal.journal.record(TradeUndone(why=trade.why), Audience(event.audience))
        with opened(deal.journal, _parties(deal.holders, trade), echo=True) as purses:
            take_back(purses, trade.transfers, deal.holders.currency)
        mark_undone(deal.journal, event)
        deal.journal.refresh(Topic.LOOT, public=event.audience == Audience.TABLE)


def _parties(holders: Holders, trade: Traded) -> list[Character | Stash]:
    uids = ends_of(trade.transfers)
    characters = list(holders.campaign.character_set.filter(uid__in=uids))
    rows: list[Character | Stash] = [*characters, holders.terms] if STASH in uids else [*characters]
    if len(rows) < len(uids):
        raise Refusal("That cannot be undone: someone in it has been deleted.")
    return rows


def _require_independent(holders: Holders, event: Event, trade: Traded) -> None:
    agent = holders.everyone.get(trade.agent)
    if not (agent and agent.mine):
        reason = "that character is no longer yours"
    elif trade.shopped_at is not None and not holders.terms.shop_open:
        reason = "the shop has closed"
    elif trade.shopped_at not in (None, holders.campaign.clock):
        reason = "time has passed in the game"
    elif _built_upon(event):
        reason = "the same money or gear has changed since"
    else:
        return
    raise Refusal(f"Only a GM can undo that now: {reason}.")


def _built_upon(event: Event) -> bool:
    touched = {(change.subject, _thing(change.path)) for change in event.changes.all()}
    later = Change.objects.filter(
        Q(path="sheet.money") | Q(path__startswith="sheet.gear"),
        campaign=event.campaign_id,
        subject__in={subject for subject, _ in touched},
        event__sequence__gt=event.sequence,
        taken_back=False,
        echo=False,
    )
    return any((subject, _thing(path)) in touched for subject, path in later.values_list("subject", "path"))


def _thing(path: str) -> str:
    """The purse, or the whole of an item."""
    return ".".join(path.split(".")[:3])
