"""What an import would make of a vault."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from lore.wiki.content import Content
from rules.secrets.hidden import Taken


@dataclass(frozen=True)
class Reading:
    """Something that an extra has taken, in words, for the preview and `readnotes`."""

    words: str
    secret: bool
    needs_another_page: bool  # to be shared too, before a player gets it


@dataclass
class ImportPlan:
    pages: dict[str, Content] = field(default_factory=dict)  # all by their paths in the zip
    uids: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)  # their uids
    clashes: list[str] = field(default_factory=list)  # notes with the title of a page that is already there
    left_out: dict[str, str] = field(default_factory=dict)  # and why
    taken: dict[str, list[Taken]] = field(default_factory=dict)  # as secret
    extras: dict[str, dict[str, object]] = field(default_factory=dict)  # what each took, by its name
    readings: dict[str, list[Reading]] = field(default_factory=dict)
    warnings: dict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))

    def warn(self, path: str, warning: str) -> None:
        self.warnings[path][warning] = None

    def leave_out(self, path: str, why: str) -> None:
        self.left_out[path] = why
        self.warn(path, f"Left out. {why}")

    def secrets_of(self, path: str) -> Iterator[tuple[str, str]]:
        """Each thing that is taken as secret though it had no %% marks, and its first words."""
        for each in self.taken[path]:
            yield each.why + (f", line {each.line}" if each.line else ""), each.words
        yield from (("a fact", each.words) for each in self.readings[path] if each.secret)
        page = self.pages[path]
        for what, names in (("its other names", page.secret_aliases), ("its tags", page.secret_tags)):
            if names:
                yield what, ", ".join(names)
