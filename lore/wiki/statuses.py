"""What has become of a page's subject, in words that suit its kind."""

from typing import NamedTuple

from django.db import models

from lore.wiki.references import key_for


class PageStatus(models.TextChoices):
    ALIVE = "alive"
    DEAD = "dead"
    MISSING = "missing"


# By the page's kind, in the order above. A quest is open or done, and a journal is neither.
WORDS = {
    "person": ("Alive", "Dead", "Missing"),
    "place": ("Standing", "Destroyed", "Lost"),
    "faction": ("Active", "Disbanded", "In hiding"),
    "item": ("Intact", "Destroyed", "Lost"),
    "other": ("Active", "Gone", "Missing"),
}
SYNONYMS = {
    PageStatus.ALIVE: ("living",),
    PageStatus.DEAD: ("deceased", "died", "killed", "slain", "ruined", "defunct"),
    PageStatus.MISSING: ("vanished", "disappeared", "mia"),
}


class ShownStatus(NamedTuple):
    """A status as it is shown. It is false if there is none."""

    value: str = ""
    word: str = ""

    def __bool__(self) -> bool:
        return bool(self.word)

    @property
    def tone(self) -> str:
        return {"alive": "success", "dead": "danger", "missing": "warning"}.get(self.value, "")


def statuses_for(kind: str) -> list[ShownStatus]:
    return [ShownStatus(*pair) for pair in zip(PageStatus.values, WORDS.get(kind, ()), strict=False)]


def worded(kind: str, status: str) -> ShownStatus:
    return next((each for each in statuses_for(kind) if each.value == status), ShownStatus())


def status_called(word: str) -> PageStatus | None:
    """From any kind's word for it, in any case."""
    for place, status in enumerate(PageStatus):
        if key_for(word.strip()) in (*SYNONYMS[status], *(key_for(words[place]) for words in WORDS.values())):
            return status
    return None
