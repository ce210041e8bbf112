"""The Markdown that Obsidian draws, and what a campaign adds: links by name, dice and the places of secret passages.

Nothing here knows who reads. `lore.wiki.rendering` fills a drawing's gaps for one member.
"""

from lore.wiki.markdown.brackets import BRACKETED, EMBEDDING, SLOT, is_roll, label_of, with_labels
from lore.wiki.markdown.drawing import PICTURE, Drawing, Gap, draw
from lore.wiki.markdown.html import escape_inert_html, without_tags
from lore.wiki.markdown.parsing import parse, words_of

__all__ = [
    "BRACKETED",
    "EMBEDDING",
    "PICTURE",
    "SLOT",
    "Drawing",
    "Gap",
    "draw",
    "escape_inert_html",
    "is_roll",
    "label_of",
    "parse",
    "with_labels",
    "without_tags",
    "words_of",
]
