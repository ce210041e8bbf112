"""Finds what may be a page's name in plain words, with no stop among them.

That is a few words which begin and end with a capital, or "the" and the next few, as in "the night shift".
"""

import re
from collections.abc import Iterator

from lore.wiki.references import key_for

MOST_WORDS = 5
MOST_AFTER_THE = 3
CLAUSE = re.compile(r"(?:\b(?:Dr|Mr|Mrs|Ms|St|Sgt|Lt|Cpl|Col|Capt|Gen|Prof|[A-Z])\. |[\w'’ -])+")
WORD = re.compile(r"\w+(?:-\w+|['’](?!s\b)\w+)*")
# These open too many sentences to be taken for names by themselves.
COMMON = re.compile(
    "a|an|and|are|but|can|did|do|for|he|her|his|how|i|if|in|is|it|its|let|may|my|no|not|now|of|oh|ok|on|or|our|she|so|"
    "that|the|then|there|they|this|to|we|what|when|where|who|why|will|yes|you|your",
    re.IGNORECASE,
)


def names_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each begins and ends. They overlap, as “Ask Voss” and “Voss” do."""
    for clause in CLAUSE.finditer(text):
        words = list(WORD.finditer(text, *clause.span()))
        for place, first in enumerate(words):
            if first[0][0].isupper():
                ends = (last for last in words[place + 1 : place + MOST_WORDS] if _may_end_a_name(last[0]))
                yield from ((first.start(), last.end()) for last in ends)
                if not COMMON.fullmatch(first[0]):
                    yield first.span()
            if first[0].lower() == "the":
                after = words[place + 1 : place + 1 + MOST_AFTER_THE]
                yield from ((first.start(), last.end()) for last in after if not COMMON.fullmatch(last[0]))


def _may_end_a_name(word: str) -> bool:
    return word[0].isupper() or word[0].isdigit()


def keys_in(text: str) -> set[str]:
    return {key_for(text[start:end]) for start, end in names_in(text)}
