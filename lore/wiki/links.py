"""Which page a name means to a reader, and which pages lead to one. Pages that they cannot see play no part."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.core.members import Member
from foundation.db.lookups import rows_where
from lore.wiki.models import Page, PageLink, PageName, PageQuerySet, Readership, has_been_told, may_read
from lore.wiki.wording import worded_once

# Of two pages with one name, the more widely read is meant, so that GM and players follow a link to the same place.
WIDEST_FIRST: list[str] = [Readership.EVERYONE, Readership.CHOSEN, Readership.GM, Readership.PRIVATE]
# For the same reason, secret names come last.
SUREST_FIRST: list[int] = [*(each for each in PageName.Standing if each not in PageName.SECRET), *PageName.SECRET]


def readable(member: Member, field: str) -> Q:
    """Whether the member can see the page in that field, for rows of their own campaign.

    It does not test the page's campaign, or SQLite might start from every page of the wiki.
    """
    return may_read(member, field) & Q((f"{field}__deleted_at", None))


def names_for(member: Member) -> QuerySet[PageName]:
    names = known_names(member).filter(readable(member, "page"))
    return names.select_related("page").defer("page__text", "page__passages")


def known_names(member: Member) -> QuerySet[PageName]:
    """Of any page, readable or not."""
    names = PageName.objects.filter(campaign=member.campaign_id)
    return names if member.is_gm else names.exclude(standing__in=PageName.SECRET)


def links_for(member: Member) -> QuerySet[PageLink]:
    links = PageLink.objects.filter(campaign=member.campaign_id)
    return links if member.is_gm else links.filter(Q(secret=False) | has_been_told(member))


def meanings(member: Member, keys: Collection[str] | QuerySet[PageName, str]) -> dict[str, PageName]:
    return by_precedence(names_for(member).filter(key__in=keys))


def by_precedence(names: Iterable[PageName]) -> dict[str, PageName]:
    return {name.key: name for name in sorted(names, key=_precedence, reverse=True)}


def _precedence(name: PageName) -> tuple[int, int, int]:
    return SUREST_FIRST.index(name.standing), WIDEST_FIRST.index(name.page.audience), name.page_id


def pins(member: Member, sources: Collection[Page]) -> dict[tuple[int, str], Page]:
    """Pages that were linked to before they were renamed, by the source and the name that it still uses for them."""
    pinned = links_for(member).filter(Q(source__in=sources) if sources else Q(), readable(member, "pinned"))
    pinned = pinned.select_related("pinned").defer("pinned__text", "pinned__passages")
    return {(link.source_id, link.key): link.pinned for link in pinned if link.pinned}


def has_pins(page: Page) -> bool:
    """For any reader. Few pages have one, and this takes a fraction of the time of `pins`."""
    return any(link.pinned_id for link in rows_where(PageLink, source_id=page.pk))


def keys_of(page: Page) -> list[str]:
    """Secret ones too, so they are only for looking up."""
    return [name.key for name in rows_where(PageName, page_id=page.pk)]


def keys_meaning(member: Member, page: Page, found: Mapping[str, PageName] | None = None) -> list[str]:
    """`found` saves a query, if it has the member's meanings of all `keys_of` the page."""
    found = meanings(member, keys_of(page)) if found is None else found
    return [key for key, name in found.items() if name.page_id == page.pk]


def backlinks(
    member: Member, page: Page, *, keys: Collection[str] | None = None, most_links: int | None = None
) -> PageQuerySet:
    """`keys` are `keys_meaning` it. With `most_links`, a page that thousands link to opens as quickly as any other."""
    keys = keys_meaning(member, page) if keys is None else keys
    (by_name, for_names), (by_pin, for_pins) = _links_by_name(member), _links_by_pin(member)
    names = ", ".join(["%s"] * len(keys)) or "NULL"
    # Asked as one condition, SQLite reads all of the campaign's links.
    sql = f"""
        SELECT origin FROM ({by_name}) AS named WHERE origin <> %s AND name IN ({names})
        UNION ALL SELECT origin FROM ({by_pin}) AS pinned WHERE origin <> %s AND pin = %s
        {f"LIMIT {most_links:d}" if most_links else ""}
    """
    return Page.objects.filter(pk__in=RawSQL(sql, [*for_names, page.pk, *keys, *for_pins, page.pk, page.pk]))


@worded_once
def _links_by_name(member: Member) -> QuerySet[Any]:
    known = links_for(member).filter(readable(member, "source"))
    return known.filter(Q(pinned=None) | ~readable(member, "pinned")).values(origin=F("source"), name=F("key"))


@worded_once
def _links_by_pin(member: Member) -> QuerySet[Any]:
    return links_for(member).filter(readable(member, "source")).values(origin=F("source"), pin=F("pinned"))
