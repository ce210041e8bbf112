"""The pages that a sheet could be joined to, with the likeliest first."""

from django.db.models import Q

from campaigns.core.members import Member
from lore.people.models import JOINABLE
from lore.people.names import alike, same, words_in
from lore.wiki import links, listing
from lore.wiki.models import Page, PageName, Readership
from lore.wiki.visibility import PageView, view_for

MOST_OFFERED = 12
MOST_WORDS = 4
MOST_COMPARED = 200


def pages_to_join(gm: Member, name: str, typed: str = "") -> tuple[list[PageView], listing.PageBatch]:
    """Those that go by a name like this one, and then the others that have what was typed in theirs."""
    free = (
        listing.filtered(gm, name=typed)
        .filter(Q(join=None) | Q(join__character__deleted_at__isnull=False), kind__in=JOINABLE)
        .exclude(audience=Readership.PRIVATE)
    )
    longest = sorted(words_in(name), key=lambda word: (-len(word), word))[:MOST_WORDS]
    sharing_a_word = Q(*(Q(key__contains=word) for word in longest), _connector=Q.OR)
    names = links.known_names(gm).filter(sharing_a_word, standing__in=PageName.CURRENT, page__in=free)
    keys = [each for each in names.values_list("key", "page")[:MOST_COMPARED] if alike(each[0], name)]
    exact = {page for key, page in keys if same(key, name)}
    found = Page.objects.filter(pk__in={page for _, page in keys}).without_text()
    likely = sorted(found, key=lambda page: (page.pk not in exact, page.sort_key))[:MOST_OFFERED]
    others = listing.batch_of(gm, free.exclude(pk__in=[page.pk for page in likely]), size=MOST_OFFERED)
    return [view_for(page, gm) for page in likely], others
