"""The lines above a table's rows: its title, its dice and any words about it."""

import re
from collections.abc import Sequence

from rules.random_tables.drafts import Draft
from rules.random_tables.reading.named_dice import DICE, dice_named
from rules.random_tables.reading.secrecy import is_hidden, title_words
from rules.random_tables.results import CALLS
from rules.text.words import loose, quoted, tidy

ROLL_TITLES = {"roll", "range", "die", "dice", "dieroll", "diceroll", "rolled", "total", "number", "no", "d"}
RESULT_TITLES = {"result", "results", "text", "entry", "outcome", "description", "effect", "item", "name", "event"}
LONGEST_TITLE = 300


def unmarked(text: str) -> str:
    """Without Markdown's marks for a heading or for emphasis."""
    return re.sub(r"^#{1,6} +", "", text).strip("*_` ")


def read_titles(draft: Draft, titles: Sequence[str]) -> None:
    """The first names the table, and the rest describe it. Dice named nearest the rows count."""
    titles = [words for title in titles if (words := unmarked(title).rstrip(": "))]
    draft.dice = draft.dice or next(filter(None, map(dice_named, reversed(titles[-10:]))), "")
    worded = [title for title in titles if name_in(title)]
    if naming := next((title for title in worded if not is_hidden(title)), ""):
        draft.name = name_in(naming)
        worded.remove(naming)
    if worded:
        draft.note = "\n".join(worded)
        draft.remark(f"More lines stand above the first row, and became the description: {quoted(tidy(draft.note))}.")


def name_in(title: str) -> str:
    """The table's name in a title. Empty for "Roll 2d6", "Result", or a button that rolls the table."""
    words = DICE.sub("", CALLS.sub("", unmarked(title_words(title))[:LONGEST_TITLE]), count=1)
    name = tidy(re.sub(r"\( *\)|\[[\[ ]*\]+", "", words)).strip(" :-–—,;|*")
    return "" if loose(name) in {"", *ROLL_TITLES, *RESULT_TITLES} else name


def name_from_file(stem: str) -> str:
    words = tidy(stem.replace("_", " ") if " " in stem else re.sub("[-_]", " ", stem))
    return words[:1].upper() + words[1:]
