"""Random tables, for the search."""

from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.members.models import Member
from campaigns.search.models import EVERYONE, GMS
from campaigns.search.sources import Group, Reading, Source, Text
from play.random_tables.models import RandomTable
from rules.random_tables.results import without_calls

MOST_CHARACTERS = 100_000  # as many as a page holds. A table's rows may be megabytes, and each hit is read through.


class RandomTables(Source[RandomTable]):
    name = "random-table"
    group = Group.TABLES
    model = RandomTable

    def visible_to(self, member: Member) -> QuerySet[RandomTable]:
        return RandomTable.objects.visible_to(member).defer(None)

    def texts(self, row: RandomTable) -> Mapping[int, Text]:
        return {EVERYONE if row.shared else GMS: _text(row)}

    def read(self, row: RandomTable, member: Member) -> Reading:
        return Reading(_text(row), row.get_absolute_url(), "list", "" if row.shared else "GM only")


def _text(stored: RandomTable) -> Text:
    """Without its calls, which may name a secret table."""
    written, length = [stored.note], 0
    for row in stored.table.rows:
        if (length := length + len(row.text)) > MOST_CHARACTERS:
            break
        written.append(without_calls(row.text, lambda key: True))
    return Text(stored.name, " · ".join(filter(None, written)))
