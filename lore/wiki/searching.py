"""Pages, for the search."""

import re
from collections.abc import Collection, Mapping

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.core.members import Member
from lore.search.models import EVERYONE, GMS
from lore.search.sources import Group, Readable, SearchSource, Text
from lore.wiki import markdown, passages
from lore.wiki.models import Page, PageKind, PageLink, Readership
from lore.wiki.reading import text_for
from lore.wiki.statuses import worded

LINK = re.compile(r"!?\[([^\[\]\n]{0,400})\]\([^()\n]{0,2000}\)")
BARE_BY_UID = re.compile(r"~[a-z0-9]{12} *(?:#[^|\]\n]{0,400})?\]\]")
MARKS = re.compile(r"[*`]|~~|==|\b_+|(?<!_)_+\b")
LABELS = re.compile(
    r"\[![^\[\]\n]{1,260}\][-+]?|\[\^[^\[\]\s]{1,100}\]:?|(?<=[-*+] )\[[ xX]\]|(?<!\S)\^[\w-]{1,100}$", re.MULTILINE
)
SEPARATORS = re.compile(r"^[ \t]*+(?:[-+>#]+ |[-=:| ]{3,}$)|%%|\|", re.MULTILINE)


def unmarked(text: str) -> str:
    """Markdown's words without its marks. Parsing each hit in full would take longer than the search."""
    text = LINK.sub(r"\1", markdown.with_labels(markdown.without_tags(text)))
    return MARKS.sub("", SEPARATORS.sub(" ", LABELS.sub("", text)))


def prose(text: str, *, secrets: bool) -> str:
    """The words of Markdown that is stored with its secret passages in it."""
    return unmarked(text if secrets else passages.part(text).text)


class Pages(SearchSource[Page]):
    name = "page"
    group = Group.PAGES
    model = Page

    def visible_to(self, member: Member) -> QuerySet[Page]:
        return Page.objects.visible_to(member)

    def fetch(self, keys: Collection[int], member: Member) -> QuerySet[Page]:
        pinning = Exists(PageLink.objects.filter(source=OuterRef("pk")).exclude(pinned=None))
        return super().fetch(keys, member).annotate(pinning=pinning)

    def texts(self, row: Page) -> Mapping[int, Text]:
        if row.deleted_at:
            return {}
        if row.audience == Readership.PRIVATE:
            return {row.author_id: _text(row, row.parted.whole, secrets=True)} if row.author_id else {}
        whole = {GMS: _text(row, row.parted.whole, secrets=True)}
        if row.audience == Readership.GM:
            return whole
        readers = {EVERYONE: passages.EVERYONE}
        if row.reveals:
            seats = row.campaign.member_set.filter(uid__in=[reader for _, reader, _ in row.reveals])
            readers |= dict(seats.values_list("pk", "uid"))
        return whole | {key: _text(row, row.parted.read_by(reader), secrets=False) for key, reader in readers.items()}

    def read(self, row: Page, member: Member) -> Readable:
        # Masking takes queries, and is needed only when a link may show a page's former name.
        masked = member.is_gm or row.reveals or getattr(row, "pinning", True) or BARE_BY_UID.search(row.text)
        return Readable(
            _text(row, text_for(member, row.parted, row) if masked else row.text, secrets=member.is_gm),
            row.get_absolute_url(),
            row.icon,
            label_of(row),
        )


def label_of(page: Page) -> str:
    if page.audience in (Readership.GM, Readership.PRIVATE):
        return page.get_audience_display()
    kind = "" if page.kind == PageKind.OTHER else page.get_kind_display()
    return ", ".join(filter(None, [kind, worded(page.kind, page.status).word.lower()])).capitalize()


def _text(page: Page, written: str, *, secrets: bool) -> Text:
    aliases, tags = (page.secret_aliases, page.secret_tags) if secrets else ((), ())
    return Text(page.title, " · ".join(filter(None, [*page.aliases, *aliases, unmarked(written), *page.tags, *tags])))
