"""All that an editor can change on a page, as one member sees it."""

from dataclasses import dataclass, replace

from campaigns.core.members import Member
from lore.wiki.merging import merge
from lore.wiki.models import Page, PageKind, PageRevision
from lore.wiki.reading import text_for
from lore.wiki.targets import Targets
from rules.secrets.marks import scan


@dataclass(frozen=True)
class Content:
    title: str
    text: str = ""  # with its secret passages, if a GM wrote it
    kind: str = PageKind.OTHER
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    done: bool = False
    secret_tags: tuple[str, ...] = ()
    secret_aliases: tuple[str, ...] = ()

    @classmethod
    def of(cls, page: Page | PageRevision, member: Member, targets: Targets | None = None) -> "Content":
        text = text_for(member, page.parted, page if isinstance(page, Page) else page.page, targets)
        shown = cls(page.title, text, page.kind, tuple(page.tags), tuple(page.aliases), page.done)
        if not member.is_gm:
            return shown
        return replace(shown, secret_tags=tuple(page.secret_tags), secret_aliases=tuple(page.secret_aliases))

    @property
    def names(self) -> list[str]:
        return [self.title, *self.tags, *self.aliases]

    def details_changed(self, later: "Content") -> list[tuple[str, str, str]]:
        """The name of each thing besides the text that differs, as it was and as it became."""
        before, after = self._details(), later._details()
        return [(name, before[name], after[name]) for name in before if before[name] != after[name]]

    def _details(self) -> dict[str, str]:
        return {
            "Title": self.title,
            "Kind": PageKind(self.kind).label,
            "Tags": ", ".join(self.tags),
            "Other names": "; ".join(self.aliases),
            "Secret tags": ", ".join(self.secret_tags),
            "Secret names": "; ".join(self.secret_aliases),
            "Quest": "Done" if self.done else "Open",
        }


@dataclass
class Clash(Exception):
    """Two editors changed the same thing. `joined` holds both texts, for the second of them to settle."""

    joined: Content
    revision: PageRevision  # the one that was saved meanwhile
    places: int
    details: list[tuple[str, str, str]]  # the name of each, theirs and yours


def join(member: Member, begun_from: PageRevision | None, latest: PageRevision, yours: Content) -> Content:
    """A GM may have deleted the revision that the edit began from."""
    theirs = Content.of(latest, member)
    base = theirs if begun_from == latest else Content.of(begun_from, member) if begun_from else Content("")
    merged = merge(base.text if begun_from else None, theirs.text, yours.text)
    joined = replace(
        yours,
        text=merged.text,
        tags=_both(base.tags, theirs.tags, yours.tags),
        aliases=_both(base.aliases, theirs.aliases, yours.aliases),
        secret_tags=_both(base.secret_tags, theirs.secret_tags, yours.secret_tags),
        secret_aliases=_both(base.secret_aliases, theirs.secret_aliases, yours.secret_aliases),
    )
    for field in ("title", "kind", "done"):
        if getattr(yours, field) == getattr(base, field):
            joined = replace(joined, **{field: getattr(theirs, field)})
    contested = {name for name, _, _ in base.details_changed(theirs)} & {"Title", "Kind"}
    disputed = [detail for detail in theirs.details_changed(joined) if detail[0] in contested]
    # Each may have paired its marks, and yet one have put a fence around half of the other's.
    unpaired = member.is_gm and merged.text not in (theirs.text, yours.text) and scan(merged.text).fault
    if merged.clashes or disputed or unpaired:
        raise Clash(joined, latest, merged.clashes, disputed)
    return joined


def _both(base: tuple[str, ...], theirs: tuple[str, ...], yours: tuple[str, ...]) -> tuple[str, ...]:
    kept = [each for each in yours if each in theirs or each not in base]
    return (*kept, *(each for each in theirs if each not in base and each not in yours))
