"""Lets any page roll on a table, as `[[table:Weather]]`."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.core.members import Member
from lore.wiki.linkables import Linkable, Target
from play.random_tables.models import RandomTable


def _tables(member: Member) -> Iterator[Target]:
    for uid, name in RandomTable.objects.visible_to(member).values_list("uid", "name"):
        yield Target(uid, name, reverse("random_table_roll", args=[member.campaign.slug, uid]))


def _former_names(member: Member) -> Iterator[tuple[str, str]]:
    for uid, names in RandomTable.objects.visible_to(member).values_list("uid", "former_names"):
        yield from ((name, uid) for name, was_shared in names if was_shared or member.is_gm)


TABLE_LINKS = Linkable("table", "Random table", "list", _tables, _former_names, rolls=True)
