"""Rules that are spelt out in words after the dice: "drop lowest", "with advantage", "reroll 1s once", "-L"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from rules.dice.syntax import Action, Comparison, Modifier

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: count for count, word in enumerate(NUMBER_WORDS, 1)}
OPERATORS = {"plus": "+", "add": "+", "minus": "-", "subtract": "-", "multiplied by": "*", "divided by": "/"}
NUMBER = rf"(?:[0-9]{{1,4}}(?![0-9]|d[0-9%f]|\.[0-9])|{'|'.join(COUNTS)})"
FACE = rf"{NUMBER}(?:['’]?e?s)?"
BELOW, ABOVE = "below|under|less|lower", "above|over|more|higher|up"
RANGE = rf"(?:{BELOW}|{ABOVE})(?: than)? {NUMBER}|{FACE} (?:or|and) (?:{BELOW}|{ABOVE})|{NUMBER}\+(?! ?[0-9(@d])"
FACES = rf"(?:(?:all|any|an?|on|the|natural) ){{0,2}}(?:{RANGE}|{FACE}(?:(?:,? and |,? or | ?[,&] ?){FACE}){{0,5}})"
HIGH = "highest|higher|high|best|better|top|largest|greatest"
END = rf"(?:{HIGH}|lowest|lower|low|worst|worse|bottom|smallest)"
EXTREME = "highest|lowest|best|worst"
DIE = r"(?: (?:dice|die|rolls?|results?|scores?))?"
KEEP = "keep(?:ing)?|tak(?:e|ing)|us(?:e|ing)|pick(?:ing)?|choos(?:e|ing)"
DROP = "drop(?:ping)?|discard(?:ing)?|remov(?:e|ing)|ignor(?:e|ing)|exclud(?:e|ing)|except|without|w/o|minus|less"
DROPPED = "dropped|discarded|removed"
RANKED = rf"(?:the )?(?:{NUMBER} {END}|{END}(?: ?{NUMBER}(?! times))?){DIE}"

RULES = {
    "edge": r"(?<!without\s)(?<!\bno\s)(?:adv(?:antage)?|dis(?:-?adv(?:antage)?|ad)?)(?! of\b)",
    "select": f"(?:{KEEP}|{DROP})(?: |[-_])?{RANKED}(?: and {RANKED})?|{RANKED} (?:{DROPPED}|kept)",
    "ranked": rf"(?:sum of )?(?:the )?(?:(?:{EXTREME}|top|bottom) {NUMBER}|(?:{'|'.join(COUNTS)}) (?:{EXTREME})){DIE}"
    rf"|(?<=[0-9%].)(?:{EXTREME}|higher|lower)(?= *$)",
    "counted": f"(?:keep|drop) ?{NUMBER}{DIE}",
    "letter": "- ?(?:[0-9]?[lh]|lowest|highest)|-[lh][0-9]",
    "reroll": f"re-?roll(?:ing)? ?{FACES}(?: (?P<often>once|repeatedly|always))?",
    "explode": f"explod(?:e|es|ing)(?: dice| {FACES})?",
    "bound": rf"(?:(?:to )?a )?(?:min|max)(?:imum|\.)?(?: of|:)? {NUMBER}",
    "whole": "round(?:ed|ing)? (?:up|down)|halved|doubled|tripled",
}
LEAD = r"(?:[,;:] ?|- (?=adv|dis|with|drop|keep|re|ex))?(?P<open>\()?(?:(?<![^\W\d])|(?<=[0-9][dfhl])(?=-)|(?<=-[hl]))"
# A stray second space changes nothing, and the ! of "advantage!" explodes no die.
PHRASE = re.compile(
    LEAD
    + "(?:and |then )?(?P<lead>with (?:an? )?|at (?:an? )?|w/ ?)?"
    + re.sub(r" (?![?*])", " {1,3}", f"(?:{'|'.join(f'(?P<{name}>{rule})' for name, rule in RULES.items())})")
    + r"(?![\w'’]|-(?![lh]\b)[^\W\d])(?(open)\))(?P<stop>[.!]{1,3}(?![0-9])|[,;:](?! ?[0-9]))?"
)
PROVISO = re.compile(r" {1,3}(?:if|unless|when|until|only|once|twice|of|on|or|from|per|each|times|and)\b")
A_WORD = re.compile(r" {1,3}[^\W\d_]")
LINKING_WORD = re.compile(r" {1,3}(?:for|to|as|at|in|with|vs|against|because|since|then|please|again|this|plus)\b")
# With a noun after them these are plain English: "take the high ground", "keep low profile", "pick the best lock".
VAGUE = re.compile(rf"(?!(?:keep|drop|discard).*(?:highest|lowest))\S+(?: +the)? +{END}")


class Whole(Enum):
    """A rule that is no modifier of some dice."""

    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    ROUND_UP = auto()
    ROUND_DOWN = auto()
    HALVED = auto()
    MULTIPLIED = auto()


Meaning = tuple[Modifier, ...] | tuple[Whole, int]


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    words_end: int  # before any full stop or comma
    meanings: tuple[Meaning, ...]
    doubtful: bool = False  # the words around it may change its sense: "drop lowest if raging"
    everyday: bool = False  # it may be no rule at all: "exploding barrel", "advantage points"
    idiom: bool = False  # it most likely is none, since a noun follows: "take the high ground"
    announced: bool = False  # by "with" or "at", so that it is a rule wherever it stands

    @property
    def is_an_edge(self) -> bool:
        return self.meanings[0][0] in (Whole.ADVANTAGE, Whole.DISADVANTAGE)


def phrases_in(folded: str) -> Iterator[Phrase]:
    return map(_read, PHRASE.finditer(folded))


def phrase_at(folded: str, at: int) -> Phrase | None:
    found = PHRASE.match(folded, at)
    return _read(found) if found else None


def _read(found: re.Match[str]) -> Phrase:
    text, end = found.string, found.end()
    vague = bool(found["explode"] or found["counted"] or found["ranked"] or VAGUE.fullmatch(found["select"] or ""))
    weak = vague or bool(found["whole"] or found["bound"])
    closed = found["open"] or found["letter"] or found["stop"]
    runs_on = bool(not closed and A_WORD.match(text, end) and not PHRASE.match(text, end + 1))
    return Phrase(
        start=found.start(),
        end=end,
        words_end=end - len(found["stop"] or ""),
        meanings=_meanings(found),
        doubtful=runs_on and (weak or bool(not found["edge"] and PROVISO.match(text, end))),
        everyday=runs_on and (weak or bool(found["edge"] and not found["lead"])),
        idiom=runs_on and vague and not (PROVISO.match(text, end) or LINKING_WORD.match(text, end)),
        announced=bool(found["edge"] and (found["lead"] or found["open"])),
    )


def _meanings(found: re.Match[str]) -> tuple[Meaning, ...]:
    numbers = [COUNTS.get(each) or int(each) for each in re.findall(rf"(?:(?<=[a-z])(?=\d)|\b){NUMBER}", found[0])]
    faces = _faces(found["reroll"] or found["explode"] or "", numbers)
    if found["edge"]:
        return ((Whole.ADVANTAGE if found["edge"].startswith("adv") else Whole.DISADVANTAGE, 0),)
    if found["reroll"]:
        often = {None: (Action.REROLL, Action.REROLL_ONCE), "once": (Action.REROLL_ONCE,)}
        return tuple((Modifier(action, condition=faces),) for action in often.get(found["often"], (Action.REROLL,)))
    if found["explode"]:
        return ((Modifier(Action.EXPLODE, condition=faces),),)
    if found["bound"]:
        return _bound("min" in found["bound"], numbers[0])
    if found["whole"]:
        rules = {"up": (Whole.ROUND_UP, 0), "down": (Whole.ROUND_DOWN, 0), "halved": (Whole.HALVED, 2)}
        return (rules.get(found["whole"].split()[-1]) or (Whole.MULTIPLIED, 2 if found["whole"] == "doubled" else 3),)
    return (selections(found["select"] or found["ranked"] or found["counted"] or found["letter"]),)


def _faces(words: str, numbers: list[int]) -> tuple[Comparison, ...]:
    strict = not re.search(r"\b(?:or|and)\b|\+", words)
    if re.search(rf"\b(?:{BELOW})\b", words):
        return (Comparison("<=", numbers[0] - strict),)
    if re.search(rf"\b(?:{ABOVE})\b|\+", words):
        return (Comparison(">=", numbers[0] + strict),)
    return tuple(Comparison("=", number) for number in dict.fromkeys(numbers))


def _bound(least: bool, number: int) -> tuple[Meaning, ...]:
    """Of the total, or of each die. A minimum of 1 would do nothing to a die."""
    total = (Whole.AT_LEAST if least else Whole.AT_MOST, number)
    each = (Modifier(Action.AT_LEAST if least else Action.AT_MOST, number),)
    return (total,) if least and number <= 1 else (total, each)


def selections(words: str) -> tuple[Modifier, ...]:
    """The keeps or drops that words such as "take the lowest 2" stand for."""
    drops, chosen = bool(re.search(f"^(?:-|{DROP})|{DROPPED}", words)), []
    for part in re.split(" +and +", words):
        number = re.search(rf"[0-9]+|\b(?:{'|'.join(COUNTS)})\b", part)
        high = re.search(rf"{HIGH}|h[0-9]?$", part) or not (drops or re.search(END, part))
        actions = (Action.DROP_LOWEST, Action.DROP_HIGHEST) if drops else (Action.KEEP_LOWEST, Action.KEEP_HIGHEST)
        chosen.append(Modifier(actions[bool(high)], COUNTS.get(number[0]) or int(number[0]) if number else 1))
    return (both_ends(*chosen),) if len(chosen) == 2 and not drops else tuple(chosen)


def both_ends(one: Modifier, other: Modifier) -> Modifier:
    kept = {each.action: each.number for each in (one, other)}
    return Modifier(Action.KEEP_ENDS, kept.get(Action.KEEP_HIGHEST, 0), lowest=kept.get(Action.KEEP_LOWEST, 0))
