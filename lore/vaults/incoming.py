"""One note of an import, as the extras read it."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lore.vaults.fields import fields_in
from lore.vaults.linking import Linker, NamedPage
from lore.vaults.notes import VaultNote
from lore.vaults.plans import Reading
from lore.vaults.properties import take_names
from lore.vaults.values import Value, values_of
from lore.vaults.vault import is_picture
from rules.secrets.hidden.names import is_gm_name
from rules.text.words import loose, quoted

STATED_OPEN = "open_properties"
SECRET = "secret_"  # begins the name of a property that only GMs have
MOST_FIELDS = 1_000  # Further ones are only text.
HUSH = "(?:secret|hidden|private|gm|dm|true|real)"
HUSHED = re.compile(rf"^{HUSH}[-_ ]++|[-_ ]\(?{HUSH}\)?$")


@dataclass(frozen=True)
class Claim:
    """One value of a property, or of a field in the text."""

    name: str
    value: Value
    secret: bool
    in_text: bool = False

    @property
    def key(self) -> str:
        return key_of(self.name)

    def __str__(self) -> str:
        return f"{self.name}: {self.value.written}"


def key_of(name: str) -> str:
    """The same for `Located in`, `located_in` and `secret-located-in`."""
    return loose(HUSHED.sub("", name.rstrip(": ")))


def is_hushed(name: str) -> bool:
    return bool(HUSHED.search(name.rstrip(": "))) or is_gm_name(name)


class IncomingNote:
    def __init__(self, note: VaultNote, linker: Linker, shared: dict[str, Any], *, open_unstated: bool) -> None:
        self.note, self._linker, self._open_unstated = note, linker, open_unstated
        self.shared = shared  # by all the import's notes, for an extra to keep things in under its name
        self.kind, self.uid = note.content.kind, linker.plan.uids[note.path]
        self.properties = dict(note.properties)  # by their names in lower case
        self._stated_open = set(map(loose, take_names(self.properties, STATED_OPEN)))
        self._fields = list(islice(fields_in(note), MOST_FIELDS))
        self.readings: list[Reading] = []

    def is_open(self, name: str) -> bool:
        """Whether players may have that property. Any may hold a spoiler, so an export or the GM has to say so."""
        return not self.note.is_private and (self._open_unstated or self.is_stated_open(name))

    def is_stated_open(self, name: str) -> bool:
        return loose(name) in self._stated_open

    def offer(self, keys: Container[str] | None, take: Callable[[Claim], bool]) -> None:
        """Offers each value under those keys, or under any. One that is taken leaves the properties."""
        for name in sorted(self.properties, key=lambda each: not is_hushed(each)):
            if keys is None or key_of(name) in keys:
                secret, values = is_hushed(name) or not self.is_open(name), list(values_of(self.properties[name]))
                left = [value.written for value in values if not take(Claim(name, value, secret))]
                if len(left) < len(values):
                    self.properties[name] = left
        for name, written, hidden in self._fields:
            if keys is None or key_of(name) in keys:
                secret = hidden or is_hushed(name) or self.note.is_private or not self._open_unstated
                for value in values_of(written):
                    take(Claim(name, value, secret, in_text=True))

    def page(self, value: Value) -> NamedPage | None:
        """Another note's, or one that the wiki has."""
        return self._linker.page_named(value.target, self.note.path)

    def linked(self, text: str) -> str:
        """With its links rewritten as those of the note's text are."""
        return self._linker.linked(self.note.path, text)

    def picture(self, value: Value) -> str:
        """The uid that the picture will have, or nothing if it cannot be imported."""
        uid = self._linker.picture_named(value.target, self.note.path)
        if not uid and (is_picture(value.target) or "://" in value.target):
            self.warn(f"The picture {quoted(value.target)} cannot be taken from the zip, so only its name is kept.")
        return uid

    def tell(self, words: str, *, secret: bool, needs_another_page: bool = False) -> None:
        """Call it for all that is taken, or `readnotes` would understate what players get."""
        self.readings.append(Reading(words, secret, needs_another_page))

    def warn(self, warning: str) -> None:
        self._linker.plan.warn(self.note.path, warning)
