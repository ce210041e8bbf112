"""What has been found out, the latest first and a batch at a time."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from campaigns.log.entries import LogEntry, entry_seen_by
from campaigns.log.models import Event
from lore.clues.models import Clue, Discovery
from lore.clues.visibility import ClueView, views_for
from lore.wiki.events import PassageRevealed

T = TypeVar("T")
BATCH_SIZE = 40


@dataclass(frozen=True)
class Batch(Generic[T]):
    items: list[T]
    more: str  # the uid to go on from, if there are more


def known_to(knower: Member, reader: Member, after: str = "") -> Batch[ClueView]:
    """In the order in which they learned them. The reader is that member, or a GM."""
    learned = Discovery.objects.first_of(knower)
    if after:
        learned = learned.filter(pk__lt=get_object_or_404(learned, clue__uid=after).pk)
    return _batch(reader, [each.clue for each in learned.select_related("clue").order_by("-pk")[: BATCH_SIZE + 1]])


def ticked_off(gm: Member, after: str = "") -> Batch[ClueView]:
    clues: QuerySet[Clue] = Clue.objects.visible_to(gm).filter(ticked_at__isnull=False)
    if after:
        last = get_object_or_404(clues, uid=after)
        clues = clues.filter(Q(ticked_at__lt=last.ticked_at) | Q(pk__lt=last.pk), ticked_at__lte=last.ticked_at)
    return _batch(gm, list(clues.order_by("-ticked_at", "-pk")[: BATCH_SIZE + 1]))


def _batch(reader: Member, clues: list[Clue]) -> Batch[ClueView]:
    return Batch(views_for(reader, clues[:BATCH_SIZE]), clues[BATCH_SIZE - 1].uid if len(clues) > BATCH_SIZE else "")


def passages_told(member: Member, after: str = "") -> Batch[LogEntry]:
    """The log's entries for the secret passages of pages, since they have the words even if the page stays closed."""
    told = Event.objects.visible_to(member).filter(kind=PassageRevealed.kind).exclude(payload__told="")
    if after:
        told = told.filter(sequence__lt=get_object_or_404(told, uid=after).sequence)
    found = [entry_seen_by(member, event) for event in told.order_by("-sequence")[: BATCH_SIZE + 1]]
    return Batch(found[:BATCH_SIZE], found[BATCH_SIZE - 1].uid if len(found) > BATCH_SIZE else "")
