from itertools import pairwise

from django.utils.text import Truncator

from lore.recaps.drafting import WHO_CAME
from lore.recaps.models import Recap
from lore.wiki import markdown

OPENING_WORDS = 70


def opening_of(recap: Recap) -> str:
    """The first section that tells anything, in plain text."""
    tokens, lines = markdown.parse(recap.public_text), list[str]()
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            if lines and before.tag in ("h1", "h2"):
                break
        elif token.type == "inline" and not token.content.startswith(WHO_CAME):
            lines.append(markdown.words_of(token))
    return Truncator(" ".join(lines)).words(OPENING_WORDS)
