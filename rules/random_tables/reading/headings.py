"""The lines above a table's rows: its title, its dice and any words about it."""

import re
from collections.abc import Sequence

from rules.dice import DiceError
from rules.random_tables.drafts import Draft
from rules.random_tables.totals import spelt
from rules.words import loose, plain, quoted, tidy

TERM = r"[0-9]{0,3}[dD](?:[0-9]{1,7}|%)"
DICE = re.compile(rf"(?<!\w){TERM}(?: ?[-+] ?(?:{TERM}|[0-9]{{1,4}})){{0,4}}(?!\w)")
ROLL_TITLES = {"roll", "range", "die", "dice", "dieroll", "diceroll", "rolled", "total", "number", "no", "d"}
RESULT_TITLES = {"result", "results", "text", "entry", "outcome", "description", "effect", "item", "name", "event"}


def unmarked(text: str) -> str:
    """Without Markdown's marks for a heading or for emphasis."""
    return re.sub(r"^#{1,6} +", "", text).strip("*_` ")


def dice_named(title: str) -> str:
    """The dice that a title is, or holds: "2d6", "Roll (d%)", "d20 Weather"."""
    title = unmarked(title)
    if not (found := DICE.search(title)):
        return ""
    meant = title if len(title) < 60 and " " not in title else found[0]
    for attempt in (meant, found[0]):
        try:
            return spelt(re.sub("^(1?d)00$", r"\g<1>100", plain(attempt)))
        except DiceError:
            continue
    return ""


def read_titles(draft: Draft, titles: Sequence[str]) -> None:
    """The first names the table, and the rest describe it. Dice named nearest the rows count."""
    titles = [words for title in titles if (words := unmarked(title).rstrip(": "))]
    draft.dice = draft.dice or next(filter(None, map(dice_named, reversed(titles))), "")
    worded = [title for title in titles if loose(_name_in(title)) not in {"", *ROLL_TITLES, *RESULT_TITLES}]
    if worded:
        draft.name, draft.note = _name_in(worded[0]), "\n".join(worded[1:])
    if worded[1:]:
        draft.remark(f"More lines stand above the first row, and became the description: {quoted(tidy(draft.note))}.")


def _name_in(title: str) -> str:
    return tidy(re.sub(r"\( *\)|\[ *\]", "", DICE.sub("", title, count=1))).strip(" :-–—,;|*")


def name_from_file(stem: str) -> str:
    words = tidy(stem.replace("_", " ") if " " in stem else re.sub("[-_]", " ", stem))
    return words[:1].upper() + words[1:]
