"""The page that a `PickingForm` means."""

from collections.abc import Mapping
from typing import Any

from campaigns.core.members import Member
from lore.relations.forms import NEW_PAGE
from lore.relations.queries import pages_called
from lore.wiki.actions import editing
from lore.wiki.content import Content
from lore.wiki.models import Page, Readership
from lore.wiki.references import key_for
from rules.refusal import Refusal


def picked(member: Member, sent: Mapping[str, Any], *, kind: str, besides: Page, key: str) -> str:
    """Its uid. A new one is of this kind, and is GM only if a GM makes it, or else shared as `besides` is."""
    name, chosen = sent["name"], sent["other"]
    if name != sent["offered_for"] or not chosen:  # Enter can come before the choices do.
        matches = pages_called(member, name, kind=kind, besides=besides) if name else []
        meant = [each for each in matches if key_for(each.title) == key_for(name)] or matches
        if len(meant) != 1:
            raise Refusal("Choose one of the pages below." if name else "Choose a page.", field="name")
        return meant[0].uid
    if chosen != NEW_PAGE or not name:
        return str(chosen)
    return editing.create(member, Content(name, kind=kind), _sharing(member, besides), key and f"page-{key}"[:64]).uid


def _sharing(member: Member, like: Page) -> editing.Sharing:
    if member.is_gm and like.audience != Readership.PRIVATE:
        return editing.Sharing()
    return editing.Sharing(like.audience, list(like.readers.values_list("member__uid", flat=True)), locked=False)
