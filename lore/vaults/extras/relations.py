"""Where a page is, what it belongs to, and its named relations."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from campaigns.log.journal import Journal
from lore.relations.models import LONGEST_WORDS, Fact, FactKind
from lore.vaults.extras import EXTRAS, Extra
from lore.vaults.extras.relation_words import ABOVE, KINDS, LISTS, OF_THE_NOTE, ROLES
from lore.vaults.incoming import SECRET, Claim, IncomingNote, is_hushed, key_of
from lore.vaults.linking import NamedPage
from lore.vaults.outgoing import Export, properties_from
from lore.vaults.properties import SAYS_WHO_READS, Properties, as_line
from lore.vaults.values import Value
from lore.wiki.models import Page, PageKind
from rules.secrets.hidden import seal_hidden
from rules.secrets.marks import MARK
from rules.text.words import loose, quoted

PLAIN_WORDS = re.compile(r"[^\W\d_]++(?:[ '’-][^\W\d_]++){0,30}")
AROUND_WORDS = " :;,|()-–—→>"
WHO, HOW = {"target", "to", "who", "with", "name", "link", "page"}, {"type", "relation", "relationship", "role", "as"}
MOST_STEPS = 1000  # in the search for a loop


class Stated(NamedTuple):
    source: str  # a page's uid
    kind: FactKind
    target: str
    words: str
    secret: bool


class Relations(Extra[list[Stated]]):
    name = "relations"

    def properties(self, export: Export) -> Mapping[int, Properties]:
        return properties_from(_written(export), lists=["belongs_to", "relations"])

    def take(self, note: IncomingNote) -> list[Stated]:
        for name in note.properties:
            if key_of(name) in LISTS and isinstance(listed := note.properties[name], list):
                note.properties[name] = list(map(_as_a_line, listed))
        reader = _Reader(note, note.shared.setdefault(self.name, _Known()))
        note.offer(None, reader.take)
        return reader.taken

    def store(self, journal: Journal, page: Page, taken: list[Stated]) -> None:
        uids = {uid for each in taken for uid in (each.source, each.target)}
        keys = dict(Page.objects.filter(campaign=journal.campaign, uid__in=uids).values_list("uid", "pk"))
        for source, kind, target, words, secret in reversed(taken):  # Of several places, the newest counts.
            if source in keys and target in keys:
                ends = {"source_id": keys[source], "target_id": keys[target]}
                Fact.objects.create(campaign=journal.campaign, kind=kind, words=words, secret=secret, **ends)


def _others_keys() -> set[str]:
    return {*OF_THE_NOTE, *SAYS_WHO_READS, *(loose(key) for extra in EXTRAS.values() for key in extra.keys)}


def _written(export: Export) -> Iterator[tuple[int, str, str, bool]]:
    """Obsidian follows a link only if it is a property's whole value, so a relation is one of its own if it can be."""
    spoken_for = {*_others_keys(), *KINDS, *ABOVE, *LISTS, *ROLES}
    facts = Fact.objects.visible_to(export.member).between_pages().order_by("source", "-pk")
    rows = facts.values_list("source", "kind", "words", "target", "secret")
    for source, kind, words, target, secret in sorted(rows, key=lambda row: FactKind.values.index(row[1])):
        link = export.link(target)
        if kind != FactKind.NAMED:
            yield source, "location" if kind == FactKind.IN else "belongs_to", link, secret
        elif _suits_a_property(words) and loose(words) not in spoken_for:
            yield source, words, link, secret
        else:
            yield source, "relations", f"{words} {link}", secret


def _suits_a_property(words: str) -> bool:
    return bool(PLAIN_WORDS.fullmatch(words)) and words == words.lower() and not is_hushed(words)


def _as_a_line(item: object) -> object:
    """`{target: [[Vex]], type: ally}` as `ally: [[Vex]]`."""
    parts = {loose(as_line(name)): value for name, value in item.items()} if isinstance(item, dict) else {}
    who, how = parts.keys() & WHO, parts.keys() & HOW
    return f"{as_line(parts[how.pop()])}: {as_line(parts[who.pop()])}" if len(parts) == 2 and who and how else item


