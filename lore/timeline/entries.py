"""What the timeline tells of each session, occasion and death."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.db.models import Exists, OuterRef, Q

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.entries import public_events
from campaigns.log.events import Highlight
from campaigns.sessions.queries import sessions_of
from characters.core.models import CharacterKind
from foundation.web.addresses import address_of
from lore.occasions.queries import occasions_for
from lore.occasions.visibility import OccasionView, view_of
from lore.people.names import goes_by
from lore.recaps.material import landmarks, told_in
from lore.recaps.models import Recap
from lore.recaps.openings import opening_of
from lore.timeline.models import Death
from lore.timeline.ordering import Position, Sort
from lore.wiki.models import Page, Readership
from lore.wiki.statuses import PageStatus
from rules.clock import Moment

MOST_LANDMARKS = 8


@dataclass(frozen=True)
class Chapter:
    sort: ClassVar = Sort.SESSIONS

    session: GameSession
    opening: str | None  # None without a published recap
    landmarks: Sequence[Highlight]


@dataclass(frozen=True)
class Dated:
    sort: ClassVar = Sort.OCCASIONS

    occasion: OccasionView


@dataclass(frozen=True)
class Obituary:
    sort: ClassVar = Sort.DEATHS

    uid: str
    name: str
    url: str
    page: str | None  # its uid
    moment: Moment | None  # None for a group that has never touched the clock
    session: int | None  # its primary key
    audience: Readership


Entry = Chapter | Dated | Obituary


def entries_at(member: Member, positions: Sequence[Position]) -> list[Entry]:
    campaign = member.campaign
    wanted = {sort: [each.name for each in positions if each.sort == sort] for sort in Sort}
    sessions = list(sessions_of(campaign).filter(uid__in=wanted[Sort.SESSIONS]))
    deaths = _obituaries(member, wanted[Sort.DEATHS], sessions)
    occasions = occasions_for(member).filter(uid__in=wanted[Sort.OCCASIONS])
    found: dict[tuple[str, str], Entry] = {
        **{(Sort.SESSIONS, each.session.uid): each for each in _chapters(member, sessions, deaths)},
        **{(Sort.OCCASIONS, row.uid): Dated(view_of(row, campaign)) for row in occasions},
        **{(Sort.DEATHS, each.uid): each for each in deaths},
    }
    # One may have been deleted between the two readings.
    return [found[each.sort, each.name] for each in positions if (each.sort, each.name) in found]


def _chapters(member: Member, sessions: Sequence[GameSession], deaths: Sequence[Obituary]) -> list[Chapter]:
    openings = {it.session_id: opening_of(it) for it in Recap.objects.published().filter(session__in=sessions)}
    own_entries = {(each.session, f"{each.name} is dead.") for each in deaths}
    marks = defaultdict(list)
    # Ordered by sequence alone, SQLite would read the whole log instead of these sessions' part of it.
    events = landmarks(public_events(member.campaign_id)).filter(session__in=sessions)
    for told in told_in(events.order_by("session_id", "sequence")):
        session, text = told.event.session_id if told.event else None, told.highlight.text
        # An unedited recap may already open with these lines.
        if (session, text) not in own_entries and text not in openings.get(session or 0, ""):
            marks[session].append(told.highlight)
    return [Chapter(each, openings.get(each.pk), marks[each.pk][-MOST_LANDMARKS:]) for each in sessions]


def _obituaries(member: Member, uids: Collection[str], sessions: Sequence[GameSession]) -> list[Obituary]:
    """Also the party's in these sessions, whose chapters then leave them out."""
    of_the_party = Q(session__in=sessions, character__kind=CharacterKind.PLAYER)
    readable = Exists(Page.objects.visible_to(member).filter(pk=OuterRef("character__join__page")))
    deaths = Death.objects.visible_to(member).filter(Q(uid__in=uids) | of_the_party)
    unread = ("stored_sheet", "stored_secrets", "stored_profile", "join__page__text", "join__page__passages")
    rows = deaths.select_related("page", "character__join__page")
    rows = rows.defer("page__text", "page__passages", *(f"character__{each}" for each in unread))
    return [_obituary(member, death, has_page=vars(death)["readable"]) for death in rows.annotate(readable=readable)]


def _obituary(member: Member, death: Death, *, has_page: bool) -> Obituary:
    campaign, character, page = member.campaign, death.character, death.page
    in_party = character is not None and character.kind == CharacterKind.PLAYER
    if character and has_page and (not in_party or member.is_gm or goes_by(character.name, character.join.known_as)):
        page = character.join.page
    if page:
        name = character.name if character and in_party else page.title
        url = address_of("wiki_page", campaign.slug, page.uid)
    else:
        assert character
        name, url = character.name, address_of("sheet", campaign.slug, character.uid)
    readers = page.audience if page and death.witnessed and page.status == PageStatus.DEAD else Readership.GM
    return Obituary(
        uid=death.uid,
        name=name,
        url=url,
        page=page.uid if page else None,
        moment=campaign.clock_face.story_moment(death.story_time) if death.story_time or campaign.clock_start else None,
        session=death.session_id,
        audience=Readership.EVERYONE if in_party else Readership(readers),
    )
