"""The handout that the GM is holding up."""

from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.urls import get_script_prefix

from campaigns.core.members import Member
from campaigns.sessions.queries import sessions_of
from lore.recaps.previously import story_of
from lore.wiki import rendering
from lore.wiki.models import Handout, Page, Readership
from play.random_tables.models import RandomTable
from play.stage.arrangement import arrangement_of
from play.state.table import table_to_read

CHARACTERS_KEPT = 8_000_000
DRAWN_FROM = Page, RandomTable


class HeldUp(NamedTuple):
    uid: str
    title: str
    picture: str  # its uid, if it is one
    page: str  # likewise
    body: str  # a page's markup
    face: str = ""  # the uid of a page's own picture
    session: bool = False  # It is the story of the session with that uid.


def held_up(member: Member) -> HeldUp | None:
    uid = arrangement_of(member.campaign).handout
    return _read(member, uid) if uid else None


def _sources(member: Member, uid: str) -> Hashable:
    """Not the stamps of the campaign or its characters, which a fight replaces every round."""
    stamps = tuple(member.campaign.stamps.get(model._meta.db_table) for model in DRAWN_FROM)
    names = tuple((each.uid, each.name) for each in table_to_read(member).party)  # for its links
    return member.campaign_id, uid, stamps, names, member.pk, member.viewer, get_script_prefix()


def _size(held: HeldUp | None) -> int:
    return 1_000 + (len(held.body) if held else 0)


@cached(LRUCache(CHARACTERS_KEPT, _size), key=_sources, lock=Lock())
def _read(member: Member, uid: str) -> HeldUp | None:
    handout = Handout.objects.filter(campaign=member.campaign_id, uid=uid).select_related("page", "picture").first()
    if handout is None:
        return _previously(member, uid)
    if handout.picture:
        return HeldUp(uid, handout.title, handout.picture.uid, "", "")
    page = handout.page
    if page is None or page.deleted_at or page.audience != Readership.EVERYONE:
        return None
    # A GM's screen may be the one that the table is looking at, so even there it has no secret passages.
    body = rendering.render(member, page.parted, page=page, in_public=True)
    return HeldUp(uid, page.title, "", page.uid, body, page.picture)


def _previously(member: Member, uid: str) -> HeldUp | None:
    if not (session := sessions_of(member.campaign).filter(uid=uid).select_related("recap").first()):
        return None
    body = rendering.render(member, story_of(session), in_public=True)
    return HeldUp(uid, f"Previously, on {member.campaign.name}", "", "", body, session=True)
