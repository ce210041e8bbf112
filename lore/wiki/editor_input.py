"""From what a member typed in the editor to what a page stores."""

from campaigns.core.members import Member
from lore.wiki.markdown import draw
from lore.wiki.masking import Mask, links_in
from lore.wiki.models import LONGEST_TEXT, Page
from lore.wiki.passages import Parted, part
from lore.wiki.targets import Targets
from rules.refusal import Refusal
from rules.secrets.marks import MARK, require_paired, scan


def require_sound(member: Member, text: str, begun_from: str = "") -> None:
    """Refuses a text that is too long or has bad marks, but not for marks that were there before the edit."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A page holds {LONGEST_TEXT:,} characters. Move a part to a page of its own.", field="text")
    if member.is_gm and text != begun_from:
        require_paired(text)
    elif text.count(MARK) > begun_from.count(MARK) and scan(text).secret:
        raise Refusal("Two percent signs mark a secret passage, which only a GM can write. Remove one.", field="text")


def draw_ahead(member: Member, text: str) -> None:
    """Parses and caches the text before the lock is taken, since saving needs its links and parsing is slow."""
    if len(text) <= LONGEST_TEXT:
        draw(part(text).text if member.is_gm else text)


def take(page: Page, member: Member, text: str) -> Parted:
    """The text to store, with whatever was hidden from the member put back. Notes the links that a player typed."""
    stored = page.parted
    if member.is_gm:
        return stored if text == stored.whole else part(text)
    mask = Mask(Targets(member, [stored.text, text], page if page.pk else None), page)
    if text == (shown := mask.over(stored.text)):
        return stored
    links = {found[1] for found in links_in(text)}
    typed = links - {found[1] for found in links_in(shown)}
    page.typed_links = [*page.typed_links, *([link, member.uid] for link in sorted(typed))]
    text = mask.lifted(stored.text, text)
    links |= {found[1] for found in links_in(text)}
    page.typed_links = [[link, typist] for link, typist in page.typed_links if link in links]
    return stored.rewritten(text)
