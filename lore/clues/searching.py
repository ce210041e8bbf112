"""Clues, for the search and the palette."""

from collections.abc import Iterator, Mapping

from django.db.models import QuerySet

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.clues.models import Clue, Discovery
from lore.search.models import EVERYONE, GMS
from lore.search.shortcuts import Deed, Shortcut, ShortcutSource, Typed
from lore.search.sources import Group, Readable, SearchSource, Text
from lore.wiki.plain_links import words_of


class Clues(SearchSource[Clue]):
    name = "clue"
    group = Group.CLUES
    model = Clue
    parts = {Discovery: "clue_id"}

    def visible_to(self, member: Member) -> QuerySet[Clue]:
        return Clue.objects.visible_to(member)

    def rows(self, member: Member | None = None) -> QuerySet[Clue]:
        rows = super().rows(member)
        return rows if member else rows.prefetch_related("discoveries")

    def texts(self, row: Clue) -> Mapping[int, Text]:
        readers = {each.member_id or EVERYONE for each in row.discoveries.all()}
        return dict.fromkeys([GMS, *([EVERYONE] if EVERYONE in readers else readers)], Text(body=words_of(row.text)))

    def read(self, row: Clue, member: Member) -> Readable:
        label = "Clue, left over" if member.is_gm and not row.ticked_at else "Clue"
        return Readable(Text(body=words_of(row.text)), address_of("clue", member.campaign.slug, row.uid), "key", label)


def _to_reveal(gm: Member, typed: Typed) -> Iterator[Shortcut]:
    for uid, text in Clue.objects.visible_to(gm).left_over().order_by("pk").values_list("uid", "text"):
        address, deed = address_of("clue_reveal", gm.campaign.slug, uid), Deed(["reveal"], {"to": "everyone"})
        yield Shortcut(Group.ACTIONS, words_of(text), address, "key", "Clue, to everyone", minor=True, deed=deed)


REVEALING = ShortcutSource("clues to reveal", [Group.ACTIONS], _to_reveal, for_gms=True)
