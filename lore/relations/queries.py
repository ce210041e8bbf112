"""Finding facts, and the pages and words to make one from."""

from collections import Counter

from django.db.models import F, Q, Window
from django.db.models.expressions import RawSQL
from django.db.models.functions import RowNumber
from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from lore.relations.models import Fact, FactKind, FactQuerySet
from lore.relations.visibility import PAGE_COLUMNS, FactView, PageRef, views_of
from lore.wiki import links
from lore.wiki.models import Page, PageName, Readership
from lore.wiki.references import key_for

MOST_LISTED = 12  # of each kind that leads to a page
MOST_MATCHES = 6
MOST_WEIGHED = 20
MOST_WORDS = 40
WORDS_FROM_LATEST = 300
USUAL_WORDS = ("ally of", "enemy of", "friend of", "child of", "married to", "works for", "leads", "owes", "owns")

# The facts that lead outwards from a page, however far. UNION ends a loop.
_ABOVE = """
    WITH RECURSIVE here (id) AS (SELECT id FROM {pages} WHERE campaign_id = %s AND uid = %s),
    above (id) AS (
        SELECT id FROM here
        UNION SELECT target_id FROM above JOIN {facts} ON source_id = above.id WHERE kind = 'in' AND NOT removed
    )
    SELECT id FROM {facts} WHERE source_id IN (SELECT id FROM above) AND kind = 'in'
"""
_TOUCHING = """
    UNION ALL SELECT id FROM {facts} WHERE source_id = (SELECT id FROM here)
    UNION ALL SELECT id FROM {facts} WHERE target_id = (SELECT id FROM here)
"""


def find(member: Member, uid: str, *kinds: FactKind) -> Fact:
    facts = with_pages(Fact.objects.visible_to(member))
    return get_object_or_404(facts.filter(kind__in=kinds or list(FactKind)), uid=uid)


def with_pages(facts: FactQuerySet) -> FactQuerySet:
    texts = (f"{end}__{column}" for end in ("source", "target") for column in ("text", "passages"))
    return facts.select_related("source", "target").defer(*texts)


def among(member: Member, *conditions: Q, **wanted: object) -> FactQuerySet:
    """The visible facts that meet conditions which only the campaign's own can."""
    return Fact.objects.readable_by(member).filter(*conditions, removed=False, **wanted)


def _selected(member: Member, uid: str, sql: str) -> FactQuerySet:
    sql = sql.format(pages=Page._meta.db_table, facts=Fact._meta.db_table)
    return among(member, pk__in=RawSQL(sql, [member.campaign_id, uid]))


def around(member: Member, uid: str) -> list[FactView]:
    """In one query: a page's own facts, the first few that lead to it, and those of the places above it."""
    rank = Window(RowNumber(), [F("kind"), F("target"), F("source__kind")], ["source__sort_key", "source__uid", "pk"])
    facts = _selected(member, uid, _ABOVE + _TOUCHING).annotate(rank=rank)
    return views_of(member, facts.filter(Q(rank__lte=MOST_LISTED + 1) | ~Q(target__uid=uid) | Q(target=None)))


def is_within(member: Member, inner: Page, outer: Page) -> bool:
    """By facts that the member can see."""
    steps = list(_selected(member, inner.uid, _ABOVE).values_list("source", "target"))
    reached, newest = set[int | None](), {inner.pk}
    while newest:
        reached |= newest
        newest = {target for source, target in steps if source in newest} - reached
    return outer.pk in reached


def has_secret_facts(page: Page) -> bool:
    for_gms = Q(secret=True) | Q(source__audience=Readership.GM) | Q(target__audience=Readership.GM)
    return Fact.objects.filter(Q(source=page) | Q(target=page), for_gms, removed=False).exists()


def words_for(member: Member) -> list[str]:
    """The commonest first."""
    latest = Fact.objects.visible_to(member).filter(kind=FactKind.NAMED).order_by("-pk")[:WORDS_FROM_LATEST]
    commonest = [words for words, _ in Counter(latest.values_list("words", flat=True)).most_common(MOST_WORDS)]
    return list(dict.fromkeys([*commonest, *USUAL_WORDS]))


def pages_called(member: Member, typed: str, *, kind: str, besides: Page) -> list[PageRef]:
    """Those of this kind are offered first, and alone until something is typed."""
    if not (key := key_for(typed)):
        latest = "-gm_changed_at" if member.is_gm else "-changed_at"
        pages = Page.objects.visible_to(member).filter(kind=kind).exclude(pk=besides.pk).order_by(latest, "uid")
        return [PageRef.of(member, *row) for row in pages.values_list(*PAGE_COLUMNS)[:MOST_MATCHES]]
    names = links.names_for(member).filter(standing__in=PageName.CURRENT).exclude(page=besides).order_by("key", "pk")
    columns = names.values_list("key", *(f"page__{column}" for column in PAGE_COLUMNS))
    # Each walks the index of names and stops when it has enough, so a common syllable is no slower than a rare one.
    ways = Q(key__gte=key, key__startswith=key), Q(key__contains=f" {key}"), Q(key__contains=key)
    found = [(name, PageRef.of(member, *page)) for way in ways for name, *page in columns.filter(way)[:MOST_WEIGHED]]
    found.sort(key=lambda each: (each[0] != key, f" {key}" not in f" {each[0]}", each[1].kind != kind))
    return list(dict.fromkeys(page for _, page in found))[:MOST_MATCHES]
