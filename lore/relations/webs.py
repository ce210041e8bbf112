"""Which pages and facts a drawing has. There are few enough to read, and only what the reader sees has a say."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.core.members import Member
from lore.relations import queries
from lore.relations.card import PageFacts, order_of
from lore.relations.drawing import BENDS
from lore.relations.models import Fact, FactKind
from lore.relations.visibility import FactView, PageRef, views_of
from lore.wiki.models import Page
from lore.wiki.visibility import view_for

MOST_NEIGHBOURS = 10
MOST_PAGES = 16
MOST_LINES = 26
LATEST_WEIGHED = 300  # of each kind, so that the campaign's drawing takes no longer as the wiki grows
MOST_BETWEEN_TWO = max(BENDS)
OF_THE_CAMPAIGN = (FactKind.NAMED, FactKind.BELONGS)  # Where things are has the tree.


class Web(NamedTuple):
    pages: list[PageRef]  # The first is drawn in the middle.
    facts: list[FactView]
    is_whole: bool


def around(member: Member, page: Page) -> Web:
    touching = PageFacts.of(member, view_for(page, member))
    facts = sorted(touching.between_pages, key=lambda it: (it.kind != FactKind.NAMED, it.source.uid != page.uid))
    uids = list(dict.fromkeys([page.uid, *(end.uid for fact in facts for end in (fact.source, fact.target))]))
    near = uids[: MOST_NEIGHBOURS + 1]
    pages = Page.objects.filter(campaign=member.campaign_id, uid__in=near).values("pk")
    among = views_of(member, queries.among(member, source__in=pages, target__in=pages).between_pages())
    among.sort(key=lambda it: (page.uid not in (it.source.uid, it.target.uid), order_of(it)))
    web = _bounded(among, is_whole=near == uids and not any(each.has_more for each in touching.listings))
    return web._replace(pages=sorted(web.pages, key=lambda each: each.uid != page.uid))


def of_the_campaign(member: Member) -> Web:
    keys, is_whole = _best_connected(member)
    facts = views_of(member, queries.among(member, pk__in=keys))
    return _bounded(sorted(facts, key=lambda each: keys.index(each.age)), is_whole=is_whole)


def _best_connected(member: Member) -> tuple[list[int], bool]:
    """The keys of the facts between the pages that have most among the latest, and whether those are all."""
    facts = Fact.objects.visible_to(member).order_by("-pk").values_list("pk", "source", "target")
    rows = sorted(row for kind in OF_THE_CAMPAIGN for row in facts.filter(kind=kind)[:LATEST_WEIGHED])
    counts = Counter(page for _, *ends in rows for page in ends)
    rows.sort(key=lambda row: sorted((-counts[row[1]], -counts[row[2]]), reverse=True))
    pages, keys = set[int | None](), list[int]()
    for key, *ends in rows:
        if len(keys) < MOST_LINES and len(pages.union(ends)) <= MOST_PAGES:
            pages.update(ends)
            keys.append(key)
    return keys, len(keys) == len(rows) < LATEST_WEIGHED


def _bounded(facts: Iterable[FactView], *, is_whole: bool) -> Web:
    between, firsts, further = Counter[frozenset[str]](), list[FactView](), list[FactView]()
    for fact in facts:
        between[pair := frozenset((fact.source.uid, fact.target.uid))] += 1
        if between[pair] <= MOST_BETWEEN_TWO:
            (firsts if between[pair] == 1 else further).append(fact)
    kept = [*firsts, *further][:MOST_LINES]
    counts = Counter(end for fact in kept for end in (fact.source, fact.target))
    pages = sorted(counts, key=lambda page: (-counts[page], page.order))
    return Web(pages, sorted(kept, key=order_of), is_whole and len(kept) == between.total())
