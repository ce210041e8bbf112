from collections.abc import Iterator, Mapping

from django.db.models import QuerySet

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.occasions.models import Occasion
from lore.occasions.queries import occasions_for
from lore.occasions.visibility import next_view_of
from lore.search.models import EVERYONE, GMS
from lore.search.shortcuts import Deed, Shortcut, ShortcutSource, Typed
from lore.search.sources import Group, Readable, SearchSource, Text


class Occasions(SearchSource[Occasion]):
    name = "occasion"
    group = Group.CALENDAR
    model = Occasion

    def visible_to(self, member: Member) -> QuerySet[Occasion]:
        return occasions_for(member)

    def texts(self, row: Occasion) -> Mapping[int, Text]:
        return {GMS if row.secret else EVERYONE: Text(row.title, row.note)}

    def read(self, row: Occasion, member: Member) -> Readable:
        shown = next_view_of(row, member.campaign)
        return Readable(Text(row.title, row.note), shown.url, "calendar", shown.when)


def _find(member: Member, typed: Typed) -> Iterator[Shortcut]:
    slug = member.campaign.slug
    yield Shortcut(
        Group.PLACES, "Calendar", address_of("month", slug), "calendar", aliases=("Events", "Month", "Moons")
    )
    if member.is_gm and not member.campaign.archived_at:
        yield Shortcut(Group.PLACES, "Change the calendar", address_of("change_calendar", slug), "settings")
        new = address_of("occasion_new", slug)
        yield Shortcut(Group.ACTIONS, "New event", new, "calendar", aliases=("Add an event",), deed=Deed(form=True))


CALENDAR_PAGES = ShortcutSource("calendar", [Group.PLACES, Group.ACTIONS], _find)
