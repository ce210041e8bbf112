"""What other topics add to the Markdown export, and read back from it: properties of a page's note, and further notes.

Each is a subclass of `Extra` in a module of this package, and is added to `EXTRAS` in its app's `ready()`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from campaigns.log.journal import Journal
from foundation.registry import Registry
from lore.vaults.incoming import IncomingNote
from lore.vaults.outgoing import Export
from lore.vaults.properties import Properties
from lore.wiki.models import Page

T = TypeVar("T")


@dataclass(frozen=True)
class ExtraNote:
    """A note that is no page. Its links are rewritten as a page's are, and it imports as a journal entry."""

    title: str
    text: str  # as the member may read it: only a GM's has secrets, between %% marks
    folder: str = ""
    properties: Properties = field(default_factory=dict)


class Extra(Generic[T]):
    """Override what applies. `T` is what it takes from a note, to be stored once every page of the import exists."""

    name: ClassVar[str]
    keys: ClassVar[tuple[str, ...]] = ()  # the properties that it writes, which no relation is then written as
    # Its rows are not deleted with the page, so they are stored in the import's last transaction.
    outlives_its_page: ClassVar[bool] = False

    def properties(self, export: Export) -> Mapping[int, Properties]:
        """By the primary keys of pages, with no more than `export.member` may see. Empty values are left out."""
        return {}

    def notes(self, export: Export) -> Iterable[ExtraNote]:
        return ()

    def take(self, note: IncomingNote) -> T | None:
        """Removes what it understands from `note.properties`. What no extra takes becomes a secret passage.

        It may not use the database, since `readnotes` has none.
        """
        return None

    def store(self, journal: Journal, page: Page, taken: T) -> None:
        """The page is still staged, and is deleted if the import fails. So rows must cascade, and nothing is logged."""


EXTRAS: Registry[Extra[Any]] = Registry("extra of the Markdown export")
