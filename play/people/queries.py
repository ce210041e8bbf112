from typing import NamedTuple

from django.db.models import Q

from campaigns.core.members import Member
from characters.core.models import BESTIARY, Character, CharacterKind
from lore.people.names import ever_called, same
from lore.wiki.models import Page, PageQuerySet


class FreeSheet(NamedTuple):
    uid: str
    name: str
    detail: str
    likely: bool


def pages_made(member: Member) -> PageQuerySet:
    """Oldest first: somebody who cannot read a thing's first page may make a second."""
    return Page.objects.visible_to(member).without_text().order_by("pk")


def sheets_to_join(page: Page) -> list[FreeSheet]:
    """Those without a page, and the page's namesakes first."""
    cast = Character.objects.filter(campaign=page.campaign_id, extra_in__in=("", BESTIARY))
    free = cast.filter(Q(join=None) | Q(join__page__deleted_at__isnull=False))
    found = [
        FreeSheet(uid, name, "In the bestiary" if extra_in else CharacterKind(kind).label, ever_called(page, name))
        for uid, name, kind, extra_in in free.values_list("uid", "name", "kind", "extra_in")
    ]
    return sorted(found, key=lambda each: (not same(each.name, page.title), not each.likely, each.name.casefold()))
