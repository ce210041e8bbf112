"""Which page is a character's."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from campaigns.core.campaigns import Campaign
from characters.core.models import BESTIARY, Character
from lore.people.names import goes_by


class PageOf(NamedTuple):
    """A character's page. It may be deleted, or closed to a reader: ask `Page.objects.visible_to`."""

    page_id: int
    page_uid: str
    shared: bool  # It is the page of the bestiary's entry that the character is a copy of.
    name: str  # the character's, now
    known_as: str

    @property
    def known(self) -> bool:
        """Whether players who see the character, and read the page, may know that the two are one."""
        return self.known_under(self.name)

    def known_under(self, name: str) -> bool:
        """The same, for a time when the character went by that name."""
        return goes_by(name, self.known_as, copy=self.shared)


def pages_of(campaign: Campaign, uids: Collection[str]) -> dict[str, PageOf]:
    """By the uid of each character that has one, deleted or not, in one query. Its own comes before its pattern's."""
    if not (wanted := set(uids)):
        return {}
    cast = Character.with_deleted.filter(campaign=campaign).order_by()
    asked = cast.filter(uid__in=wanted)
    origins = asked.exclude(made_from="").values("made_from")
    patterns = cast.filter(Q(uid__in=origins) | Q(made_from__in=origins), extra_in=BESTIARY, deleted_at=None)
    columns = "uid", "name", "made_from", "extra_in", "deleted_at", "join__page", "join__page__uid", "join__known_as"
    rows = list(asked.values_list(*columns).union(patterns.filter(join__isnull=False).values_list(*columns)))
    of_entries = {
        entry_id: join
        for uid, _, made_from, extra_in, deleted_at, *join in rows
        if extra_in == BESTIARY and not deleted_at and join[0]
        for entry_id in (uid, made_from or uid)
    }
    found = {}
    for uid, name, made_from, extra_in, _, *own in rows:
        join = own if own[0] or extra_in == BESTIARY else of_entries.get(made_from, own)
        if uid in wanted and join[0]:
            found[uid] = PageOf(join[0], join[1], join is not own, name, join[2])
    return found
