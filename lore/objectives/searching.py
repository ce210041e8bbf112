from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.objectives.models import Objective
from lore.search.models import EVERYONE, GMS
from lore.search.sources import Group, Readable, SearchSource, Text
from lore.wiki.plain_links import words_of


class Objectives(SearchSource[Objective]):
    name = "objective"
    group = Group.PLOTS
    model = Objective
    related = ("page",)

    def visible_to(self, member: Member) -> QuerySet[Objective]:
        return Objective.objects.visible_to(member)

    def texts(self, row: Objective) -> Mapping[int, Text]:
        return dict.fromkeys([GMS] if row.secret else [GMS, EVERYONE], Text(body=words_of(row.text)))

    def read(self, row: Objective, member: Member) -> Readable:
        address = address_of("wiki_page", member.campaign.slug, row.page.uid)
        return Readable(
            Text(body=words_of(row.text)), f"{address}#objectives", "flag", f"Objective of {row.page.title}"
        )
