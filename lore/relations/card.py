"""All that a wiki page shows of its facts."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from campaigns.core.members import Member
from lore.relations import queries
from lore.relations.models import Fact, FactKind
from lore.relations.nesting import Inside, parents_by, trail_to
from lore.relations.visibility import FactView, PageRef
from lore.wiki.models import PageKind
from lore.wiki.visibility import PageView

MOST_LABELLED_PINS = 12  # With more, a small map names only the one that is pointed at.


class Listing(NamedTuple):
    heading: str
    kind: FactKind
    facts: list[FactView]
    has_more: bool


class PlaceMap(NamedTuple):
    fact: FactView
    pins: list[FactView]

    @property
    def is_crowded(self) -> bool:
        return len(self.pins) > MOST_LABELLED_PINS


@dataclass(frozen=True)
class PageFacts:
    trail: list[Inside[PageRef]]
    own: list[FactView]
    named: list[FactView]  # the relations that other pages have to it
    has_more_named: bool
    listings: list[Listing]  # of their other facts that lead here
    maps: list[PlaceMap]

    @classmethod
    def of(cls, member: Member, page: PageView) -> "PageFacts":
        uid = page.uid
        facts = sorted(queries.around(member, uid), key=order_of) if page.may_have(Fact) else []
        steps = (Inside(it.secret, it.age, it.source, it.target) for it in facts if it.kind == FactKind.IN)
        own = [each for each in facts if each.source.uid == uid]
        inward = [each for each in facts if each.target.uid == uid != each.source.uid]
        named = [each for each in inward if each.kind == FactKind.NAMED]
        return cls(
            trail=trail_to(own[0].source, parents_by(steps, attrgetter("order"))) if own else [],
            own=[each for each in own if each.kind not in (FactKind.MAP, FactKind.PIN)],
            named=named[: queries.MOST_LISTED],
            has_more_named=len(named) > queries.MOST_LISTED,
            listings=[each for each in _listings(inward, page.kind) if each.facts],
            maps=maps_among(own),
        )

    @property
    def between_pages(self) -> list[FactView]:
        listed = (fact for each in self.listings if each.kind != FactKind.PIN for fact in each.facts)
        return [*self.own, *self.named, *listed]


def order_of(fact: FactView) -> tuple[object, ...]:
    return list(FactKind).index(fact.kind), fact.source.order, fact.words.casefold(), fact.target.order, fact.age


def maps_among(facts: list[FactView]) -> list[PlaceMap]:
    maps = sorted(each for each in facts if each.kind == FactKind.MAP)
    return [PlaceMap(each, [pin for pin in facts if pin.on_map == each.uid]) for each in maps]


def _listings(inward: list[FactView], page_kind: str) -> Iterable[Listing]:
    def listing(heading: str, kind: FactKind, *of: str) -> Listing:
        facts = [each for each in inward if each.kind == kind and (not of or each.source.kind in of)]
        return Listing(heading, kind, facts[: queries.MOST_LISTED], len(facts) > queries.MOST_LISTED)

    things = set(PageKind) - {PageKind.PLACE, PageKind.PERSON}
    yield listing("Members" if page_kind == PageKind.FACTION else "People", FactKind.BELONGS, PageKind.PERSON)
    yield listing("Holds", FactKind.BELONGS, PageKind.PLACE, *things)
    yield listing("Places within", FactKind.IN, PageKind.PLACE)
    yield listing("Who is here", FactKind.IN, PageKind.PERSON)
    yield listing("Carries" if page_kind == PageKind.PERSON else "What is here", FactKind.IN, *things)
    yield listing("On the map of", FactKind.PIN)
