"""The values of a property that names pages or pictures, in the ways that people write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from lore.vaults.properties import as_line

LINK = re.compile(
    r"!?\[\[(?P<bracketed>[^\[\]\n]{1,400}+)\]\]"
    r"|!?\[(?P<words>[^\[\]\n]{0,400}+)\]\(<?(?P<address>(?>(?:[^()<>\n]|\([^()\n]{0,100}+\)){1,1000}))>?\)"
)
BETWEEN = re.compile(r"(?:[\s,;&]|and\b)*+")
NOTHING = ("", "null", "~", "none", "n/a", "-", "[[]]")


@dataclass(frozen=True)
class Value:
    written: str
    target: str  # a name or a path
    label: str = ""
    is_link: bool = False
    before: str = ""  # the words on either side of its link
    after: str = ""

    @property
    def is_bare(self) -> bool:
        return not (self.before or self.after)


def values_of(value: object) -> Iterator[Value]:
    """One for each item of a list, each link of a line of links, and each link under a key."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield from (_read(f"{as_line(name)}: {it.written}") for it in values_of(each))
    elif isinstance(value, list) and not _is_unquoted_link(value):
        for each in value:
            yield from values_of(each)
    elif (line := as_line(value)).lower() not in NOTHING:
        links = [found[0] for found in LINK.finditer(line)]
        yield from map(_read, links if links and BETWEEN.fullmatch(LINK.sub(" ", line)) else [line])


def _is_unquoted_link(value: list[object]) -> bool:
    return len(value) == 1 and isinstance(value[0], list) and not any(isinstance(each, list) for each in value[0])


def _read(line: str) -> Value:
    if not (found := LINK.search(line)):
        return Value(line, line)
    if found["bracketed"]:
        target, _, label = found["bracketed"].partition("|")
    else:
        target, label = unquote(found["address"]).replace("\0", ""), found["words"]
    target = target.removesuffix("\\").partition("#")[0].strip()
    return Value(line, target, label.strip(), True, line[: found.start()].strip(), line[found.end() :].strip())
