"""A note's front matter, which Obsidian calls its properties."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from rules.secrets.hidden.names import GM, is_gm_name
from rules.text.words import loose, tidy

LONGEST_FRONT_MATTER = 80_000  # with room for all of a page's relations and pins
MOST_BRACKETS = 400
DEEPEST = 20

FRONT_MATTER = re.compile(r"\s*+---[^\S\n]*+\n(?!\n*+---)(.*?\n)(?:---|\.\.\.)[^\S\n]*+(?:\n|\Z)", re.DOTALL)
EMPTY_FRONT_MATTER = re.compile(r"\s*+---\s*\n---[^\S\n]*+(?:\n|\Z)")
PROPERTY = re.compile(r"\s*+(?>(?:#.*\n\s*+)*)[\w\"'][^:\n]{0,60}:")
WHOLE_LINK = re.compile(r"\[\[[^\[\]{}\n]{1,400}+\]\]")
UNQUOTED_LINKS = re.compile(r"^([ ]*+(?:-[ ]++|\w[^:\n]{0,60}+::?[ ]++))(!?\[\[.*+)", re.MULTILINE)
UNQUOTED_EMBED = re.compile(r"[:-] ++!\[\[")  # YAML takes it for a tag, and drops it.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

SAYS_WHO_READS = {"visibility", "audience", "access", "privacy", "permission", "permissions", "visibleto"}
SAYS_IT_IS_SHOWN = re.compile(
    r"(?:is|dg)?(?:publish(?:ed)?|public|shared?|visible)|players?(?:visible|facing|safe)?|(?:visibleto|showto|show|for)players"
)
GM_ONLY_TAG = re.compile(rf"(?:.*/)?{GM}[-_/ ]?(?:only|eyes.*|notes?|secrets?)", re.IGNORECASE)
YES, NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")

Properties = dict[str, Any]


def parted(note: str) -> tuple[str, str]:
    """Its front matter, as it is written, and its text."""
    found = FRONT_MATTER.match(note)
    if found and PROPERTY.match(found[1]):  # `---` may also be a horizontal rule.
        return found[1], note[found.end() :]
    empty = EMPTY_FRONT_MATTER.match(note)
    return "", note[empty.end() if empty else 0 :]


def read_properties(written: str) -> Properties | None:
    """People leave the quotes off `[[One]], [[Two]]` and `![[face.png]]`, which YAML then refuses or misreads."""
    written = written.replace("\N{NO-BREAK SPACE}", " ")
    with_quotes = UNQUOTED_LINKS.sub(_quoting, written)
    spellings = [with_quotes, written] if UNQUOTED_EMBED.search(written) else [written, with_quotes]
    return next((loaded for each in dict.fromkeys(spellings) if (loaded := _loaded(each)) is not None), None)


def _quoting(line: re.Match[str]) -> str:
    links = re.sub(r"(?<=\]\])[ ]++#.*", "", line[2]).rstrip()  # without its comment
    return line[1] + json.dumps(links, ensure_ascii=False) if WHOLE_LINK.match(links.lstrip("!")) else line[0]


def _loaded(written: str) -> Properties | None:
    """The base loader makes only text, lists and mappings, so the tag `007` and the alias `No` stay as typed."""
    try:
        loaded = yaml.load(written, yaml.BaseLoader) if _is_modest(written) else None
    except (yaml.YAMLError, ValueError, OverflowError):  # The last two are for an escape that is no character.
        return None
    return {as_line(name).lower(): value for name, value in loaded.items()} if isinstance(loaded, dict) else None


def _is_modest(written: str) -> bool:
    """Rejects YAML aliases, which can expand to billions of values, and deep nesting, which is slow to parse."""
    unlinked = WHOLE_LINK.sub("", written)
    if len(written) > LONGEST_FRONT_MATTER or unlinked.count("[") + unlinked.count("{") > MOST_BRACKETS:
        return False
    depth = 0
    for event in yaml.parse(written):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST or isinstance(event, yaml.AliasEvent):
            return False
    return True


def guessed_properties(written: str) -> Properties:
    """What front matter that is not YAML seems to say, line by line. It is trusted only to hide more."""
    pairs = (line.partition(":") for line in written.splitlines())
    return {name.strip(" \t\"'").lower(): value.partition(" #")[0].strip(" \t\"'[]") for name, _, value in pairs}


def privacy_in(properties: Properties) -> str:
    """The property that keeps the whole note from players, if one does."""
    for name, value in properties.items():
        said = as_line(value).lower()
        if (
            (said in YES and is_gm_name(name) and not re.match(r"hide\W?(?!$|from)|has\W?", name))
            or (said in NO and SAYS_IT_IS_SHOWN.fullmatch(loose(name)))
            or (loose(name) in SAYS_WHO_READS and _is_for_few(said))
        ):
            return f"{name}: {said}"
    return ""


def _is_for_few(readers: str) -> bool:
    if re.search(r"(?<!no )\b(?:players?|party|all|everyone|public)\b", readers):
        return False
    return is_gm_name(readers) or readers in ("admin", "self", "none", "owner", "me")


def as_line(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{as_line(name)}: {as_line(each)}" for name, each in value.items())
    if isinstance(value, list):
        # To YAML, an unquoted [[link]] is a list in a list.
        linked = len(value) == 1 and isinstance(value[0], list)
        return f"[[{as_line(value[0])}]]" if linked else ", ".join(filter(None, map(as_line, value)))
    return tidy(UNSTORABLE.sub("", str(value)))


def take_names(properties: Properties, *keys: str) -> list[str]:
    names: list[str] = []
    for key in keys:
        value = properties.pop(key, [])
        names += map(as_line, value if isinstance(value, list) else re.split("[,;]", as_line(value)))
    return [name for name in names if name not in ("", "null", "~")]


def listed(properties: Properties) -> Iterator[str]:
    return (f"- **{name}:** {line}" for name, value in properties.items() if (line := as_line(value)))
