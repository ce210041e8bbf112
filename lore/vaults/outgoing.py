"""The names of the files in one member's export, by which its notes refer to each other."""

from collections import defaultdict
from collections.abc import Container, Iterable

from campaigns.core.members import Member
from foundation.uploads.names import FreeNames
from lore.vaults.incoming import SECRET, STATED_OPEN
from lore.vaults.properties import Properties
from lore.wiki.models import Page, Picture
from lore.wiki.plain_links import Link, pieces_of
from lore.wiki.references import Reference
from lore.wiki.targets import Targets


class Export:
    """No two notes share a name, in any folder, so a link needs only the name."""

    def __init__(self, member: Member) -> None:
        self.member, self.free = member, FreeNames()
        titles = Page.objects.visible_to(member).order_by("pk").values_list("pk", "title")
        self.stems = {pk: self.free.take(title) for pk, title in titles}
        self.targets = Targets(member)
        self.pictures = dict(Picture.objects.visible_to(member).values_list("uid", "file"))
        self.shown: set[str] = set()  # the uids of the pictures to add

    def link(self, page: int) -> str:
        """For a property, by the page's primary key. Empty if the member cannot see it."""
        return f"[[{self.stems[page]}]]" if page in self.stems else ""

    def relinked(self, line: str) -> str:
        """For a property with links in it. One that has a page's uid would mean nothing elsewhere, so it is renamed."""

        def rewritten(piece: str | Link) -> str:
            if isinstance(piece, str):
                return piece
            reference = Reference.read(piece.written)
            page = self.targets.page(reference, None)[0] if reference.uid else None
            return f"[[{self.stems[page.pk]}|{piece.words}]]" if page else f"[[{piece.written}]]"

        return "".join(map(rewritten, pieces_of(line)))

    def picture(self, uid: str, label: str = "") -> str:
        """Has a picture added to the zip, and gives a link to it for a property. Empty if the member cannot see it."""
        if uid not in self.pictures:
            return ""
        self.shown.add(uid)
        return f"[[{uid}.webp{'|' if label else ''}{label}]]"


def properties_from(facts: Iterable[tuple[int, str, str, bool]], lists: Container[str] = ()) -> dict[int, Properties]:
    """Each has a page's primary key, a name, a value and whether it is secret. `lists` are lists even of one value."""
    pages: dict[int, Properties] = defaultdict(lambda: {STATED_OPEN: []})
    for page, name, value, secret in facts:
        properties, written = pages[page], SECRET + name if secret else name
        if written in properties:
            before = properties[written]
            properties[written] = [*before, value] if isinstance(before, list) else [before, value]
        else:
            properties[written] = [value] if name in lists else value
            properties[STATED_OPEN] += [] if secret else [name]
    return dict(pages)
