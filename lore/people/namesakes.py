"""The pages that a sheet could be joined to, with the likeliest first."""

from itertools import combinations

from django.db.models import Q
from django.db.models.functions import Length

from campaigns.core.members import Member
from lore.people.models import JOINABLE
from lore.people.names import ever_called, same, words_in
from lore.wiki import links, listing
from lore.wiki.models import PageName, Readership
from lore.wiki.references import key_for
from lore.wiki.visibility import PageView, view_for

MOST_OFFERED = 12
MOST_WORDS = 6
MOST_COMPARED = 50


def pages_to_join(gm: Member, name: str, typed: str = "") -> tuple[list[PageView], listing.PageBatch]:
    """Those that go by a name like this one, and then the others that have what was typed in theirs."""
    free = (
        listing.filtered(gm, name=typed)
        .filter(Q(join=None) | Q(join__character__deleted_at__isnull=False), kind__in=JOINABLE)
        .exclude(audience=Readership.PRIVATE)
    )
    nearest = free.filter(_resembling(gm, name)).without_text().order_by(Length("sort_key"), "sort_key")
    found = [page for page in nearest[:MOST_COMPARED] if ever_called(page, name)]
    likely = sorted(found, key=lambda page: not same(page.title, name))[:MOST_OFFERED]
    others = listing.batch_of(gm, free.exclude(pk__in=[page.pk for page in likely]), size=MOST_OFFERED)
    return [view_for(page, gm) for page in likely], others


def _resembling(gm: Member, name: str) -> Q:
    """Pages with all of its words in their title, or a run of them as any of their names."""
    words = key_for(name).split()[:MOST_WORDS]
    runs = {" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}
    named = links.known_names(gm).filter(key__in=runs, standing__in=PageName.CURRENT).values("page")
    return Q(pk__in=named) | Q(*(Q(sort_key__contains=word) for word in sorted(words_in(name))[:MOST_WORDS]))
