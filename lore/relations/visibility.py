"""Facts as one member may see them. Templates are given these, never the rows."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.relations.models import Fact, FactKind
from lore.wiki.models import PageKind, Readership

PAGE_COLUMNS = ("uid", "title", "kind", "sort_key", "audience", "picture", "secret_picture")
OWN_COLUMNS = ("pk", "uid", "kind", "words", "secret", "picture", "on_map", "x", "y")


class PageRef(NamedTuple):
    """As much of a page as a list or a drawing shows."""

    uid: str
    title: str
    kind: PageKind
    sort_key: str
    for_gms: bool
    picture: str  # its uid
    slug: str  # its campaign's

    @classmethod
    def of(cls, member: Member, *columns: Any) -> "PageRef":
        """From its `PAGE_COLUMNS`."""
        uid, title, kind, sort_key, audience, picture, secret_picture = columns
        face = picture or (secret_picture if member.is_gm else "")
        return cls(uid, title, PageKind(kind), sort_key, audience == Readership.GM, face, member.campaign.slug)

    @property
    def url(self) -> str:
        return address_of("wiki_page", self.slug, self.uid)

    @property
    def face(self) -> str:
        return address_of("wiki_picture", self.slug, self.picture) if self.picture else ""

    @property
    def order(self) -> tuple[str, str]:
        return self.sort_key, self.uid


class FactView(NamedTuple):
    age: int  # Higher is newer. It is never shown, since its gaps would count the secrets.
    uid: str
    kind: FactKind
    words: str
    secret: bool
    picture: str
    on_map: str
    x: float
    y: float
    source: PageRef
    target: PageRef  # A map's is its own page.
    editable: bool

    @property
    def phrase(self) -> str:
        return self.kind.phrase(self.words)

    @property
    def sentence(self) -> str:
        return f"{self.source.title} {self.phrase}" + f" {self.target.title}" * (self.kind != FactKind.MAP)


def views_of(member: Member, facts: QuerySet[Fact]) -> list[FactView]:
    """`facts` must be visible to the member."""
    pages = [f"{end}__{column}" for end in ("source", "target") for column in PAGE_COLUMNS]
    return [_view(member, *row) for row in facts.values_list("source__locked", "source__author", *OWN_COLUMNS, *pages)]


def _view(member: Member, locked: bool, author: int | None, *row: Any) -> FactView:
    (pk, uid, kind, words, secret, picture, on_map, x, y), pages = row[: len(OWN_COLUMNS)], row[len(OWN_COLUMNS) :]
    source = PageRef.of(member, *pages[: len(PAGE_COLUMNS)])
    target = source if kind == FactKind.MAP else PageRef.of(member, *pages[len(PAGE_COLUMNS) :])
    editable = member.is_gm or (member.plays and (author == member.pk or not locked))
    return FactView(pk, uid, FactKind(kind), words, secret, picture, on_map, x, y, source, target, editable)
