"""Django finds an app's models here; each is defined beside its topic."""

from lore.appearances.models import Mention
from lore.clues.models import Clue, ClueLink, Discovery
from lore.objectives.models import Objective
from lore.occasions.models import Occasion
from lore.people.models import Join
from lore.progress_clocks.models import ProgressClock
from lore.recaps.models import Note, Recap
from lore.relations.models import Fact
from lore.search.models import SearchBacklog, SearchIndex, SearchTerm
from lore.timeline.models import Death
from lore.wiki.models import Handout, Page, PageLink, PageName, PageReader, PageRevision, PageTag, Picture, PictureUse

__all__ = [
    "Clue",
    "ClueLink",
    "Death",
    "Discovery",
    "Fact",
    "Handout",
    "Join",
    "Mention",
    "Note",
    "Objective",
    "Occasion",
    "Page",
    "PageLink",
    "PageName",
    "PageReader",
    "PageRevision",
    "PageTag",
    "Picture",
    "PictureUse",
    "ProgressClock",
    "Recap",
    "SearchBacklog",
    "SearchIndex",
    "SearchTerm",
]
