"""Revealing one secret passage of a page, and taking it back."""

from collections.abc import Collection

from django.utils import timezone

from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Audience, Event
from campaigns.log.topics import Topic
from lore.wiki import indexing
from lore.wiki.actions import editing
from lore.wiki.events import PassageRevealed
from lore.wiki.masking import Mask
from lore.wiki.models import Page, Readership
from lore.wiki.passages import EVERYONE, Reveal
from lore.wiki.reading import anyone
from lore.wiki.searching import unmarked
from lore.wiki.targets import Targets
from rules.refusal import Refusal

LONGEST_ENTRY = 4000


def find_passage(gm: Member, uid: str, passage: str) -> tuple[Page, int]:
    """`passage` is one of `Parted.addresses`, so it never comes to mean other words."""
    page = editing.find(gm, uid)
    if page.audience == Readership.PRIVATE:
        raise Refusal("Share this page with the GMs first.")
    if not passage or passage not in (addresses := page.parted.addresses):
        raise Refusal("That passage has been edited since you read it. Read it again first.")
    return page, addresses.index(passage)


def reveal(gm: Member, uid: str, passage: str, readers: Collection[str], key: str = "") -> None:
    """`readers` are the uids of all who are to read it from now on, or hold `EVERYONE`. Any others lose it."""
    with writing_as_gm(gm, key) as journal:
        page, number = find_passage(gm, uid, passage)
        before, seats = (
            page.parted,
            {seat.uid: seat for seat in journal.campaign.member_set.current() if not seat.is_gm},
        )
        told = before.readers_of(number)
        wanted = {EVERYONE, *told} if EVERYONE in readers else seats.keys() & readers
        if wanted == told:
            return
        kept = [each for each in before.reveals or () if each.passage != number or each.reader in wanted]
        added = [reader for reader in (EVERYONE, *seats) if reader in wanted - told]
        # Its links are indexed first, so that each entry can say what its reader finds on the page.
        page.reveals = [*kept, *(Reveal(number, reader, "") for reader in added)]
        indexing.index(page, gm)
        entries = [_tell(journal, page, number, seats.get(reader)) for reader in added]
        page.reveals = [*kept, *(Reveal(number, reader, it.uid) for reader, it in zip(added, entries, strict=True))]
        unsay(journal, [each.entry for each in before.reveals or () if each not in kept])
        if openly := EVERYONE in wanted ^ told:
            page.changed_at = timezone.now()
        page.save()
        editing.announce(journal, page, openly=openly)
        editing.announce_to_those_told(journal, page, before)
        journal.refresh(Topic.CLUES, public=openly)  # The page of what each player knows lists passages too.
        for reader in () if openly else sorted(seats.keys() & (wanted ^ told)):
            journal.refresh_for(seats[reader], Topic.CLUES)


def _tell(journal: Journal, page: Page, number: int, seat: Member | None) -> Event:
    """The entry holds the words, so that a clue can be revealed from a page that stays closed."""
    reader, words = seat or anyone(journal.campaign), page.parted.secrets[number]
    plain = unmarked(Mask(Targets(reader, [words], page), page).over(words).replace("![[", "[["))
    text = "\n".join(filter(None, (" ".join(line.split()) for line in plain.splitlines())))
    body = PassageRevealed(
        told=(text if len(text) <= LONGEST_ENTRY else f"{text[:LONGEST_ENTRY]}…") or "…",
        whispered_to=seat.name if seat else "",
        page=page.uid,
        title=page.title,
        page_is_open=Page.objects.visible_to(reader).filter(pk=page.pk).exists(),
    )
    return journal.record(body, Audience.GM if seat else Audience.TABLE, seat)


def unsay(journal: Journal, uids: Collection[str]) -> None:
    """Not as a recorded change, which would keep the words."""
    for event in Event.objects.filter(campaign=journal.campaign, uid__in=uids, kind=PassageRevealed.kind):
        event.adopt(event.body.model_copy(update={"told": ""}))
        event.store()
        journal.redraw(event)
