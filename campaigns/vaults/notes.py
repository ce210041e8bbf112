"""One Markdown file: its front matter, its title and its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import yaml

from campaigns.wiki import passages
from campaigns.wiki.content import Content
from campaigns.wiki.forms import MOST_NAMES
from campaigns.wiki.models import LONGEST_TITLE, Kind
from rules.refusal import Refusal
from rules.secrets.marks import MARK, describe, scan, sealed
from rules.words import loose, plain, tidy

LONGEST_FRONT_MATTER = 20_000
MOST_BRACKETS = 400
DEEPEST = 20

FRONT_MATTER = re.compile(r"\s*---[^\S\n]*\n(?!\n*---)(.*?\n)(?:---|\.\.\.)[^\S\n]*(?:\n|\Z)", re.DOTALL)
EMPTY_FRONT_MATTER = re.compile(r"\A\s*---\s*\n---[^\S\n]*(?:\n|\Z)")
PROPERTY = re.compile(r"\s*(?:#.*\n\s*)*[\w\"'][^:\n]{0,60}:")
OPENING_HEADING = re.compile(r"((?:!\[[^\n]*\n+)*)# ([^\n]+)\n*")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Kanka names a file `dock-nine_4021`, and lists its tags as links.
NUMBERED_SLUG = re.compile(r"[a-z0-9-]*_\d+")
LINKED_TAG = re.compile(r"\[([^\[\]\n]{1,120})\]\(tags/[a-z0-9-]*_\d+\)")

KIND_WORDS = {
    Kind.PERSON: "person people character characters npc npcs pc pcs",
    Kind.PLACE: "place places location locations",
    Kind.FACTION: "faction factions organisation organisations organization organizations family families",
    Kind.ITEM: "item items object objects",
    Kind.QUEST: "quest quests",
    Kind.JOURNAL: "journal journals session sessions recaps",
    Kind.OTHER: "other",
}
KINDS = {word: kind for kind, words in KIND_WORDS.items() for word in words.split()}


@dataclass(frozen=True)
class Note:
    path: str
    content: Content  # with its links as the file has them
    warnings: tuple[str, ...]


def read_note(path: str, data: bytes) -> Note:
    file, warnings = PurePosixPath(path), list[str]()
    properties, text = _parted(_decoded(data), warnings)
    tags = [*_names(properties, "tags", "tag"), *LINKED_TAG.findall(passages.part(text).text)]
    aliases = _names(properties, "aliases", "alias")
    if not (title := _take_line(properties, "title")):
        title, text = _titled(file.stem, text)
    if len(title) > LONGEST_TITLE:
        warnings.append(f"Its title is cut to {LONGEST_TITLE} characters.")
    kind = _kind(properties, file)
    done = kind == Kind.QUEST and _take_line(properties, "done").lower() in ("true", "yes")
    if fault := scan(text).fault:
        warnings.append(f"{describe(text, fault)} Until then, all that follows it is secret.")
    content = Content(
        title=title[:LONGEST_TITLE].strip(),
        text=_with_secret(text, "\n".join(_listed(properties))),
        kind=kind,
        tags=_within_limits([tag.lstrip("#") for each in tags for tag in each.split(" #")], "tags", warnings),
        aliases=_within_limits(aliases, "aliases", warnings),
        done=done,
    )
    return Note(path, content, tuple(warnings))


def write_note(content: Content, **more: object) -> str:
    properties = {"title": content.title, "kind": str(content.kind), "aliases": list(content.aliases)}
    stated = {name: value for name, value in (properties | {"tags": list(content.tags)} | more).items() if value}
    if content.kind == Kind.QUEST:
        stated["done"] = content.done
    return f"---\n{yaml.safe_dump(stated, allow_unicode=True, sort_keys=False, width=1000)}---\n{content.text}\n"


def _decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise Refusal("It holds a NUL character, so it is damaged or not UTF-8 text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def _parted(text: str, warnings: list[str]) -> tuple[dict[str, Any], str]:
    found = FRONT_MATTER.match(text)
    if not found or not PROPERTY.match(found[1]):  # A note may also open with a rule.
        return {}, _trimmed(EMPTY_FRONT_MATTER.sub("", text))
    body = _trimmed(text[found.end() :])
    if (properties := _properties(found[1].replace("\N{NO-BREAK SPACE}", " "))) is None:
        warnings.append("Its front matter cannot be read as YAML, so it is kept as a secret passage and gives no tags.")
        return {}, _with_secret(body, f"```\n{found[1]}```")
    return properties, body


def _properties(written: str) -> dict[str, Any] | None:
    """The base loader makes only text, lists and mappings, so the tag `007` and the alias `No` stay as typed."""
    try:
        loaded = yaml.load(written, yaml.BaseLoader) if _is_modest(written) else None
    except (yaml.YAMLError, ValueError, OverflowError):  # The last two are for an escape that is no character.
        return None
    return {_line(name).lower(): value for name, value in loaded.items()} if isinstance(loaded, dict) else None


def _is_modest(written: str) -> bool:
    """A few of YAML's references can stand for billions of values, and deep brackets take seconds to read."""
    if len(written) > LONGEST_FRONT_MATTER or written.count("[") + written.count("{") > MOST_BRACKETS:
        return False
    depth = 0
    for event in yaml.parse(written):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST or isinstance(event, yaml.AliasEvent):
            return False
    return True


