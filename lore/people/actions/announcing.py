"""Refreshing a page and its sheet, where either shows the way to the other."""

from collections.abc import Collection

from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.topics import Topic
from lore.people.models import Join
from lore.people.queries import is_public, sheet_join_of
from lore.wiki.actions import editing
from lore.wiki.models import Page


def announce(journal: Journal, joined: Join, *, openly: bool) -> None:
    """Nothing that a player has open shows the way to an NPC's sheet."""
    openly = openly and is_public(joined.character)
    editing.announce(journal, joined.page, openly=openly)
    _refresh_sheets(journal, joined, editing.audience_of(joined.page) if openly else ())


def follow_readers(journal: Journal, page: Page, players: Collection[Member] | None) -> None:
    if joined := sheet_join_of(journal, page):
        _refresh_sheets(journal, joined, players if joined.known and is_public(joined.character) else ())


def _refresh_sheets(journal: Journal, joined: Join, players: Collection[Member] | None) -> None:
    character = joined.character
    editing.refresh_among(journal, players, Topic.CHARACTER.of(character.uid))
    if character.in_bestiary:
        copies = journal.campaign.character_set.filter(made_from=character.made_from or character.uid)
        journal.refresh(*map(Topic.CHARACTER.of, copies.values_list("uid", flat=True)), public=False)
