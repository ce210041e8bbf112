"""Facts that stand in a note's text: Dataview's inline fields, and the lists in an entry of Kanka's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lore.vaults import kanka
from lore.vaults.notes import VaultNote
from lore.wiki.passages import part
from rules.secrets.hidden.spans import examples_in

NAME = r"[*_]{0,2}(?P<%s>[^\W_][\w '’-]{0,60}?)[*_]{0,2}::[*_]{0,2}[ ]*+"
INLINE_FIELD = re.compile(
    rf"^[ >]*+(?:[-*+][ ])?{NAME % 'name'}(?P<value>.{{1,2000}}+)"
    rf"|[\[(]{NAME % 'inner_name'}(?P<inner>(?>(?:\[\[[^\[\]\n]{{1,400}}+\]\]|[^\[\]()\n]){{1,200}}))[\])]",
    re.MULTILINE,
)


class TextField(NamedTuple):
    name: str
    value: str
    hidden: bool  # by its author, or perhaps so


def fields_in(note: VaultNote) -> Iterator[TextField]:
    if note.from_kanka:
        yield from (TextField(*each) for each in kanka.facts_of(note.as_written))
    elif "::" in note.own_text:
        parted = part(note.own_text)
        for text, hidden in ((parted.text, False), *((secret, True) for secret in parted.secrets)):
            is_example = examples_in(text)
            for found in (each for each in INLINE_FIELD.finditer(text) if not is_example(each.end() - 1)):
                yield TextField(
                    (found["name"] or found["inner_name"]).lower(), found["value"] or found["inner"], hidden
                )
