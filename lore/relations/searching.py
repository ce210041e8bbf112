"""Named relations and maps, found by their words."""

from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.relations.models import Fact, FactKind
from lore.search.models import EVERYONE, GMS
from lore.search.sources import Group, Readable, SearchSource, Text


class Facts(SearchSource[Fact]):
    name = "relation"
    group = Group.PAGES
    model = Fact
    related = ("source", "target")

    def visible_to(self, member: Member) -> QuerySet[Fact]:
        return Fact.objects.visible_to(member)

    def texts(self, row: Fact) -> Mapping[int, Text]:
        if row.removed or row.kind not in (FactKind.NAMED, FactKind.MAP):
            return {}
        return {GMS if row.secret else EVERYONE: Text(body=row.words)}

    def read(self, row: Fact, member: Member) -> Readable:
        slug = member.campaign.slug
        if row.kind == FactKind.MAP:
            return Readable(Text(row.source.title, row.words), address_of("place_map", slug, row.uid), "map", "Map")
        address, icon = address_of("page_relations", slug, row.source.uid), "lock" if row.secret else "link"
        return Readable(Text(row.source.title, str(row)), address, icon, "Relation")
