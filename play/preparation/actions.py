from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from lore.wiki.merging import Merged, merge
from play.preparation.models import NEXT, Preparation
from play.preparation.queries import find, last_prepared
from play.preparation.things import MOST_LINKS, linked
from rules.refusal import Refusal


def write_notes(gm: Member, uid: str, notes: str, base: str = "") -> tuple[Preparation, Merged]:
    """`base` is what the notes said when the GM began. Whatever was saved since is kept too."""
    with _changing(gm, uid) as preparation:
        merged = merge(base, preparation.notes, notes)
        preparation.notes = merged.text
        return preparation, merged


def link(gm: Member, uid: str, thing: str) -> None:
    with _changing(gm, uid) as preparation:
        if not linked(gm, [thing]):
            raise Refusal("That has been deleted.")
        if thing not in preparation.links:
            preparation.links.append(thing)
        if len(preparation.links) > MOST_LINKS:
            preparation.links = [each.link for each in linked(gm, preparation.links)]
        if len(preparation.links) > MOST_LINKS:
            raise Refusal(f"A session can keep {MOST_LINKS} things at hand. Take one off first.")


def unlink(gm: Member, uid: str, thing: str) -> None:
    with _changing(gm, uid) as preparation:
        preparation.links = [each for each in preparation.links if each != thing]


def carry_over(gm: Member) -> None:
    """Starts the next session's preparation from the last one's notes and unused links."""
    with _changing(gm, NEXT) as preparation:
        if not preparation.is_empty or not (last := last_prepared(gm)):
            raise Refusal("The next session has been prepared meanwhile. Reload the page to see it.")
        preparation.notes = last.notes
        preparation.links = [thing.link for thing in linked(gm, last.links) if not thing.used]


def hand_to_session(journal: Journal, session: GameSession) -> None:
    Preparation.objects.update_or_create(campaign=journal.campaign, session=None, defaults={"session": session})


@contextmanager
def _changing(gm: Member, uid: str) -> Iterator[Preparation]:
    with writing_as_gm(gm) as journal:
        preparation = find(gm, uid)
        yield preparation
        preparation.save()
        journal.refresh(Topic.PREPARATION, public=False)