class _Known:
    """What the import's notes have stated so far."""

    def __init__(self) -> None:
        self.facts, self.counts = set[Stated](), Counter[tuple[str, FactKind]]()
        self.others_keys = _others_keys()
        self._places: dict[tuple[str, bool], list[str]] = defaultdict(list)

    def add(self, fact: Stated) -> None:
        self.facts.add(fact)
        self.counts[fact.source, fact.kind] += 1
        if fact.kind == FactKind.IN:
            self._places[fact.source, fact.secret].append(fact.target)

    def would_loop(self, fact: Stated) -> bool:
        """A secret may contradict what is open, as it can in the wiki."""
        waiting, reached = [fact.target], set[str]()
        while waiting and len(reached) < MOST_STEPS:
            if (place := waiting.pop()) not in reached:
                reached.add(place)
                waiting += self._places[place, fact.secret]
        return fact.source in reached


class _Reader:
    def __init__(self, note: IncomingNote, known: _Known) -> None:
        self.note, self.known, self.taken = note, known, list[Stated]()

    def take(self, claim: Claim) -> bool:
        key, value = claim.key, claim.value
        is_expected = key in KINDS or key in ABOVE or key in LISTS
        if not is_expected and (key in self.known.others_keys or not (value.is_link or key in ROLES)):
            return False
        if not value.is_bare and (key not in LISTS or "[" in value.after):
            return is_expected and self._left(claim, "it is more than the name of a page")
        if pages := self._pages(value):
            return sum(self._state(claim, page) for page in pages) == len(pages)
        return is_expected and self._left(claim, "no page has that name")

    def _pages(self, value: Value) -> list[NamedPage]:
        """A line of names is taken only if every one of them is known."""
        if page := self.note.page(value):
            return [page]
        names = [] if value.is_link else re.split(" ?[,;] ?", value.target, maxsplit=FactKind.NAMED.most)
        pages = [self.note.page(replace(value, target=name)) for name in names]
        return list(filter(None, pages)) if all(pages) else []

    def _state(self, claim: Claim, page: NamedPage) -> bool:
        kind, inward = self._kind(claim.key, page)
        words = self._words(claim) if kind == FactKind.NAMED else ""
        if kind == FactKind.NAMED and claim.key in OF_THE_NOTE:
            return False
        if len(words) > LONGEST_WORDS or re.search(rf"[\[\]|]|{MARK}", words) or seal_hidden(words).taken:
            return self._left(claim, f"a relation is at most {LONGEST_WORDS} characters of plain words")
        if inward and not page.is_new:
            return self._left(claim, "an import changes no page that is already there")
        source, target = (page.uid, self.note.uid) if inward else (self.note.uid, page.uid)
        secret = claim.secret or (is_hushed(words) and not self.note.is_stated_open(claim.name))  # “secret lover”
        return self._add(claim, Stated(source, kind, target, words, secret))

    def _add(self, claim: Claim, fact: Stated) -> bool:
        if fact in self.known.facts:
            return True
        if fact.source == fact.target:
            return self._left(claim, "it names its own page")
        if fact.kind == FactKind.IN and self.known.would_loop(fact):
            return self._left(claim, "a place would be inside itself")
        if self.known.counts[fact.source, fact.kind] >= fact.kind.most:
            return self._left(claim, f"a page can have {fact.kind.most} of those")
        self.known.add(fact)
        self.taken.append(fact)
        if not claim.in_text:  # Those words stay in the page, where they are reported.
            self.note.tell(str(claim), secret=fact.secret, needs_another_page=True)
        return True

    def _kind(self, key: str, page: NamedPage) -> tuple[FactKind, bool]:
        if key in ABOVE and page.kind in (PageKind.PLACE, PageKind.FACTION):
            return FactKind.IN if page.kind == PageKind.PLACE else FactKind.BELONGS, False
        if key in ABOVE and PageKind.PERSON not in (self.note.kind, page.kind) and key not in OF_THE_NOTE:
            return FactKind.IN if self.note.kind == PageKind.PLACE else FactKind.BELONGS, False
        return KINDS.get(key, (FactKind.NAMED, False))

    def _words(self, claim: Claim) -> str:
        value = claim.value
        if claim.key not in LISTS:
            return ROLES.get(claim.key) or claim.name.removeprefix(SECRET).rstrip(": ").replace("_", " ")
        if value.before and not value.after and not value.before.endswith(":"):
            return value.before
        words = " ".join(filter(None, (each.strip(AROUND_WORDS) for each in (value.before, value.after))))
        return ROLES.get(loose(words), words or "related to")

    def _left(self, claim: Claim, why: str) -> bool:
        self.note.warn(f"{quoted(str(claim))} is kept as text: {why}.")
        return False
