"""Decides which earlier versions of a page to hide from players after a GM's save.

Words may have been reworded before they were hidden. So once a GM removes anything, players keep only the versions
whose every line is still on the page.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from lore.wiki.differences import by_word
from lore.wiki.disclosure import WORD, repeats
from lore.wiki.models import Writing
from lore.wiki.passages import Parted


def secret_names_of(page: Writing) -> tuple[list[str], list[str]]:
    """Its secret tags and aliases. An earlier migration passes rows that have no such fields yet."""
    return getattr(page, "secret_tags", []), getattr(page, "secret_aliases", [])


@dataclass(frozen=True)
class PageWords:
    parted: Parted
    names: Sequence[str]  # its title, tags and aliases
    secret_names: Sequence[str] = ()

    @property
    def title(self) -> str:
        return self.names[0]

    @classmethod
    def of(cls, page: Writing) -> Self:
        names, (tags, aliases) = [page.title, *page.tags, *page.aliases], secret_names_of(page)
        return cls(Parted.stored(page.text, page.passages, getattr(page, "reveals", None)), names, [*tags, *aliases])

    @property
    def secrets(self) -> set[str]:
        return {*self.parted.secrets, *self.secret_names}

    @property
    def shown(self) -> str:
        return "\n".join([*self.names, self.parted.text])


def withdrawn(before: PageWords, after: PageWords) -> Callable[[PageWords], bool] | None:
    """Returns a test of whether a version must be hidden, or None if none need be."""
    earlier, shown = before.shown, after.shown
    if any(WORD.search(earlier, change.start, change.end) for change in by_word(earlier, shown)):
        lines = {line.strip() for line in shown.splitlines()}
        still_said = cache(lambda line: line in lines or line in shown)
        return lambda version: not all(still_said(line.strip()) for line in version.shown.splitlines())
    # A player may have taken the words out before a GM put them back as a secret.
    if secrets := list(after.secrets - before.secrets):
        return lambda version: repeats(secrets, version.shown, known=shown)
    return None
