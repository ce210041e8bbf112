"""The pages that a sheet could be joined to, with the likeliest first."""

from itertools import combinations

from django.db.models import Q
from django.db.models.functions import Length

from campaigns.core.members import Member
from lore.people.models import JOINABLE
from lore.people.names import alike, same, words_in
from lore.wiki import links, listing
from lore.wiki.models import PageName, Readership
from lore.wiki.references import key_for
from lore.wiki.visibility import PageView, view_for

MOST_OFFERED = 12
MOST_WORDS = 6
MOST_COMPARED = 200


def pages_to_join(gm: Member, name: str, typed: str = "") -> tuple[list[PageView], listing.PageBatch]:
    """Those that go by a name like this one, and then the others that have what was typed in theirs."""
    free = (
        listing.filtered(gm, name=typed)
        .filter(Q(join=None) | Q(join__character__deleted_at__isnull=False), kind__in=JOINABLE)
        .exclude(audience=Readership.PRIVATE)
    )
    names = links.known_names(gm).filter(_resembling(name), standing__in=PageName.CURRENT)
    nearest = names.order_by(Length("key")).values_list("key", "page")[:MOST_COMPARED]
    keys = [each for each in nearest if alike(each[0], name)]
    exact = {page for key, page in keys if same(key, name)}
    found = free.filter(pk__in={page for _, page in keys}).without_text()
    likely = sorted(found, key=lambda page: (page.pk not in exact, page.sort_key))[:MOST_OFFERED]
    others = listing.batch_of(gm, free.exclude(pk__in=[page.pk for page in likely]), size=MOST_OFFERED)
    return [view_for(page, gm) for page in likely], others


def _resembling(name: str) -> Q:
    """Keys with all of its words, or that are a run of them."""
    words = key_for(name).split()[:MOST_WORDS]
    runs = {" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}
    return Q(key__in=runs) | Q(*(Q(key__contains=word) for word in sorted(words_in(name))[:MOST_WORDS]))
