"""What a page's facts card shows one member of its sheet and its origin."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.core.members import Member
from characters.core.models import CharacterKind, Status
from characters.core.visibility import Card, card_of
from foundation.web.addresses import address_of
from lore.people.models import JOINABLE, Join
from lore.people.queries import is_public
from lore.wiki.models import Page
from lore.wiki.visibility import PageView
from play.people.models import PageOrigin


@dataclass(frozen=True)
class SheetView:
    card: Card
    url: str
    is_entry: bool
    # The rest is for GMs.
    is_npc: bool = False
    in_play: bool = False
    deleted: bool = False
    secret: bool = False


class Source(NamedTuple):
    label: str
    name: str
    url: str


def sheet_and_source(page: PageView, member: Member) -> tuple[SheetView | None, Source | None]:
    """In one query, and none for a page that has neither."""
    if page.kind not in (*JOINABLE, *(kind.page_kind for kind in member.campaign.game.props)):
        return None, None
    if not page.may_have(Join, PageOrigin):
        return None, None
    rows = member.campaign.page_set.select_related("join__character", "origin__character", "origin__prop")
    row: Page | None = rows.defer("text", "passages").filter(uid=page.uid).first()
    joined, origin = getattr(row, "join", None), getattr(row, "origin", None)
    return joined and sheet_view(joined, member), origin and _source(origin, member)


def sheet_view(joined: Join, member: Member) -> SheetView | None:
    character = joined.character
    character.campaign = member.campaign
    if not member.is_gm and (character.deleted_at or not (joined.known and is_public(character))):
        return None
    card = card_of(character)
    url = address_of("bestiary_entry", member.campaign.slug, character.uid) if character.in_bestiary else card.url
    if not member.is_gm:
        return SheetView(card, url, character.in_bestiary)
    return SheetView(
        card,
        url,
        character.in_bestiary,
        is_npc=character.kind == CharacterKind.NPC,
        in_play=character.status == Status.ACTIVE and character.kind != CharacterKind.READY_MADE,
        deleted=bool(character.deleted_at),
        secret=not joined.known,
    )


def _source(origin: PageOrigin, member: Member) -> Source | None:
    if prop := origin.prop:
        prop.campaign = member.campaign
        return Source(prop.kind.title, prop.name, prop.get_absolute_url()) if prop.is_known_to(member) else None
    character = origin.character
    if not character or character.deleted_at or not character.answers_to(member):
        return None
    return Source("Known to", character.name, address_of("sheet", member.campaign.slug, character.uid))
