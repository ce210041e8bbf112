"""Pages, for the search."""

import re
from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.members.models import Member
from campaigns.search.models import EVERYONE, GMS
from campaigns.search.sources import Group, Reading, Source, Text
from campaigns.wiki import markdown, passages
from campaigns.wiki.models import Kind, Page, Readership

LINK = re.compile(r"!?\[([^\[\]\n]{0,400})\]\([^()\n]{0,2000}\)")
MARKS = re.compile(r"[*`]|~~|\b_+|(?<!_)_+\b")
SEPARATORS = re.compile(r"^[ \t]*+(?:[-+>#]+ |[-=:| ]{3,}$)|%%|\|", re.MULTILINE)


def unmarked(text: str) -> str:
    """Markdown's words without its marks. Parsing each hit in full would take longer than the search."""
    text = LINK.sub(r"\1", markdown.BRACKETED.sub(lambda found: markdown.label_of(found[1]), text))
    return MARKS.sub("", SEPARATORS.sub(" ", text))


def prose(text: str, *, secrets: bool) -> str:
    """The words of Markdown that is stored with its secret passages in it."""
    return unmarked(text if secrets else passages.part(text).text)


class Pages(Source[Page]):
    name = "page"
    group = Group.PAGES
    model = Page

    def visible_to(self, member: Member) -> QuerySet[Page]:
        return Page.objects.visible_to(member)

    def texts(self, row: Page) -> Mapping[int, Text]:
        if row.deleted_at:
            return {}
        if row.audience == Readership.PRIVATE:
            return {row.author_id: _text(row, row.parted.whole)} if row.author_id else {}
        whole = {GMS: _text(row, row.parted.whole)}
        return whole if row.audience == Readership.GM else whole | {EVERYONE: _text(row, row.text)}

    def read(self, row: Page, member: Member) -> Reading:
        restricted = row.audience in (Readership.GM, Readership.PRIVATE)
        kind = "" if row.kind == Kind.OTHER else row.get_kind_display()
        label = row.get_audience_display() if restricted else kind
        return Reading(_text(row, row.text_for(member)), row.get_absolute_url(), row.icon, label)


def _text(page: Page, written: str) -> Text:
    return Text(page.title, " · ".join(filter(None, [*page.aliases, unmarked(written), *page.tags])))
