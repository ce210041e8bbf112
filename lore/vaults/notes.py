"""One Markdown file: its front matter, its title and its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from unicodedata import normalize

import yaml

from lore.vaults import kanka
from lore.vaults.names import listed_names, name_properties, names_in, take_aliases, take_tags
from lore.vaults.properties import (
    GM_ONLY_TAG,
    Properties,
    as_line,
    guessed_properties,
    listed,
    parted,
    privacy_in,
    read_properties,
)
from lore.wiki import passages
from lore.wiki.content import Content
from lore.wiki.forms import MOST_NAMES
from lore.wiki.models import LONGEST_TEXT, LONGEST_TITLE, PageKind
from rules.refusal import Refusal
from rules.secrets.hidden import Taken, seal_hidden
from rules.secrets.hidden.spans import Hidden
from rules.secrets.marks import MARK, describe, scan, sealed
from rules.text.words import COLOUR_CODE, loose, plain, tidy

TOO_LONG = f"It is longer than the {LONGEST_TEXT:,} characters that a page holds. Split it."
ITS_PROPERTIES = "its properties"
OPENING_HEADING = re.compile(r"((?>(?:!\[[^\n]*+\n++)*))# ([^\n]+)\n*")

KIND_WORDS = {
    PageKind.PERSON: "person people character characters npc npcs pc pcs",
    PageKind.PLACE: "place places location locations",
    PageKind.FACTION: "faction factions organisation organisations organization organizations family families",
    PageKind.ITEM: "item items object objects",
    PageKind.QUEST: "quest quests",
    PageKind.JOURNAL: "journal journals session sessions recaps",
    PageKind.OTHER: "other",
}
KINDS = {word: kind for kind, words in KIND_WORDS.items() for word in words.split()}


@dataclass(frozen=True)
class VaultNote:
    path: str
    content: Content  # with its links as the file has them
    warnings: tuple[str, ...]
    taken: tuple[Taken, ...]  # as secret
    from_kanka: bool
    is_private: bool  # all of it
    as_written: str  # its text
    own_text: str  # without the passage that holds its other properties
    properties: Properties  # those others

    @property
    def is_private_in_kanka(self) -> bool:
        return self.from_kanka and self.is_private

    def keeping(self, properties: Properties) -> "VaultNote":
        """With these, and no others, in a secret passage at its end."""
        if not (self.properties or properties):
            return self
        taken = [each for each in self.taken if each.why != ITS_PROPERTIES]
        if names := ", ".join(name for name, value in properties.items() if as_line(value)):
            taken.append(Taken(ITS_PROPERTIES, 0, names[:LONGEST_TITLE]))
        text = _with_secret(self.own_text, "\n".join(listed(properties)))
        return replace(self, content=replace(self.content, text=text), taken=tuple(taken), properties=properties)


def read_note(path: str, data: bytes) -> VaultNote:
    return _NoteReader(path, _decoded(data)).note()


def write_note(content: Content, more: Properties) -> str:
    properties = {"title": content.title, "kind": str(content.kind), **name_properties(content), **more}
    stated = {name: value for name, value in properties.items() if value}
    if content.kind == PageKind.QUEST:
        stated["done"] = content.done
    return f"---\n{yaml.safe_dump(stated, allow_unicode=True, sort_keys=False, width=1000)}---\n{content.text}\n"


class _NoteReader:
    def __init__(self, path: str, whole: str) -> None:
        self.path, self.file, self.warnings, self.taken = path, PurePosixPath(path), list[str](), list[Taken]()
        self.front, text = parted(whole)
        self.text = _trimmed(text)
        if len(self.text) > LONGEST_TEXT:
            raise Refusal(TOO_LONG)
        self.lines_above = whole.rstrip().count("\n") - self.text.count("\n")
        properties = read_properties(self.front) if self.front else {}
        self.properties, self.is_yaml = properties or {}, properties is not None
        self.from_kanka = not self.front and kanka.is_entry(self.file.stem, self.text)

    def note(self) -> VaultNote:
        listed_tags, listed_aliases = names_in(self.text)
        tags = take_tags(self.properties, listed_tags + (kanka.tags_of(self.text) if self.from_kanka else []))
        aliases = take_aliases(self.properties, listed_aliases)
        title, text = self._title_and_text(privacy := self._privacy(tags.unstated))
        kind = _kind(self.properties, self.file)
        done = kind == PageKind.QUEST and as_line(self.properties.pop("done", "")).lower() in ("true", "yes")
        content = Content(
            title=title,
            text=_with_secret(text, self._unreadable_properties()),
            kind=kind,
            done=done,
            tags=self._within_limits(tags.open, "tags"),
            aliases=self._within_limits(aliases.open, "aliases"),
            secret_tags=self._within_limits(tags.secret + tags.unstated, "tags"),
            secret_aliases=self._within_limits(aliases.secret + aliases.unstated, "aliases"),
        )
        remarks = tuple(self.warnings), tuple(self.taken)
        note = VaultNote(self.path, content, *remarks, self.from_kanka, bool(privacy), self.text, text, {})
        return note.keeping(self.properties)

    def _privacy(self, tags: list[str]) -> str:
        """What keeps the whole note from players, if anything does."""
        if self.from_kanka and kanka.is_private(self.text):
            return "private in Kanka"
        stated = privacy_in(self.properties if self.is_yaml else guessed_properties(self.front))
        return stated or next((f"#{tag}" for tag in tags if GM_ONLY_TAG.fullmatch(tag)), "")

    def _title_and_text(self, privacy: str) -> tuple[str, str]:
        text, taken = seal_hidden(self.text, [kanka.unshown_parts] * self.from_kanka + [listed_names])
        self.taken += (replace(each, line=each.line + self.lines_above) for each in taken)
        if not (title := self._stated_title()):
            title, text = _titled(self.file.stem, text, by_its_heading=self.from_kanka)
        if len(title) > LONGEST_TITLE:
            self.warnings.append(f"Its title is cut to {LONGEST_TITLE} characters.")
        if privacy and passages.part(text).text.strip():
            text, self.taken = seal_hidden(text, [_everything]).text, [Taken("all of it", 0, privacy)]
        if fault := scan(text).fault:
            self.warnings.append(f"{describe(text, fault)} Until then, all that follows it is secret.")
        return title[:LONGEST_TITLE].strip(), text

    def _stated_title(self) -> str:
        """The `title` property, unless it holds a secret. Then it stays among the other, hidden, properties."""
        stated = as_line(self.properties.get("title", ""))
        if MARK in stated or ("<" in stated and seal_hidden(stated).taken):
            return ""
        self.properties.pop("title", "")
        return stated

    def _unreadable_properties(self) -> str:
        if self.is_yaml:
            return ""
        self.warnings.append(
            "Its front matter cannot be read as YAML, so it is kept as a secret passage and gives no tags."
        )
        return f"```\n{self.front}```"

    def _within_limits(self, names: list[str], noun: str) -> tuple[str, ...]:
        distinct = list(dict.fromkeys(filter(None, names)))
        if len(distinct) > MOST_NAMES or any(len(name) > LONGEST_TITLE for name in distinct):
            self.warnings.append(f"A page keeps only {MOST_NAMES} {noun}, of up to {LONGEST_TITLE} characters each.")
        return tuple(name[:LONGEST_TITLE] for name in distinct[:MOST_NAMES])


def _everything(text: str) -> Iterator[Hidden]:
    yield Hidden(0, len(text), "all of it")


def _decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise Refusal("It holds a NUL character, so it is damaged or not UTF-8 text. Save it as UTF-8.")
    lines = re.sub(r"\r\n?", "\n", COLOUR_CODE.sub("", text))
    return normalize("NFC", re.sub(r"(?<=\S) \n", "\n", lines))  # Two spaces at a line's end are Markdown, and stay.


def _trimmed(text: str) -> str:
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()


def _titled(stem: str, text: str, *, by_its_heading: bool) -> tuple[str, str]:
    """The page shows its own title, so a heading that only repeats it is dropped."""
    found = OPENING_HEADING.match(text)
    heading = tidy(found[2]) if found and MARK not in found[0] else ""
    if found and heading and (by_its_heading or kanka.NUMBERED_SLUG.fullmatch(stem) or plain(heading) == plain(stem)):
        return heading, _trimmed(found[1] + text[found.end() :])
    return tidy(stem) or "Untitled", text


def _kind(properties: Properties, file: PurePosixPath) -> str:
    for name in ("kind", "type"):
        if kind := KINDS.get(loose(as_line(properties.get(name, "")))):
            del properties[name]
            return kind
    folders = (loose(folder).lstrip("0123456789") for folder in reversed(file.parent.parts))
    return next((KINDS[folder] for folder in folders if folder in KINDS), PageKind.OTHER)


def _with_secret(text: str, secret: str) -> str:
    """Adds `secret` to the text as a secret passage, so that it stays hidden when the page is shared."""
    if not secret:
        return text
    passage = sealed(secret, padding="\n")
    at_the_end = f"{passages.closed(text)}\n\n{passage}".lstrip("\n")
    # An unclosed code fence would swallow the marks, so the passage then goes first.
    hides_it = passages.part(at_the_end).text.strip() == passages.part(text).text.strip()
    return at_the_end if hides_it else f"{passage}\n\n{text}"
