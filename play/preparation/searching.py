"""The GMs' preparation, for the search."""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.core.members import Member
from lore.search.models import GMS
from lore.search.sources import Group, Readable, SearchSource, Text
from lore.wiki.searching import unmarked
from play.preparation.models import Preparation


class Preparations(SearchSource[Preparation]):
    name = "preparation"
    group = Group.SESSIONS
    model = Preparation
    related = ("session",)
    for_gms = True

    def visible_to(self, member: Member) -> QuerySet[Preparation]:
        return Preparation.objects.filter(campaign=member.campaign_id)

    def texts(self, row: Preparation) -> Mapping[int, Text]:
        return {GMS: Text(body=unmarked(row.notes))}

    def read(self, row: Preparation, member: Member) -> Readable:
        url = reverse("preparation_of", args=[member.campaign.slug, row.uid])
        label = f"Preparation for session {row.session.number}" if row.session else "Preparation for next time"
        return Readable(Text(body=unmarked(row.notes)), url, "lock", label)
