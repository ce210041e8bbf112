"""A recap's draft, in Markdown: the story in the order that it happened, and then the tallies."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils.text import get_text_list

from campaigns.core.sessions import GameSession
from campaigns.log.events import Highlight, RecapPart
from campaigns.sessions.queries import attendance
from lore.recaps.linking import Linker, literal
from lore.recaps.material import RecapLine, material_of
from lore.recaps.models import Recap
from lore.wiki.passages import closed
from rules.secrets.code import code_in
from rules.secrets.marks import scan, sealed

STORY = "What happened"
TALLIES = {RecapPart.ROLLS: "Notable rolls", RecapPart.WOUNDS: "Wounds", RecapPart.AWARDS: "Awards"}
WHO_CAME = "**At the table:**"
MOST_ROLLS = 8
A_GLIMPSE = timedelta(minutes=1)
SCENE = re.compile(r"^### ", re.MULTILINE)
SECRET_SCENE = re.compile(r"^### Scene \d+ %%((?:[^%\n]|%(?!%))+)%%\r?$", re.MULTILINE)


def draft_of(session: GameSession, saved: Recap | None = None) -> str:
    """A saved draft gains whatever has happened since. A published recap is left as its GM wrote it."""
    if saved:
        return saved.text if saved.published_at else extended(session, saved.text, material_of(session, saved.saved_at))
    text = extended(session, "", material_of(session))
    names = [literal(seat.name) for seat in attendance(session)]
    return f"{WHO_CAME} {get_text_list([*names], 'and')}.\n\n{text}".strip() if names else text


def news_for(session: GameSession, saved: Recap | None, since: datetime) -> list[RecapLine]:
    """What to add to a text that was opened at `since`. A published recap gains only awards."""
    news = material_of(session, since)
    return [told for told in news if told.highlight.part is RecapPart.AWARDS] if saved and saved.published_at else news


def with_scenes_named(text: str) -> str:
    return SECRET_SCENE.sub(lambda found: f"### {found[1].strip()}", text)


def extended(session: GameSession, text: str, material: Sequence[RecapLine]) -> str:
    if not material:
        return text
    story = _tightened([told for told in material if told.highlight.part not in TALLIES])
    if items := list(_story(story, Linker(session.campaign, story), text)):
        text = _under(STORY, "\n".join(items).replace("\n\n\n", "\n\n").strip(), closed(text))
    for part, heading in TALLIES.items():
        items = [
            f"- {literal(it).strip()}" for it in lines_for(it.highlight for it in material if it.highlight.part is part)
        ]
        if items:
            text = _under(heading, "\n".join(items[-MOST_ROLLS:] if part is RecapPart.ROLLS else items), closed(text))
    return text


def _tightened(story: Sequence[RecapLine]) -> list[RecapLine]:
    """Leaves out a scene that was shown by mistake, and makes one line of people who were met one after another."""
    kept, place = list[RecapLine](), 0
    for told in story:
        last = kept[place] if kept else None
        if last and last.scene and told.scene and told.at - last.at < A_GLIMPSE:
            kept[place] = told
        elif last and told.highlight.lead and told.highlight.lead == last.highlight.lead:
            both = Highlight.listing(told.highlight.lead, [*last.highlight.names, *told.highlight.names])
            kept[place] = replace(last, highlight=both, appearances=[*last.appearances, *told.appearances])
        else:
            # A secret note parts nothing, or the players could tell where it was.
            place = place if told.parted and not told.parted.text.strip() else len(kept)
            kept.append(told)
    return kept


def _story(material: Sequence[RecapLine], linker: Linker, so_far: str) -> Iterator[str]:
    scenes, present, last = len(SCENE.findall(so_far)), set(so_far.splitlines()), ""
    for told in material:
        if told.scene:
            scenes += 1
            item = f"\n### Scene {scenes} {sealed(_worded(told, linker), padding='')}\n"
        else:
            item = f"- {_worded(told, linker)}"
        # A star may be taken off and put back.
        if item != last and not (item in present and (told.event is None or told.event.starred)):
            yield item
            last = item


def _worded(told: RecapLine, linker: Linker) -> str:
    if not told.parted:
        return linker.linked(" ".join(told.highlight.line.split()), told)
    pieces = ((linker.linked(words, told), secret) for words, secret in told.parted.pieces())
    return "".join(sealed(words.strip(), padding="") if secret else words for words, secret in pieces).strip()


def lines_for(highlights: Iterable[Highlight]) -> list[str]:
    """Those about one character share a line, and repeats are counted."""
    groups: dict[tuple[str, str], Counter[str]] = {}
    for each in highlights:
        groups.setdefault((each.about, "" if each.about else each.line), Counter())[each.line] += 1
    return [f"{about}: {_counted(texts)}" if about else _counted(texts) for (about, _), texts in groups.items()]


def _counted(texts: Counter[str]) -> str:
    return "; ".join(text if count == 1 else f"{text} (×{count})" for text, count in texts.items())


def _under(heading: str, items: str, text: str) -> str:
    """Adds items to the heading's list, or else in a new section, but never inside a secret passage or code."""
    enclosed = [*scan(text).secret, *code_in(text)]
    for found in re.finditer(rf"^## {heading}(?:\n+(?:- |### ).*)+", text, re.MULTILINE):
        if not any(start < found.end() < end for start, end in enclosed):
            in_one_list = items.startswith("- ") and found[0].rpartition("\n")[2].startswith("- ")
            gap = "\n" if in_one_list else "\n\n"
            return f"{text[: found.end()].rstrip()}{gap}{items.rstrip()}{text[found.end() :]}".rstrip()
    return f"{text.rstrip()}\n\n## {heading}\n\n{items}".strip()
