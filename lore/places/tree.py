"""The places that one reader can see, as a tree. A place inside one that they cannot see is simply at the top."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from typing import NamedTuple

from campaigns.core.members import Member
from lore.relations.models import Fact, FactKind
from lore.relations.nesting import Inside, parents_by, trail_to
from lore.relations.queries import kept_until_the_wiki_changes
from lore.relations.visibility import PAGE_COLUMNS, PageRef
from lore.wiki.models import Page, PageKind
from lore.wiki.references import key_for

TOP = ""
BRANCH_SIZE = 50
OPENS_TO_ROWS = 60  # Branches start open, from the top down, while all fit in so many rows.
DEEPEST = 8  # A deeper branch is shown from its own top.


class Row(NamedTuple):
    page: PageRef
    secretly: bool  # inside the one above it
    within: int  # how many places are directly inside it
    rows: Sequence["Row"] = ()  # the first of those, if it is open
    trail: str = ""  # the places above it, if they are not drawn
    can_open: bool = False


class Forest:
    def __init__(self, places: Sequence[PageRef], parents: dict[str, Inside]) -> None:
        self.places, self.parents = {place.uid: place for place in places}, parents
        children = defaultdict(list)
        for place in places:
            children[parents[place.uid].outer.uid if place.uid in parents else TOP].append(place)
        self._children = dict(children)

    def within(self, uid: str) -> Sequence[PageRef]:
        return self._children.get(uid, ())

    def rows(self, places: Sequence[PageRef], opened: Collection[str], shut: Collection[str]) -> list[Row]:
        is_open = self._open_at_first(places).union(opened).difference(shut)

        def row(place: PageRef, depth: int) -> Row:
            shown = self.within(place.uid)[:BRANCH_SIZE] if place.uid in is_open and depth < DEEPEST else ()
            return self._row(place)._replace(rows=[row(it, depth + 1) for it in shown], can_open=depth < DEEPEST)

        return [row(place, 1) for place in places]

    def called(self, typed: str) -> list[PageRef]:
        key = key_for(typed)
        return [place for place in self.places.values() if key in place.sort_key]

    def with_trail(self, place: PageRef) -> Row:
        above = trail_to(place.uid, self.parents)[-DEEPEST:]
        return self._row(place)._replace(trail=" › ".join(step.outer.title for step in above))

    def _row(self, place: PageRef) -> Row:
        return Row(place, place.uid in self.parents and self.parents[place.uid].secret, len(self.within(place.uid)))

    def _open_at_first(self, places: Sequence[PageRef]) -> set[str]:
        waiting, room, opened = deque(places), OPENS_TO_ROWS - len(places), set()
        while waiting:
            place = waiting.popleft()
            if len(inner := self.within(place.uid)) <= room:
                room -= len(inner)
                opened.add(place.uid)
                waiting += inner
        return opened


@kept_until_the_wiki_changes
def forest_for(member: Member) -> Forest:
    pages = Page.objects.visible_to(member).filter(kind=PageKind.PLACE).order_by("sort_key", "uid")
    places = {pk: PageRef.of(member, *columns) for pk, *columns in pages.values_list("pk", *PAGE_COLUMNS)}
    facts = Fact.objects.visible_to(member).filter(kind=FactKind.IN, source__kind=PageKind.PLACE)
    steps = (
        Inside(secret, pk, places[source], places[target])
        for secret, pk, source, target in facts.values_list("secret", "pk", "source", "target")
        if source in places and target in places
    )
    return Forest(list(places.values()), parents_by(steps))
