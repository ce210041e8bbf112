"""Turns the names in a draft's lines into links, to the pages that everyone can read."""

import re
from collections.abc import Collection, Iterator, Sequence

from django.db.models import Q

from campaigns.core.campaigns import Campaign
from campaigns.log.events import Way
from lore.people.models import Join
from lore.recaps.material import RecapLine
from lore.wiki import links
from lore.wiki.markdown import is_roll, label_of
from lore.wiki.models import Page, PageName
from lore.wiki.proper_names import names_in
from lore.wiki.reading import anyone
from lore.wiki.references import UNWRITABLE, Reference, key_for, written
from lore.wiki.targets import MOST_KEYS

INLINE = re.compile(r"[\\`*_\[\]<>~|^]|(?<=%)%|=(?==)|(?<==)=|&(?=#?\w+;)|:(?=//)|(?<=www)\.")
MARKUP = re.compile(rf"{INLINE.pattern}|^[-+#:]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")


def literal(text: str, *, begins_line: bool = True) -> str:
    """What people typed at the table is not Markdown, and must not become a link or open a secret passage."""
    return (MARKUP if begins_line else INLINE).sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


class Linker:
    def __init__(self, campaign: Campaign, material: Sequence[RecapLine]) -> None:
        places = [(told.highlight.line, each) for told in material for each in _candidates(told.highlight.line, told)]
        keys = {key for _, (_, _, key) in places}
        keys |= {f"~{each.page}" for told in material for each in told.appearances if each.page}
        spelt = {text[start:end] for text, (start, end, _) in places}
        self._names = links.by_precedence(found := _names_among(campaign, keys, spelt) if keys else [])
        joined = ((getattr(name.page, "join", None), name.page) for name in found)
        self._pages = {key_for(join.known_as): page for join, page in joined if join and join.known_as}
        self._pages |= {key: name.page for key, name in self._names.items()}

    def linked(self, text: str, told: RecapLine) -> str:
        """As Markdown. Each page is linked once, and one that the line is about but does not name is added."""
        pieces, reached, done = list[str](), 0, set[int]()
        for start, end, key in sorted(_candidates(text, told), key=lambda each: (each[0], -each[1])):
            if start >= reached and (page := self._pages.get(key)):
                words = text[start:end]
                fits = not (UNWRITABLE.search(words) or MARKUP.search(words) or text[:start].endswith("!"))
                if fits and page.pk not in done:
                    pieces += [literal(text[reached:start], begins_line=not reached), self._link(page, words)]
                    done.add(page.pk)
                else:
                    pieces.append(literal(text[reached:end], begins_line=not reached))
                reached = end
        about = (self._pages.get(f"~{each.page}") for each in told.appearances if each.page and not each.words)
        sources = [f" ({self._link(page)})" for page in about if page and page.pk not in done]
        return "".join([*pieces, literal(text[reached:], begins_line=not reached), *sources])

    def _link(self, page: Page, words: str = "") -> str:
        if words and self._leads_to(words, page):
            return f"[[{words}]]"
        target = written(page.title, page.uid, ambiguous=not self._leads_to(page.title, page))
        return f"[[{target}|{words}]]" if words else f"[[{target}]]"

    def _leads_to(self, words: str, page: Page) -> bool:
        name = self._names.get(key_for(words))
        return bool(name and name.page_id == page.pk and name.standing in PageName.CURRENT and not is_roll(words))


def _names_among(campaign: Campaign, keys: Collection[str], spelt: Collection[str]) -> list[PageName]:
    """With the titles of their pages, and of those whose sheets go by one of the names that are `spelt`."""
    names = links.names_for(anyone(campaign)).select_related("page__join")
    if len(keys) > MOST_KEYS // 3:
        return list(names)
    titles = PageName.objects.filter(campaign=campaign, key__in=keys).values("page__sort_key")
    joined = Join.objects.filter(campaign=campaign, known_as__in=spelt).values("page__sort_key")
    return list(names.filter(Q(key__in=keys) | Q(key__in=titles) | Q(key__in=joined)))


def _candidates(text: str, told: RecapLine) -> Iterator[tuple[int, int, str]]:
    """Places in the text, each with a key that it may stand for. Of two in one place, the surer comes first."""
    typed = ((label_of(each), Reference.read(each).key) for each in told.links)
    named = (each for each in told.appearances if each.page or each.way is not Way.MENTIONED)
    for words, key in (*typed, *((it.words, f"~{it.page}" if it.page else key_for(it.words)) for it in named)):
        if words and (found := re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text)):
            yield *found.span(), key
    for start, end in names_in(text):
        key = key_for(text[start:end])
        yield from ((start, end, each) for each in (key, f"the {key}"))
