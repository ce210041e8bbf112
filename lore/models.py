"""Django finds an app's models here; each is defined beside its topic."""

from lore.people.models import Join
from lore.recaps.models import Note, Recap
from lore.search.models import SearchBacklog, SearchIndex, SearchTerm
from lore.wiki.models import Handout, Page, PageLink, PageName, PageReader, PageRevision, PageTag, Picture, PictureUse

__all__ = [
    "Handout",
    "Join",
    "Note",
    "Page",
    "PageLink",
    "PageName",
    "PageReader",
    "PageRevision",
    "PageTag",
    "Picture",
    "PictureUse",
    "Recap",
    "SearchBacklog",
    "SearchIndex",
    "SearchTerm",
]
