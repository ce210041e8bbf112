"""The places that one reader can see, as a tree. A place inside one that they cannot see is simply at the top."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import FilteredRelation, Q

from campaigns.core.members import Member
from lore.relations.models import FactKind
from lore.relations.nesting import Inside, parents_by, trail_to
from lore.relations.visibility import PAGE_COLUMNS, PageRef
from lore.wiki.models import Page, PageKind
from lore.wiki.references import key_for

TOP = 0  # in place of a primary key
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
    """It reads only the primary keys of all the places, and the rest of those few that are drawn."""

    def __init__(self, member: Member) -> None:
        self._member, self._places = member, Page.objects.visible_to(member).filter(kind=PageKind.PLACE)
        told = Q() if member.is_gm else Q(facts__secret=False)
        inside = FilteredRelation("facts", condition=told & Q(facts__kind=FactKind.IN, facts__removed=False))
        columns = "pk", "uid", "inside__secret", "inside__pk", "inside__target"
        rows = list(self._places.alias(inside=inside).order_by("sort_key", "uid").values_list(*columns))
        self.keys = {uid: pk for pk, uid, *_ in rows}
        rank = {pk: number for number, pk in enumerate(self.keys.values())}
        steps = (Inside(secret, age, pk, outer) for pk, _, secret, age, outer in rows if outer in rank)
        self._parents = parents_by(steps, rank.get)
        self._children: dict[int, list[int]] = defaultdict(list)
        for place in rank:
            self._children[self._parents[place].outer if place in self._parents else TOP].append(place)

    def within(self, place: int) -> Sequence[int]:
        return self._children[place]

    def called(self, typed: str) -> list[int]:
        found = self._places.filter(sort_key__contains=key_for(typed)).order_by("sort_key", "uid")
        return list(found.values_list("pk", flat=True))

    def rows(self, places: Sequence[int], opened: Collection[str], shut: Collection[str]) -> list[Row]:
        """The branches to open and to shut are given by their uids."""
        is_open = self._open_at_first(places).union(map(self.keys.get, opened)).difference(map(self.keys.get, shut))
        drawn, level = list(places), list(places)
        for _ in range(1, DEEPEST):
            level = [inner for place in level if place in is_open for inner in self.within(place)[:BRANCH_SIZE]]
            drawn += level
        pages = self._pages(drawn)

        def branch(places: Sequence[int], depth: int) -> list[Row]:
            return [
                self._row(pages, place)._replace(rows=branch(self.within(place), depth + 1), can_open=depth < DEEPEST)
                for place in places
                if place in pages
            ]

        return branch(places, 1)

    def rows_with_trails(self, places: Sequence[int]) -> list[Row]:
        above = {place: [step.outer for step in trail_to(place, self._parents)[-DEEPEST:]] for place in places}
        pages = self._pages([*places, *(outer for trail in above.values() for outer in trail)])
        trails = {place: " › ".join(pages[each].title for each in above[place] if each in pages) for place in places}
        return [self._row(pages, place)._replace(trail=trails[place]) for place in places if place in pages]

    def place_and_trail(self, place: int) -> tuple[PageRef | None, list[Inside[PageRef]]]:
        steps = trail_to(place, self._parents)
        pages = self._pages([place, *(step.outer for step in steps)]) if place != TOP else {}
        whole = (step for step in steps if step.inner in pages and step.outer in pages)
        return pages.get(place), [Inside(it.secret, it.age, pages[it.inner], pages[it.outer]) for it in whole]

    def _pages(self, places: Iterable[int]) -> dict[int, PageRef]:
        """Without any that has been hidden or deleted in the moment since."""
        rows = self._places.filter(pk__in=places).values_list("pk", *PAGE_COLUMNS)
        return {pk: PageRef.of(self._member, *columns) for pk, *columns in rows}

    def _row(self, pages: dict[int, PageRef], place: int) -> Row:
        return Row(pages[place], place in self._parents and self._parents[place].secret, len(self.within(place)))

    def _open_at_first(self, places: Sequence[int]) -> set[int | None]:
        waiting, room, opened = deque(places), OPENS_TO_ROWS - len(places), set[int | None]()
        while waiting:
            place = waiting.popleft()
            if len(inner := self.within(place)) <= room:
                room -= len(inner)
                opened.add(place)
                waiting += inner
        return opened
