"""The text as people type it: odd characters, a comment at the end, and rules in words.

Characters are replaced one for one, so a place in the folded text is the same place in what was typed.
"""

import re
import string
import unicodedata
from dataclasses import dataclass, replace

from rules.dice.comments import check_comment
from rules.dice.errors import DiceError
from rules.dice.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_PHRASES
from rules.dice.phrases import OPERATORS, Phrase, phrases_in

# Not NFKC, which would read 1d6² as 1d62.
FOLDED = str.maketrans(
    {chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)}
    | dict(zip(string.ascii_uppercase, string.ascii_lowercase, strict=True))
    | dict.fromkeys("−‐‑‒–—﹣➖", "-")
    | dict.fromkeys("﹢➕", "+")
    | dict.fromkeys("×✕✖∗⋅", "*")
    | dict.fromkeys("÷∕➗", "/")
    | dict.fromkeys("\u200b\u2060\ufe0f\ufeff", " ")
    | {chr(code): " " for code in range(0x3001) if chr(code).isspace()}
)

PIECES = re.compile(r"\[[^\[\]]*\]|@\{[^{}]*\}|[^ ]")
UNREAD = re.compile(r"\[[^\[\]]*\]|@\{[^{}]*\}|@\w+|#.*")
NEGATED = re.compile(r"\b(?:no|not|never|if|unless)\b")
OPERATOR = re.compile(rf"(?:{'|'.join(OPERATORS)})(?= *(?:[0-9(@]|d[0-9%]))")
REPEATED = re.compile(r" *[0-9]+ *# *[0-9]*d[0-9%f]")
TIMES_OR_REPEATED = re.compile(r" *[0-9]+(x) +[0-9]*d[0-9%f]")
# These may follow a number with no space between, as in 2d4+2HP.
UNITS = "hp|gp|sp|cp|pp|ep|xp|gc|ft|yds?|km|lbs?|kg|oz|mins?|hrs?|dmg|days?|str|dex|con|int|wis|cha|san"
UNIT = re.compile(rf"(?<=[0-9])(?:{UNITS})(?![\w(])")
# What may follow a space and still be part of the roll.
NOTATION = re.compile(
    r"""(d|k|kh|kl|dh|dl|ph|pl|x|xo|e|r|ro|rr|ra|mi|ma|min|max|cs|cf|df|f|ms|sf|times)(?=[0-9<>=%≤≥≠]|!=)
      | (k|kh|kl|dh|dl|ph|pl|xo|ro|rr|df|daro|mt|uo|s|sa|sd|x|times)(?![\w'’]|-[^\W\d]{2})
      | d[ ]+[0-9%]
      | (floor|ceil|round|abs|min|max)\(""",
    re.VERBOSE,
)
AWAITS_A_VALUE = (*"-+*/<>=,≤≥≠", "times", " x")


@dataclass(frozen=True)
class Typed:
    text: str
    roll: str
    comment: str
    comment_start: int
    phrases: tuple[Phrase, ...]

    def words(self, start: int, end: int | None) -> str:
        """A label or a name, in its own letters."""
        return " ".join(self.text[start:end].split())

    def respelt(self, start: int, end: int, *spellings: str) -> tuple[str, ...]:
        return tuple(self.text[:start] + spelling + self.text[end:] for spelling in spellings)

    def commented(self, roll: str) -> str:
        return f"{roll} # {self.comment}" if self.comment else roll

    def in_comment(self, at: int) -> bool:
        """Whether other words of the comment come before that place."""
        return bool(self.comment and self.text[self.comment_start : at].strip())

    def marked_at(self, phrase: int) -> str:
        """The text with a # put before the phrase that starts there, or before the comment that holds it."""
        if self.in_comment(phrase):
            return self.commented(self.text[: self.comment_start])
        return f"{self.text[:phrase]} # {self.text[phrase:].lstrip(',;: ')}"


