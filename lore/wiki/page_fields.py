"""A form's field in which a GM names the page that something belongs to."""

from campaigns.core.members import Member
from lore.wiki.links import meanings
from lore.wiki.models import Page, Readership
from lore.wiki.references import Reference, key_for, written
from rules.refusal import Refusal
from rules.text.words import quoted


def name_for(gm: Member, page: Page) -> str:
    """What `page_called` reads as this page, and not as a namesake."""
    meant = meanings(gm, [key_for(page.title)]).get(key_for(page.title))
    return written(page.title, page.uid, ambiguous=not meant or meant.page_id != page.pk)


def page_called(gm: Member, typed: str) -> Page | None:
    """None for an empty field. The name may stand between double brackets."""
    if not typed:
        return None
    reference = Reference.read(typed.removeprefix("[[").removesuffix("]]"))
    if not (found := meanings(gm, [reference.key]).get(reference.key)):
        raise Refusal(f"No page is called {quoted(reference.name)}.", field="page")
    if found.page.audience == Readership.PRIVATE:
        raise Refusal("That page is private. Share it with the GMs first.", field="page")
    return found.page
