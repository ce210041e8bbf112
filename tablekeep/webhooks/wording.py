"""What is posted, in Discord's Markdown. Whatever people typed is escaped, so that it shows as they typed it."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from django.conf import settings
from django.urls import reverse
from markdown_it.token import Token

from campaigns.core.campaigns import Campaign
from campaigns.schedule.models import Evening
from lore.recaps.models import Recap
from lore.wiki import markdown

LONGEST_MESSAGE = 2000
LONGEST_LINE = 950  # Escaping can double it.
MESSAGES_TO_A_RECAP = 5
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|^[-+]|(?<=\d)\.(?= )")


def length(text: str) -> int:
    """In UTF-16, where an emoji is two, so that a message fits however it is counted."""
    return len(text.encode("utf-16-le")) // 2


def escaped(text: str) -> str:
    # Discord is told to ping nobody, and the invisible space stops other hosts from doing so.
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\u200b")


def packed(lines: Iterable[str]) -> Iterator[list[str]]:
    """As many lines to a message as fit."""
    message: list[str] = []
    for line in lines:
        if message and length("\n".join([*message, line])) > LONGEST_MESSAGE:
            yield message
            message = []
        message.append(line)
    if message:
        yield message


def of_roll(words: str) -> str:
    return f"🎲 {escaped(words[:LONGEST_LINE])}{'…' if len(words) > LONGEST_LINE else ''}"


def of_test(campaign: Campaign) -> str:
    return f"👋 **{escaped(campaign.name)}** will post here. This is a test from Tablekeep."


def of_reminder(evening: Evening) -> str:
    moment = int(evening.starts_at.timestamp())  # Discord shows it in each reader's own zone.
    lines = [f"📅 **{escaped(evening.heading)}**", f"<t:{moment}:F>, <t:{moment}:R>", escaped(evening.place)]
    return "\n".join(filter(None, [*lines, _link(reverse("sessions", args=[evening.campaign.slug]))]))


def of_recap(recap: Recap) -> list[str]:
    heading = f"📜 **{escaped(recap.campaign.name)}: {escaped(recap.session.heading)}**"
    lines = _lines(markdown.parse(recap.public_text))
    messages = ["\n".join(message) for message in packed([heading, *lines])]
    more = "The rest is in Tablekeep." if len(messages) > MESSAGES_TO_A_RECAP else ""
    ending = f"{more} {_link(recap.get_absolute_url())}".strip()
    return [*messages[:MESSAGES_TO_A_RECAP], *filter(None, [ending])]


def _link(path: str) -> str:
    return f"<{settings.PUBLIC_URL}{path}>" if settings.PUBLIC_URL else ""


def _lines(tokens: list[Token]) -> Iterator[str]:
    """Headings, paragraphs and bullets keep their shape. The rest is plain text."""
    bullet = ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "list_item_open":
            bullet = f"{token.info}\\. " if token.info else "• "
        elif token.level == 0 and token.nesting == 1 and before and before.type != "heading_close":
            yield ""
        mark = "**" if before and before.type == "heading_open" else ""
        for line in markdown.words_of(token).splitlines():
            for piece in textwrap.wrap(line, LONGEST_LINE):
                yield f"{bullet}{mark}{escaped(piece)}{mark}"
                bullet = ""
