"""Whether two names are one person's."""

import re

from lore.wiki.models import Page
from lore.wiki.references import key_for

COPY_MARK = re.compile(r" (\d{1,3}|[A-Z]{1,2})$")  # as a fight tells like opponents apart


def same(one: str, other: str) -> bool:
    return bool(one) and key_for(one) == key_for(other)


def goes_by(name: str, known_as: str, *, copy: bool = False) -> bool:
    return same(known_as, name) or (copy and same(known_as, COPY_MARK.sub("", name)))


def words_in(name: str) -> set[str]:
    return set(re.findall(r"\w+", key_for(name)))


def alike(one: str, other: str) -> bool:
    """As "Voss" and "Baron Voss" are."""
    shorter, longer = sorted((words_in(one), words_in(other)), key=len)
    return same(one, other) or (bool(shorter) and shorter <= longer)


def openly_called(page: Page, name: str) -> bool:
    """Whether a reader of the page would take the name for its subject's."""
    return any(alike(name, each) for each in (page.title, *page.aliases))


def ever_called(page: Page, name: str) -> bool:
    """The same, for a GM."""
    return openly_called(page, name) or any(alike(name, each) for each in page.secret_aliases)
