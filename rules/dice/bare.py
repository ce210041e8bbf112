"""Dice as books print them in a sentence, with no mark around them: "2d4+2HP", "2 d6", "1d4+1 × 1,000"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.errors import DiceError
from rules.dice.likely_mistakes import BY_DIGITS
from rules.dice.limits import MAX_DICE
from rules.dice.phrases import COUNTS, phrase_at
from rules.dice.rolling import validate
from rules.dice.typed import FOLDED, UNITS

# An em dash is punctuation, a formula does not run on to the next line, and unlike ÷ a slash may mean "per".
IN_PROSE = FOLDED | {ord(character): character for character in "—\n\r÷"}

SIDES = r"(?:[0-9]{1,4}(?![0-9])|%|f(?![a-z]))"
MODIFIERS = r"(?:(?:kh|kl|dh|dl)[0-9]{0,3}(?![a-z])|[kd][0-9]{1,3}|(?:kh|kl|dh|dl|ro|rr|min|max)[0-9]{1,3}){0,3}"
TERM = rf"(?:(?:[0-9]{{1,3}} ?|(?:{'|'.join(COUNTS)}) )?d|[0-9]{{1,3}} d (?=[0-9])){SIDES}{MODIFIERS}"
FIGURE = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,7}(?:\.[0-9]{1,3})?)(?![0-9])"
# In "d6 - 1-3: rats" and "d6 - 1: rats" the dash leads to a list of results.
SIGN = r"(?: {0,2}[+*÷x] {0,2}| (?:plus|minus|times) |- ?| -(?! ?[0-9]{1,3}(?:-[0-9]{1,3}\b|:)) ?)"
SUM = rf"(?:{FIGURE} ?\+ ?)?{TERM}(?:{SIGN}(?:{TERM}|{FIGURE})){{0,12}}"
FORMULA = re.compile(rf"(?=[0-9(dotfsen])(?<![\w.@#=])(?<![^0-9]/)(?>\({SUM}\)(?: ?[*x÷] ?(?:{TERM}|{FIGURE}))|{SUM})")
# What would make the formula only a part of the roll, or of a longer word.
GOES_ON = re.compile(
    rf"""(?!(?:{UNITS}|m|mi|h|[a-z]{{4,20}})(?!\w))\w
       | \ ?/\ ?[0-9]{{1,7}}(?![0-9d]) | [<>=^]\ ?[0-9=] | [.,][0-9]{{1,7}}(?![0-9d])
       | !{{1,2}}(?:[-+<>=0-9]|[pk]) | \ ?[+*]\ ?[0-9(@] | -[0-9]""",
    re.VERBOSE,
)
PER_LEVEL = re.compile(r" ?/ ?[a-z]| per (?:caster )?level")
# "Level 2 d6 goblins" may be a level and one die, and "3-1d6 goblins" a numbered row.
LEAD = re.compile(r"(?:\b(?:level|lvl|dc|ac|cr|hd|rank|tier|room|area|day|round|page)\.? |[0-9][-,])$")
DIE = re.compile(r"([0-9]*)d([0-9]+|%|f)")
COULD_BE_A_NAME = re.compile("D[0-9]+")
MOST_RULES = 5
PLAIN = re.compile(r"(?:[-+*().0-9]|d[0-9%f])*")


class Formula(NamedTuple):
    start: int
    end: int
    expression: str
    certain: bool


def bare_formulas(text: str) -> Iterator[Formula]:
    folded, reached = text.translate(IN_PROSE), 0
    for found in FORMULA.finditer(folded):
        start, end = found.start(), _after_its_rules(folded, found.end())
        if start < reached or end is None or not _is_whole(found, end):
            continue
        if _can_be_rolled(expression := _expression(found[0]) + folded[found.end() : end]):
            reached = end
            yield Formula(start, end, expression, not COULD_BE_A_NAME.fullmatch(text, start, end))


def _after_its_rules(folded: str, end: int) -> int | None:
    """Where the formula ends, after any words such as "drop lowest". None if their meaning is unclear."""
    for _ in range(MOST_RULES):
        phrase = phrase_at(folded, end + folded.startswith(" ", end))
        if not phrase or phrase.everyday:
            return end
        if phrase.doubtful:
            return None
        end = phrase.words_end
    return None


def _is_whole(found: re.Match[str], end: int) -> bool:
    text, start = found.string, found.start()
    if GOES_ON.match(text, end) or (re.search("[-+][ 0-9]+$", found[0]) and PER_LEVEL.match(text, end)):
        return False
    lead = LEAD.search(text, max(start - 8, 0), start)
    return not lead or not (lead[0].endswith("-") or re.match(r"\w+ d|0", found[0]))


def _expression(written: str) -> str:
    signs = {"plus": "+", "minus": "-", "times": "*", "x": "*", "÷": "/", ",": "", " ": ""}
    words = {word: str(count) for word, count in COUNTS.items()} | signs
    formula = re.sub(rf"{'|'.join(COUNTS)}|plus|minus|times|(?<!ma)x|[÷, ]", lambda word: words[word[0]], written)
    formula = re.sub(r"(?<![0-9a-z])d(666?)(?![0-9a-z])", _digit_by_digit, formula)
    # In a book, "1d4+1 × 1,000" multiplies the whole sum.
    return re.sub(r"^([^*/()]+[-+][0-9]+)(\*[0-9.]+)$", r"(\1)\2", formula)


def _digit_by_digit(die: re.Match[str]) -> str:
    digits = BY_DIGITS[die[0]]
    return digits if die[0] == die.string else f"({digits})"


def _can_be_rolled(expression: str) -> bool:
    """Nearly all are plain sums, which need no parser: a long note may hold thousands."""
    if PLAIN.fullmatch(expression) and expression.count("*") < 2 and not re.search("d[0-9%f]+d", expression):
        dice = DIE.findall(expression)
        return all(sides.strip("0") for _, sides in dice) and sum(int(count or 1) for count, _ in dice) <= MAX_DICE
    try:
        return bool(validate(expression))
    except DiceError:
        return False