def _trimmed(text: str) -> str:
    return re.sub(r"\A\s*\n", "", text.rstrip())


def _line(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_line(name)}: {_line(each)}" for name, each in value.items())
    if isinstance(value, list):
        # To YAML, an unquoted [[link]] is a list in a list.
        linked = len(value) == 1 and isinstance(value[0], list)
        return f"[[{_line(value[0])}]]" if linked else ", ".join(filter(None, map(_line, value)))
    return tidy(UNSTORABLE.sub("", str(value)))


def _take_line(properties: dict[str, Any], name: str) -> str:
    return _line(properties.pop(name, ""))


def _names(properties: dict[str, Any], *keys: str) -> list[str]:
    names: list[str] = []
    for key in keys:
        value = properties.pop(key, [])
        names += map(_line, value if isinstance(value, list) else re.split("[,;]", _line(value)))
    return [name for name in names if name not in ("", "null", "~")]


def _within_limits(names: list[str], noun: str, warnings: list[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(filter(None, names)))
    if len(distinct) > MOST_NAMES or any(len(name) > LONGEST_TITLE for name in distinct):
        warnings.append(f"A page keeps only {MOST_NAMES} {noun}, of up to {LONGEST_TITLE} characters each.")
    return tuple(name[:LONGEST_TITLE] for name in distinct[:MOST_NAMES])


def _titled(stem: str, text: str) -> tuple[str, str]:
    """The page shows its own title, so a heading that only repeats it is dropped."""
    found = OPENING_HEADING.match(text)
    heading = tidy(found[2]) if found and MARK not in found[0] else ""
    if found and heading and (NUMBERED_SLUG.fullmatch(stem) or plain(heading) == plain(stem)):
        return heading, _trimmed(found[1] + text[found.end() :])
    return tidy(stem) or "Untitled", text


def _kind(properties: dict[str, Any], file: PurePosixPath) -> str:
    for name in ("kind", "type"):
        if kind := KINDS.get(loose(_line(properties.get(name, "")))):
            del properties[name]
            return kind
    folders = (loose(folder).lstrip("0123456789") for folder in reversed(file.parent.parts))
    return next((KINDS[folder] for folder in folders if folder in KINDS), Kind.OTHER)


def _listed(properties: dict[str, Any]) -> Iterator[str]:
    return (f"- **{name}:** {line}" for name, value in properties.items() if (line := _line(value)))


def _with_secret(text: str, secret: str) -> str:
    """What a note's readers were never shown stays hidden when its page is shared."""
    if not secret:
        return text
    passage = sealed(secret, padding="\n")
    at_the_end = f"{passages.closed(text)}\n\n{passage}".lstrip("\n")
    # A fence that the note leaves open would take in the marks.
    hides_it = passages.part(at_the_end).text.strip() == passages.part(text).text.strip()
    return at_the_end if hides_it else f"{passage}\n\n{text}"
