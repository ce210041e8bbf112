"""A note's tags and other names. Any of them may give a secret away, so they come in as the GM's.

Obsidian has one list of each. An export adds which of them are open, and how the wiki spells each tag.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lore.vaults.properties import Properties, take_names
from lore.wiki.content import Content
from rules.secrets.hidden.blocks import GM_TAG
from rules.secrets.hidden.spans import Hidden, examples_in, plainly_spaced
from rules.text.words import tidy

HASH_TAG = r"\#(?![0-9]++(?![\w/-]))[\w/-]++"
NAMES_IN_TEXT = re.compile(
    rf"""^(?:(?:-[ ])?[*_]{{0,2}}tags?[*_]{{0,2}}::?[*_]{{0,2}}[ ]*+)?
        (?P<hashed>{HASH_TAG}(?>(?:[ ,]++{HASH_TAG})*))[ ]*+$
    |^(?:-[ ])?tags?::(?P<tags>.++)|^(?:-[ ])?alias(?:es)?::(?P<aliases>.++)
    |^\#{{2,6}}[ ]++alias(?:es)?:?[ ]*+\n(?P<listed>(?>(?:\s*+[-*+][ ].++)+)|\s*+(?>(?:[^\#\n-].*+\n?)+))""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
# Tags at the end of a line, which label it and are not part of its sentence. Hex colours are not tags.
LAST_TAGS = re.compile(
    r"(?<=[^\s#])(?P<hashed>(?>(?:[ ]\#(?![0-9a-f]{6}\b)[^\W\d_][\w/-]*+)+))(?P<end>[ ]*+$)?", re.MULTILINE
)


@dataclass(frozen=True)
class Names:
    open: list[str]
    secret: list[str]  # as an export of the wiki says
    unstated: list[str]


def take_tags(properties: Properties, more: list[str]) -> Names:
    tags = [tag.lstrip("#") for each in take_names(properties, "tags", "tag") for tag in each.split(" #")]
    return _sorted_out([*tags, *more], properties, "tags", obsidian_tag)


def take_aliases(properties: Properties, more: list[str]) -> Names:
    return _sorted_out([*take_names(properties, "aliases", "alias"), *more], properties, "aliases", str)


def _sorted_out(names: list[str], properties: Properties, noun: str, exported: Callable[[str], str]) -> Names:
    """Splits names into open, secret and unstated. One removed in Obsidian since the export is not reopened."""
    secret, present = take_names(properties, f"secret_{noun}"), set(names)
    shown = [it for it in take_names(properties, f"open_{noun}") if exported(it) in present and it not in secret]
    stated = set(map(exported, [*shown, *secret]))
    return Names(shown, secret, [name for name in names if name not in stated])


def name_properties(content: Content) -> dict[str, list[str]]:
    return {
        "aliases": [*content.aliases, *content.secret_aliases],
        "tags": list(dict.fromkeys(map(obsidian_tag, [*content.tags, *content.secret_tags]))),
        "open_aliases": list(content.aliases),
        "open_tags": list(content.tags),
        "secret_aliases": list(content.secret_aliases),
        "secret_tags": list(content.secret_tags),
    }


def obsidian_tag(tag: str) -> str:
    """Letters, digits, `_`, `-` and `/`, and not only digits."""
    kept = (it if it in "_-/" or unicodedata.category(it)[0] in "LMN" else " " for it in re.sub("['’]", "", tag))
    written = "/".join(filter(None, ("-".join(part.split()) for part in "".join(kept).split("/"))))
    return f"_{written}" if not written or written.isnumeric() else written


def names_in(text: str) -> tuple[list[str], list[str]]:
    """The tags and the aliases that a text lists apart from its sentences."""
    tags, aliases = list[str](), list[str]()
    for found in _listings(plainly_spaced(text)):
        parts = defaultdict(str, found.groupdict(""))
        tags += re.findall(r"[\w/-]+", parts["hashed"])
        tags += (tidy(tag).strip("#[]") for tag in parts["tags"].split(","))
        aliases += (tidy(alias).strip("[]") for alias in parts["aliases"].split(","))
        for line in map(tidy, parts["listed"].split("\n")):
            aliases += [line[2:]] if re.match(r"[-*+] ", line) else map(tidy, line.split(","))
    return list(filter(None, tags)), list(filter(None, aliases))


def listed_names(text: str) -> Iterator[Hidden]:
    for found in _listings(text):
        yield Hidden(*found.span(), "other names" if found.lastgroup in ("aliases", "listed") else "tags")


def _listings(text: str) -> list[re.Match[str]]:
    # Skips a tag that marks its paragraph as the GM's, which is handled with the other hidden text.
    last = (it for it in LAST_TAGS.finditer(text) if it["end"] is not None and not GM_TAG.search(it[0]))
    if not (listings := [*NAMES_IN_TEXT.finditer(text), *last]):
        return []
    is_example = examples_in(text)
    return [found for found in listings if not is_example(found.start())]
