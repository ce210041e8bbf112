"""A recap's draft, in Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.utils.text import get_text_list

from campaigns.core.sessions import GameSession
from campaigns.log.events import Highlight, RecapPart
from campaigns.sessions.queries import attendance
from lore.recaps.material import RecapLine, material_of
from lore.recaps.models import Recap
from lore.wiki.passages import Parted, closed
from rules.secrets.code import code_in
from rules.secrets.marks import scan, sealed

HEADINGS = {
    RecapPart.STORY: "What happened",
    RecapPart.FIGHTS: "Fights",
    RecapPart.ROLLS: "Notable rolls",
    RecapPart.WOUNDS: "Wounds",
    RecapPart.PARTY: "Comings and goings",
    RecapPart.REVEALED: "Revealed",
    RecapPart.AWARDS: "Awards",
}
WHO_CAME = "**At the table:**"
MOST_ROLLS = 8
MARKUP = re.compile(
    r"[\\`*_\[\]<>~|^]|(?<=%)%|=(?==)|(?<==)=|&(?=#?\w+;)|:(?=//)|(?<=www)\.|^[-+#:]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )"
)


def draft_of(session: GameSession, saved: Recap | None = None) -> str:
    """A saved draft gains whatever has happened since. A published recap is left as its GM wrote it."""
    if saved:
        return saved.text if saved.published_at else extended(saved.text, material_of(session, saved.saved_at))
    text = extended("", material_of(session))
    names = [_literal(seat.name) for seat in attendance(session)]
    return f"{WHO_CAME} {get_text_list([*names], 'and')}.\n\n{text}".strip() if names else text


def news_for(session: GameSession, saved: Recap | None, since: datetime) -> list[RecapLine]:
    """What to add to a text that was opened at `since`. A published recap gains only awards."""
    news = material_of(session, since)
    return [told for told in news if told.highlight.part is RecapPart.AWARDS] if saved and saved.published_at else news


def extended(text: str, material: Sequence[RecapLine]) -> str:
    secretive = {told.highlight.text: told.parted for told in material if told.parted}
    # Drop repeats of a secret line: with a count such as "(×2)" it would no longer be known as secret.
    material = list({told.highlight if told.parted else at: told for at, told in enumerate(material)}.values())
    for part, heading in HEADINGS.items():
        lines = lines_for(told.highlight for told in material if told.highlight.part is part)
        items = [f"- {_with_passages(secretive[line]) if line in secretive else _literal(line)}" for line in lines]
        if part is RecapPart.ROLLS:
            items = items[-MOST_ROLLS:]
        elif part is RecapPart.STORY:  # A star may be taken off and put back.
            present = set(text.splitlines())
            items = [item for item in items if item not in present]
        if items:
            text = _under(heading, "\n".join(items), closed(text))
    return text


def lines_for(highlights: Iterable[Highlight]) -> list[str]:
    """Those about one character share a line, and repeats are counted."""
    groups: dict[tuple[str, str], Counter[str]] = {}
    for each in highlights:
        groups.setdefault((each.about, "" if each.about else each.text), Counter())[each.text] += 1
    return [f"{about}: {_counted(texts)}" if about else _counted(texts) for (about, _), texts in groups.items()]


def _counted(texts: Counter[str]) -> str:
    return "; ".join(text if count == 1 else f"{text} (×{count})" for text, count in texts.items())


def _under(heading: str, items: str, text: str) -> str:
    """Adds items to the heading's list, or else in a new section, but never inside a secret passage or code."""
    enclosed = [*scan(text).secret, *code_in(text)]
    for found in re.finditer(rf"^## {heading}\n+(- .*(\n|$))+", text, re.MULTILINE):
        if not any(start < found.end() < end for start, end in enclosed):
            return f"{text[: found.end()].rstrip()}\n{items}\n{text[found.end() :]}".rstrip()
    return f"{text.rstrip()}\n\n## {heading}\n\n{items}".lstrip()


def _with_passages(parted: Parted) -> str:
    pieces = ((MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", words)), secret) for words, secret in parted.pieces())
    return "".join(sealed(words.strip(), padding="") if secret else words for words, secret in pieces).strip()


def _literal(text: str) -> str:
    """What people typed at the table is not Markdown, and must not become a link or open a secret passage."""
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