def read(text: str) -> Typed:
    _check_characters(text)
    folded, phrases = _without_phrases(text.translate(FOLDED))
    end = _comment_start(folded)
    if not folded[:end].strip():
        problem = "That is a comment with no roll before it." if folded.strip() else "There is nothing to roll."
        raise DiceError(f"{problem} Type a roll such as 2d6+1.", 0)
    marked = folded.startswith("#", end)
    typed = Typed(text, folded[:end].rstrip(), " ".join(text[end + marked :].split()), end, tuple(phrases))
    if len(edges := [each for each in phrases if each.is_an_edge and not each.doubtful]) > 1:
        raise DiceError("Say adv or dis only once.", edges[1].start, (typed.marked_at(edges[0].start),))
    if REPEATED.match(folded):
        raise DiceError("A roll cannot be repeated. Put each in [[double brackets]], or roll them one by one.", end)
    if times := TIMES_OR_REPEATED.match(folded):
        raise DiceError(
            "This could multiply the roll or repeat it. To repeat it, put each in [[double brackets]].",
            times.start(1),
            typed.respelt(*times.span(1), "*"),
        )
    if not marked:
        check_comment(text, _unread(folded, phrases), end)
    return typed


def _without_phrases(folded: str) -> tuple[str, list[Phrase]]:
    """Blanks the phrases after the roll, so that notation can follow them. Those in the comment stay."""
    phrases: list[Phrase] = []
    for phrase in phrases_in(UNREAD.sub(lambda found: "_" * len(found[0]), folded)):
        if len(phrases) == MAX_PHRASES:
            raise DiceError(f"A roll can have at most {MAX_PHRASES} rules in words.", phrase.start)
        folded = _with_signs(folded, phrase.start)
        in_comment = bool(folded[_comment_start(folded) : phrase.start].strip())
        if in_comment and not (phrase.announced and not NEGATED.search(folded, 0, phrase.start)):
            phrase = replace(phrase, doubtful=True)
        if not (in_comment or phrase.doubtful):
            folded = _blanked(folded, phrase.start, phrase.end)
        phrases.append(phrase)
    return _with_signs(folded, len(folded)), phrases


def _with_signs(folded: str, stop: int) -> str:
    """Where "plus 3" would begin the comment, it becomes "+    3"."""
    at = 0 if OPERATOR.search(folded) else stop
    while at < stop and (word := OPERATOR.match(folded, _comment_start(folded, at))) and (at := word.start()) < stop:
        folded = folded[: word.start()] + OPERATORS[word[0]].ljust(len(word[0])) + folded[word.end() :]
    return folded


def _unread(folded: str, phrases: list[Phrase]) -> str:
    for phrase in phrases:
        folded = _blanked(folded, phrase.start, phrase.end)
    return folded.partition("#")[0]


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _check_characters(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise DiceError(f"A roll can be at most {MAX_CHARACTERS} characters long.", MAX_CHARACTERS)
    for at, character in enumerate(text):
        if unicodedata.category(character) in ("Cc", "Cs") and not character.isspace():
            raise DiceError("There is an unprintable character here.", at)


def _comment_start(folded: str, start: int = 0) -> int:
    depth = 0
    for piece in PIECES.finditer(folded, start):
        at = piece.start()
        if piece[0] == "#" or (depth == 0 and _starts_prose(folded, at)):
            return at
        depth += (piece[0] in "({") - (piece[0] in ")}")
        if depth > MAX_DEPTH:
            raise DiceError(f"Brackets can be at most {MAX_DEPTH} deep.", at)
    return len(folded)


def _starts_prose(folded: str, at: int) -> bool:
    if UNIT.match(folded, at) and "@" not in folded[:at].rpartition(" ")[2]:
        return True
    before = folded[:at]
    if not before.endswith(" ") or before.isspace() or before.rstrip().endswith(AWAITS_A_VALUE):
        return False
    word = folded[at:].removeprefix("(") or "("
    wordlike = word[0].isalpha() or word[0] in "\"'" or unicodedata.category(word[0]) in ("So", "Pi", "Ps")
    return wordlike and word[0] not in "([{" and not NOTATION.match(word)
