"""The wiki's index, a batch at a time. Pages are never counted, so the cost does not grow with the wiki."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.core.members import Member
from lore.wiki import links
from lore.wiki.models import Page, PageKind, PageName, PageQuerySet, PageTag
from lore.wiki.references import key_for
from lore.wiki.statuses import PageStatus
from lore.wiki.visibility import PageView, view_for

PAGE_SIZE = 50
MOST_TAGS = 200


@dataclass(frozen=True)
class PageBatch:
    pages: list[PageView]
    more: str  # the uid to go on from, if there are more


def filtered(
    member: Member, *, kind: str = "", tag: str = "", name: str = "", status: str = "", linked: Page | None = None
) -> PageQuerySet:
    pages = links.backlinks(member, linked) if linked else Page.objects.visible_to(member)
    if kind in PageKind.values:
        pages = pages.filter(kind=kind)
    if status in PageStatus.values:
        told = Q(status=status)
        pages = pages.filter(Q(secret_status=status) | told & Q(secret_status="") if member.is_gm else told)
    if tag := key_for(tag):
        pages = pages.filter(pk__in=_known_tags(member).filter(key=tag).values("page"))
    if name := key_for(name):
        names = links.known_names(member).filter(standing__in=PageName.CURRENT, key__contains=name)
        pages = pages.filter(pk__in=names.values("page"))
    return pages


def batch_of(member: Member, pages: PageQuerySet, after: str = "", size: int = PAGE_SIZE) -> PageBatch:
    if after and (last := Page.objects.open_to(member).filter(uid=after).first()):
        pages = pages.filter(Q(sort_key__gt=last.sort_key) | Q(uid__gt=last.uid), sort_key__gte=last.sort_key)
    # A view needs no campaign of its own, since it is given the member's.
    found = list(pages.without_text().select_related(None).order_by("sort_key", "uid")[: size + 1])
    return PageBatch(
        [view_for(page, member) for page in found[:size]], found[size - 1].uid if len(found) > size else ""
    )


def lately_changed(member: Member) -> list[PageView]:
    latest_first = "-gm_changed_at" if member.is_gm else "-changed_at"
    return [
        view_for(page, member) for page in Page.objects.visible_to(member).without_text().order_by(latest_first)[:6]
    ]


def tags_for(member: Member) -> tuple[list[str], list[str]]:
    """The tags that are open on some page, and those that are secret wherever they stand."""
    tags = _known_tags(member).filter(links.readable(member, "page")).order_by("key", "-secret", "name")
    found = tags.values_list("key", "name", "secret").distinct()[:MOST_TAGS]
    by_key = {key: (name, secret) for key, name, secret in found}.values()
    return [name for name, secret in by_key if not secret], [name for name, secret in by_key if secret]


def _known_tags(member: Member) -> QuerySet[PageTag]:
    tags = PageTag.objects.filter(campaign=member.campaign_id)
    return tags if member.is_gm else tags.filter(secret=False)
