"""A page follows its sheet's name and portrait, wherever that tells players nothing new."""

from typing import Any

from campaigns.log.journal import Journal
from characters.core.models import Character, CharacterDocument
from lore.people.actions.facts import hang, picture_from, picture_of
from lore.people.actions.joining import announce, know_as
from lore.people.models import Join
from lore.people.names import goes_by, same
from lore.people.queries import is_public, join_of
from lore.wiki.actions import editing
from lore.wiki.models import Readership


def follow_sheet(
    journal: Journal, character: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    if character.extra_in and not character.in_bestiary:  # It has no page of its own, and fights often renumber it.
        return
    if (before.name, before.portrait) == (after.name, after.portrait) or not (joined := join_of(character)):
        return
    if before.name != after.name:
        _follow_name(journal, joined, before.name)
    if before.portrait != after.portrait and joined.known:
        _follow_portrait(journal, joined, before.portrait)


def _follow_name(journal: Journal, joined: Join, old: str) -> None:
    """Where the page does not follow, the new name is a disguise, unless it is one of the page's own."""
    page, new = joined.page, joined.character.name
    if goes_by(old, joined.known_as):
        in_step = same(old, page.title)
        if is_public(joined.character) or (in_step and page.audience == Readership.GM):
            know_as(journal, joined, new, was_known=True)
            if in_step and journal.author:
                editing.retitle(journal, page, journal.author, new)
        elif any(same(new, name) for name in (page.title, *page.aliases)):
            know_as(journal, joined, new, was_known=True)
    announce(journal, joined, openly=False)


def _follow_portrait(journal: Journal, joined: Join, old: str) -> None:
    """A face that the page kept secret stays so. Removing a portrait takes no other picture with it."""
    page, new = joined.page, joined.character.portrait
    shown, hidden = (picture and picture.file for picture in (picture_of(page), picture_of(page, secret=True)))
    if new != shown and (new or old in (shown, hidden)):
        hang(journal, page, picture_from(journal, new) if new else None, secret=old == hidden != shown)
