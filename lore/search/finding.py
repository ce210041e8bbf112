"""A search, from what was typed to what one member may be shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.members import Member
from lore.search.lookup import Candidate, candidates
from lore.search.snippets import Matches, Snippet
from lore.search.sources import SOURCES, Group, Readable
from lore.search.words import Wanted, wanted_in
from rules.refusal import Refusal

LONGEST_QUERY = 200
MOST_WORDS = 12


@dataclass(frozen=True)
class Hit:
    reading: Readable
    title: Snippet
    excerpt: Snippet


@dataclass(frozen=True)
class Found:
    group: Group
    hits: list[Hit]
    more: bool


def search(member: Member, query: str, groups: Sequence[Group], *, count: int, skip: int = 0) -> list[Found]:
    """Up to `count` hits in each group that has any. A hit has every word, or a longer one that starts with it."""
    words = _words_of(query)
    if not words:
        return []
    # A long word in an unspaced script has too many prefixes to query. `_hit` checks the whole word.
    prefixes = list(dict.fromkeys(prefix for word in words for prefix in word.prefixes))[:MOST_WORDS]
    sources = [source for source in SOURCES.values() if source.group in groups and (member.is_gm or not source.for_gms)]
    proposed = candidates(member, sources, prefixes, skip + count + 1)
    found = []
    for group in groups:
        own = [each for each in proposed if SOURCES[each.source].group is group][skip:]
        if hits := _hits(member, own[:count], words):
            found.append(Found(group, hits, more=len(own) > count))
    return found


def _words_of(query: str) -> list[Wanted]:
    if len(query) > LONGEST_QUERY or len(words := wanted_in(query)) > MOST_WORDS:
        raise Refusal(f"That is too long. Search for up to {MOST_WORDS} words, in {LONGEST_QUERY} characters.")
    return words


def _hits(member: Member, proposed: Sequence[Candidate], words: Sequence[Wanted]) -> list[Hit]:
    hits = {}
    for name in {each.source for each in proposed}:
        source = SOURCES[name]
        rows = source.fetch([each.row for each in proposed if each.source == name], member)
        for row in rows:
            row.campaign = member.campaign
            hits[Candidate(name, row.pk)] = _hit(source.read(row, member), words)
    return [hit for each in proposed if (hit := hits.get(each))]


def _hit(reading: Readable, words: Sequence[Wanted]) -> Hit | None:
    title, body = Matches(reading.text.title, words), Matches(reading.text.body, words)
    if title.words | body.words != set(words):
        return None
    return Hit(reading, title.whole(), body.excerpt())
