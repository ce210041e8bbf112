"""What links lead to, for one reader. It takes a query for each kind of thing named, however many are."""

from collections.abc import Iterable
from functools import cached_property

from campaigns.members.models import Member
from campaigns.wiki import links, markdown
from campaigns.wiki.linkables import Directory, Linkable
from campaigns.wiki.models import Page, PageName
from campaigns.wiki.references import Reference, key_for


class Targets:
    def __init__(self, member: Member, texts: Iterable[str] | None = None, source: Page | None = None) -> None:
        """For the links in these texts, which may be of one page. Without texts, for any link in the wiki."""
        self.member, self.texts, self.source = member, texts, source
        self._directories: dict[str, Directory] = {}
        self._anchors: dict[int, set[str]] = {}

    def page(self, reference: Reference, source: Page | None) -> tuple[Page | None, str]:
        """With the name to show. One that the page has dropped gives way to its title."""
        if source and (page := self._pins.get((source.pk, reference.key))):
            return page, page.title
        if name := self._meanings.get(reference.key):
            return name.page, reference.name if name.standing in PageName.CURRENT else name.page.title
        page = self._pinned_by_uid.get(reference.uid) if reference.uid else None
        return page, page.title if page else reference.name

    def knows_as(self, page: Page, name: str) -> bool:
        """Whether the reader could know that the page is called that, or ever was."""
        return (page.pk, key_for(name)) in self._known

    def has_heading(self, page: Page, anchor: str) -> bool:
        """In its open text."""
        if page.pk not in self._anchors:
            self._anchors[page.pk] = {str(each.attrs.get("id")) for each in markdown.parse(page.text)}
        return anchor in self._anchors[page.pk]

    def directory(self, linkable: Linkable) -> Directory:
        return self._directories.setdefault(linkable.prefix, Directory(linkable, self.member))

    @cached_property
    def _names(self) -> list[PageName]:
        names = links.names_for(self.member)
        if self.texts is None:
            return list(names)
        named = [Reference.read(found[1]) for text in self.texts for found in markdown.BRACKETED.finditer(text)]
        return list(names.filter(key__in={key for each in named for key in (each.key, key_for(each.name))}))

    @cached_property
    def _meanings(self) -> dict[str, PageName]:
        return links.by_precedence(self._names)

    @cached_property
    def _known(self) -> set[tuple[int, str]]:
        return {(name.page_id, name.key) for name in self._names}

    @cached_property
    def _pins(self) -> dict[tuple[int, str], Page]:
        return links.pins(self.member, self.source) if self.source or self.texts is None else {}

    @cached_property
    def _pinned_by_uid(self) -> dict[str, Page]:
        return {page.uid: page for page in self._pins.values()}
