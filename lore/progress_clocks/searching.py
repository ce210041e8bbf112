"""Progress clocks, for the search and the palette."""

from collections.abc import Iterator, Mapping

from django.db.models import QuerySet

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.progress_clocks.models import ProgressClock
from lore.search.models import EVERYONE, GMS
from lore.search.shortcuts import Deed, Shortcut, ShortcutSource, Typed
from lore.search.sources import Group, Readable, SearchSource, Text

MOST_OFFERED = 200
ICON = "progress-clock"


class ProgressClocks(SearchSource[ProgressClock]):
    name = "progress"
    group = Group.PLOTS
    model = ProgressClock

    def visible_to(self, member: Member) -> QuerySet[ProgressClock]:
        return ProgressClock.objects.visible_to(member)

    def texts(self, row: ProgressClock) -> Mapping[int, Text]:
        return dict.fromkeys([GMS, EVERYONE] if row.dial.shown else [GMS], Text(row.name))

    def read(self, row: ProgressClock, member: Member) -> Readable:
        row.campaign = member.campaign
        label = f"Progress clock, {row.dial.filled_at(member.campaign.clock)} of {row.segments}"
        return Readable(Text(row.name), row.get_absolute_url(), ICON, label)


def _to_advance(gm: Member, typed: Typed) -> Iterator[Shortcut]:
    slug, now = gm.campaign.slug, gm.campaign.clock
    new = address_of("progress_clock_new", slug)
    yield Shortcut(
        Group.ACTIONS, "New progress clock", new, ICON, aliases=("Threat", "Countdown"), deed=Deed(form=True)
    )
    for clock in ProgressClock.objects.visible_to(gm).filter(put_away=False).order_by("-pk")[:MOST_OFFERED]:
        if not clock.dial.is_full_at(now):
            label = f"Progress clock, {clock.dial.filled_at(now)} of {clock.segments}"
            address, deed = address_of("progress_clock_move", slug, clock.uid), Deed(["tick", "advance"], {"by": 1})
            yield Shortcut(Group.ACTIONS, clock.name, address, ICON, label, deed=deed)


ADVANCING = ShortcutSource("progress clocks", [Group.ACTIONS], _to_advance, for_gms=True)
