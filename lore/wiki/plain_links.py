"""Links in texts that are not Markdown: chat, notes and markers."""

from collections.abc import Iterator
from itertools import count

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from pydantic import BaseModel

from foundation.web.addresses import address_of
from lore.wiki.linkables import split_prefix
from lore.wiki.markdown import label_of
from lore.wiki.masking import links_in
from lore.wiki.references import Reference, anchor_for
from lore.wiki.targets import Targets


class Link(BaseModel, frozen=True):
    words: str  # all that a reader who cannot follow it may be given
    written: str  # what stood between the brackets


def pieces_of(text: str) -> Iterator[str | Link]:
    reached = 0
    for found in links_in(text) if "[[" in text else ():
        if found.start() > reached:
            yield text[reached : found.start()]
        if words := label_of(found[1]):
            yield Link(words=words, written=found[1])
        reached = found.end()
    if reached < len(text):
        yield text[reached:]


def links_of(text: str) -> list[Link]:
    return [piece for piece in pieces_of(text) if isinstance(piece, Link)]


def words_of(text: str) -> str:
    return "".join(piece if isinstance(piece, str) else piece.words for piece in pieces_of(text))


def address_for(targets: Targets, written: str) -> str:
    """Empty if the link leads nowhere for this reader, whatever the reason."""
    linkable, reference = split_prefix(Reference.read(written))
    if linkable:
        target = targets.directory(linkable).find(reference.key)
        return target.page or target.address if target else ""
    if not (page := targets.page(reference, None)[0] if reference.key else None):
        return ""
    address = address_of("wiki_page", targets.member.campaign.slug, page.uid)
    if place := targets.place(page, reference.heading) if reference.heading else None:
        return f"{address}#{place.anchor}"
    # It may be the heading of a secret passage.
    secret = reference.heading and targets.member.is_gm
    return f"{address}#{anchor_for(reference.heading.rpartition('#')[2])}" if secret else address


def linked(targets: Targets, text: str) -> SafeString:
    """The text as markup, for one reader."""

    def markup(piece: str | Link) -> str:
        if isinstance(piece, str):
            return piece
        address = address_for(targets, piece.written)
        return format_html('<a href="{}">{}</a>', address, piece.words) if address else piece.words

    return format_html_join("", "{}", ([markup(piece)] for piece in pieces_of(text)))


def held_in(holder: str, text: str) -> SafeString:
    """The text as markup for any reader, whose browser asks a `LinkHolder` where its links lead. It takes no query."""
    places = count()

    def markup(piece: str | Link) -> str:
        if isinstance(piece, str):
            return piece
        return format_html('<a data-link-in="{}" data-nth="{}">{}</a>', holder, next(places), piece.words)

    return format_html_join("", "{}", ([markup(piece)] for piece in pieces_of(text)))
