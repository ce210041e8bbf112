"""A page and its sheet follow each other's name and portrait, wherever that tells players nothing new."""

from typing import Any

from campaigns.log.journal import Journal
from characters.core.models import Character, CharacterDocument, CharacterKind
from lore.people.actions.announcing import announce
from lore.people.actions.joining import know_as, take_portrait, take_title
from lore.people.actions.looks import picture_from, picture_of, store_picture
from lore.people.models import Join
from lore.people.names import goes_by, openly_called, same
from lore.people.queries import is_public, join_of, sheet_join_of, would_tell
from lore.wiki.actions import editing
from lore.wiki.models import Page, Readership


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
        else:
            announce(journal, joined, openly=False)
    else:
        announce(journal, joined, openly=joined.known)


def _follow_portrait(journal: Journal, joined: Join, old: str) -> None:
    """The new one takes the old one's place, open or secret. A picture that is the page's own is left alone."""
    page, new = joined.page, joined.character.portrait
    shown, hidden = (picture and picture.file for picture in (picture_of(page), picture_of(page, secret=True)))
    if not old:
        take_portrait(journal, joined)
    elif new != shown and old in (shown, hidden):
        store_picture(journal, page, picture_from(journal, new) if new else None, secret=old != shown)


def follow_appearance(journal: Journal, character: Character) -> None:
    if not (joined := join_of(character)):
        return
    if character.kind != CharacterKind.NPC and not joined.known:
        know_as(journal, joined, "")  # Or its player could try names until the disguise fell.
    announce(journal, joined, openly=joined.known and not joined.page.deleted_at)


def follow_title(journal: Journal, page: Page, old: str) -> None:
    """A sheet takes its page's new title, unless players would learn it that way."""
    joined, editor = sheet_join_of(journal, page), journal.author
    if not (joined and editor):
        return
    announce(journal, joined, openly=False)
    character = joined.character
    if not joined.known or character.name == page.title:
        return
    if same(old, character.name) and character.answers_to(editor) and not would_tell(page, character, editor):
        take_title(journal, joined)
    elif editor.is_gm and page.audience != Readership.EVERYONE and not openly_called(page, character.name):
        know_as(journal, joined, "")  # Or sharing the page would give away who they have been dealing with.
