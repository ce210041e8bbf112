"""When a page came into play, as far as one reader could have seen."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.events import Way
from characters.core.models import BESTIARY
from lore.appearances.models import Mention
from lore.people.models import Join
from lore.search import indexing
from lore.search.finding import Hit
from lore.search.models import EVERYONE, GMS, SearchBacklog
from lore.search.snippets import Matches
from lore.search.sources import SOURCES
from lore.search.words import wanted_in
from lore.wiki import links
from lore.wiki.models import Page, PageName
from lore.wiki.proper_names import COMMON
from lore.wiki.references import key_for

SECONDS_TO_INDEX = 1
WAYS = list(Way)


@dataclass(frozen=True)
class InSession:
    session: GameSession
    ways: list[tuple[Way, bool]]  # each with whether the whole table saw it

    @property
    def mentioned(self) -> bool:
        return any(way is Way.MENTIONED for way, _ in self.ways)


class Appearances:
    def __init__(self, member: Member, page: Page) -> None:
        self.member, self.page = member, page
        self.complete = indexing.catch_up(member.campaign, SECONDS_TO_INDEX)
        keys = _with_other_names({page.pk: links.keys_meaning(member, page)}, Join.objects.filter(page=page))
        self._mentions = mentions_for(member).filter(key__in=keys[page.pk])

    def ways_by_session(self) -> dict[int, dict[Way, bool]]:
        """By the primary key of each session, the earliest first. With each way, whether the whole table saw it."""
        ways = self._mentions.exclude(session=None).values_list("session", "way", "readers").order_by("session")
        found: dict[int, dict[str, bool]] = {}
        for session, way, readers in ways.distinct():
            own = found.setdefault(session, {})
            own[way] = own.get(way) or readers == EVERYONE
        return {session: {way: own[way] for way in WAYS if way in own} for session, own in found.items()}

    def sessions(self, ways: dict[int, dict[Way, bool]], wanted: Iterable[int]) -> dict[int, InSession]:
        rows = self.member.campaign.gamesession_set.in_bulk(list(wanted))
        return {pk: InSession(row, [*ways[pk].items()]) for pk, row in rows.items()}

    def backlinks(self, count: int, skip: int = 0, session: GameSession | None = None) -> tuple[list[Hit], bool]:
        """The recaps, notes and log entries that mention it, the latest first, and whether there are more."""
        mentions = self._mentions.filter(Q(session=session) if session else Q(), way=Way.MENTIONED)
        latest = mentions.values_list("source", "row").annotate(when=Max("at")).order_by("-when", "-row", "source")
        places = [(source, row) for source, row, _ in latest[skip : skip + count + 1]]
        return self._read(places[:count]), len(places) > count

    def _read(self, places: Sequence[tuple[str, int]]) -> list[Hit]:
        words, hits = wanted_in(" ".join(word for word in self.page.title.split() if not COMMON.fullmatch(word))), {}
        for name in {source for source, _ in places}:
            for row in SOURCES[name].fetch([pk for source, pk in places if source == name], self.member):
                row.campaign = self.member.campaign
                reading = SOURCES[name].read(row, self.member)
                title, excerpt = [(reading.text.title, False)], Matches(reading.text.body, words).excerpt()
                hits[name, row.pk] = Hit(reading, title, excerpt, reading.text.title)
        return [hits[place] for place in places if place in hits]


def mentions_for(member: Member) -> QuerySet[Mention]:
    """Rows that wait to be indexed again are left out, so a stale index can miss something but cannot leak it."""
    mentions = Mention.objects.filter(index=member.campaign_id)
    stale = SearchBacklog.objects.filter(campaign=member.campaign_id).values("row")
    readers = [EVERYONE, member.pk, *([GMS] if member.is_gm else [])]
    return mentions.filter(Q(private=False) if member.watched_by else Q(), readers__in=readers).exclude(row__in=stale)


def pages_by_session(member: Member, meanings: Mapping[str, PageName]) -> dict[int, dict[Page, list[Way]]]:
    """For the whole wiki, given what each name means to the member."""
    indexing.catch_up(member.campaign)
    keys, pages = defaultdict[int, set[str]](set), {name.page_id: name.page for name in meanings.values()}
    for key, name in meanings.items():
        keys[name.page_id].add(key)
    meant = defaultdict[str, list[Page]](list)
    for page, own in _with_other_names(keys, Join.objects.filter(campaign=member.campaign_id)).items():
        for key in own:
            meant[key].append(pages[page])
    found = defaultdict[int, dict[Page, set[str]]](dict)
    for session, key, way in mentions_for(member).exclude(session=None).values_list("session", "key", "way").distinct():
        for each in meant.get(key, ()):
            found[session].setdefault(each, set()).add(way)
    return {
        session: {page: [way for way in WAYS if way in ways] for page, ways in own.items()}
        for session, own in found.items()
    }


def _with_other_names(keys: Mapping[int, Collection[str]], joins: QuerySet[Join]) -> dict[int, set[str]]:
    """By page: those keys, the same without "the", and its sheet's."""
    found = {page: {*own, *(key.removeprefix("the ") for key in own)} for page, own in keys.items()}
    columns = "page", "known_as", "character__uid", "character__made_from", "character__extra_in"
    for page, known_as, uid, made_from, extra_in in joins.values_list(*columns):
        if page in found:
            # A bestiary's entry stands for its copies, and for those of the stock opponent that it replaces.
            found[page] |= {key_for(known_as), f"@{uid}", f"@{made_from if extra_in == BESTIARY else uid}"}
    return found
