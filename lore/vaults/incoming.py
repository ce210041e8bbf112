"""One note of an import, as the extras read it."""

from lore.vaults.linking import Linker
from lore.vaults.notes import VaultNote
from lore.vaults.plans import Reading
from lore.vaults.properties import take_names
from lore.vaults.values import Value
from rules.text.words import loose, quoted

STATED_OPEN = "open_properties"


class IncomingNote:
    def __init__(self, note: VaultNote, linker: Linker, *, open_unstated: bool) -> None:
        self.note, self._linker, self._open_unstated = note, linker, open_unstated
        self.kind, self.uid = note.content.kind, linker.plan.uids[note.path]
        self.properties = dict(note.properties)  # by their names in lower case
        self._stated_open = set(map(loose, take_names(self.properties, STATED_OPEN)))
        self.readings: list[Reading] = []

    def is_open(self, name: str) -> bool:
        """Whether players may have that property. Any may hold a spoiler, so an export or the GM has to say so."""
        return not self.note.is_private and (self._open_unstated or loose(name) in self._stated_open)

    def page(self, value: Value) -> tuple[str, str] | None:
        """The uid and the title of the page that a value names: another note's, or one that the wiki has."""
        return self._linker.page_named(value.target, self.note.path)

    def picture(self, value: Value) -> str:
        """The uid that the picture will have. If it cannot be imported, nothing, and a warning."""
        if not (uid := self._linker.picture_named(value.target, self.note.path)):
            self.warn(f"The picture {quoted(value.target)} cannot be taken from the zip, so only its name is kept.")
        return uid

    def tell(self, words: str, *, secret: bool, needs_another_page: bool = False) -> None:
        """Call it for all that is taken, or `readnotes` would understate what players get."""
        self.readings.append(Reading(words, secret, needs_another_page))

    def warn(self, warning: str) -> None:
        self._linker.plan.warn(self.note.path, warning)
