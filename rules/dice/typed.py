"""The text as people type it: odd characters, a comment at the end, and the words adv and dis.

Characters are replaced one for one, so a place in the folded text is the same place in what was typed.
"""

import re
import string
import unicodedata
from dataclasses import dataclass

from rules.dice.errors import DiceError
from rules.dice.limits import MAX_CHARACTERS, MAX_DEPTH

# Not NFKC, which would read 1d6² as 1d62.
FOLDED = str.maketrans(
    {chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)}
    | dict(zip(string.ascii_uppercase, string.ascii_lowercase, strict=True))
    | dict.fromkeys("−‐‑‒–—﹣", "-")
    | dict.fromkeys("×✕∗⋅", "*")
    | dict.fromkeys("÷∕", "/")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | {chr(code): " " for code in range(0x3001) if chr(code).isspace()}
)

PIECES = re.compile(r"\[[^\[\]]*\]|@\{[^{}]*\}|[^ ]")
EDGE = re.compile(r"(adv|dis)(?![\w'’]|-[^\W\d])")
# What may follow a space and still be part of the roll.
NOTATION = re.compile(
    r"""(d|k|kh|kl|dh|dl|ph|pl|x|xo|e|r|ro|rr|ra|mi|ma|min|max|cs|df|f|times)(?=[0-9<>=%])
      | (k|kh|kl|dh|dl|ph|pl|xo|ro|rr|df|daro|s|sa|sd|x|times)(?![\w'’]|-[^\W\d]{2})
      | d[ ]+[0-9%]
      | (floor|ceil|round|abs|min|max)\(""",
    re.VERBOSE,
)
AWAITS_A_VALUE = re.compile(r"([-+*/<>=,]|times| x) *$")
ADDED_DICE = re.compile(r"[-+] *[0-9]*d[0-9%]")


@dataclass(frozen=True)
class Typed:
    text: str
    roll: str
    comment: str
    edge: re.Match[str] | None

    def words(self, start: int, end: int | None) -> str:
        """A label or a name, in its own letters."""
        return " ".join(self.text[start:end].split())

    def respelt(self, start: int, end: int, *spellings: str) -> tuple[str, ...]:
        return tuple(self.text[:start] + spelling + self.text[end:] for spelling in spellings)


def read(text: str) -> Typed:
    _check_characters(text)
    folded = text.translate(FOLDED)
    end, edge = _comment_start(folded), None
    while word := EDGE.match(folded, end):
        if edge:
            raise DiceError("Say adv or dis only once.", end)
        edge = word
        folded = f"{folded[:end]}   {folded[word.end() :]}"
        end = _comment_start(folded)
    if not folded[:end].strip():
        problem = "That is a comment with no roll before it." if folded.strip() else "There is nothing to roll."
        raise DiceError(f"{problem} Type a roll such as 2d6+1.", 0)
    marked = folded.startswith("#", end)
    if not marked:
        _check_no_dice_are_lost(text, folded, end)
    return Typed(text, folded[:end].rstrip(), " ".join(text[end + marked :].split()), edge)


def _check_characters(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise DiceError(f"A roll can be at most {MAX_CHARACTERS} characters long.", MAX_CHARACTERS)
    for at, character in enumerate(text):
        if unicodedata.category(character) in ("Cc", "Cs") and not character.isspace():
            raise DiceError("There is an unprintable character here.", at)


def _comment_start(folded: str) -> int:
    depth = 0
    for piece in PIECES.finditer(folded):
        at = piece.start()
        if piece[0] == "#" or (depth == 0 and _starts_prose(folded, at)):
            return at
        depth += (piece[0] in "({") - (piece[0] in ")}")
        if depth > MAX_DEPTH:
            raise DiceError(f"Brackets can be at most {MAX_DEPTH} deep.", at)
    return len(folded)


def _starts_prose(folded: str, at: int) -> bool:
    before = folded[:at]
    if not before.endswith(" ") or before.isspace() or AWAITS_A_VALUE.search(before):
        return False
    word = folded[at:].removeprefix("(") or "("
    wordlike = word[0].isalpha() or word[0] in "\"'" or unicodedata.category(word[0]) in ("So", "Pi", "Ps")
    return wordlike and word[0] not in "([{" and not NOTATION.match(word)


def _check_no_dice_are_lost(text: str, folded: str, start: int) -> None:
    """In "1d8 slashing + 2d6" the 2d6 would silently become part of the comment."""
    if added := ADDED_DICE.search(folded, start):
        roll, label, rest = text[:start].rstrip(), text[start : added.start()].strip(), text[added.start() :]
        raise DiceError(
            "These dice come after a comment. Put a label in [square brackets], or start the comment with #.",
            added.start(),
            (f"{roll}[{label}] {rest}", f"{roll} # {text[start:]}"),
        )
