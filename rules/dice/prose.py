"""Finding rolls among words: in chat, in a table's rows and on a page.

Every pattern here looks a bounded way ahead, so the time taken follows the length of the text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from rules.dice.bare import bare_formulas
from rules.dice.dialects import from_foundry, from_obsidian
from rules.dice.errors import DiceError
from rules.dice.likely_mistakes import BY_DIGITS
from rules.dice.limits import MAX_CHARACTERS
from rules.dice.rolling import validate
from rules.dice.secrecy import COMMAND, COMMANDS, SHORTEST, Secrecy
from rules.dice.showing import simplified

OPENING = re.compile(r"\[\[|(?<!`)`{1,3} ?dice")
BRACKETED = re.compile(rf"\[\[((?>(?:[^\[\]]|\[[^\[\]]{{0,{MAX_CHARACTERS}}}+\]){{0,{2 * MAX_CHARACTERS}}}))\]\]")
BRACED_LABEL = re.compile(r"\{([^{}\n]{1,200})\}")
BAR = re.compile(r"\\?\|(?![^\[\]]*\])")  # A Markdown table escapes it. One inside a [label] parts nothing.
CODE = re.compile(rf"(`{{1,3}}) ?dice(?:[-+]|-mod)?: *+([^`\n]{{1,{MAX_CHARACTERS}}}+)\1(?!`)")
TEXT_FLAG = re.compile(r"\|text\((.*)\)")
ROUNDING_FLAG = re.compile(r"\|(ceil|round)\b")
DAMAGE = ("damage", "heal", "healing")
DAMAGE_OPTION = re.compile(r"\b(?:formula|type)=|\b(?:average|extended|format)(?:=\w+)?")
HAS_DICE = re.compile(r"(?<![a-z])d[\d%f]", re.IGNORECASE)

Total = TypeVar("Total")


@dataclass(frozen=True)
class ProseRoll:
    """`text[start:end]` is all that was written for the roll, and its formula begins at `offset`."""

    start: int
    end: int
    expression: str
    offset: int
    length: int = 0  # of the formula as written, which may be in another tool's spelling
    label: str = ""
    secrecy: Secrecy | None = None  # None where the roller's own setting applies
    certain: bool = True  # False for what may be something else: [[D20 Modern]] a link, and D12 a room

    @property
    def is_valid(self) -> bool:
        """Whether it can be rolled as it stands. Plain brackets need dice in them, or [[1984]] would be a roll."""
        try:
            return bool((self.certain or HAS_DICE.search(self.expression)) and validate(self.expression))
        except DiceError:
            return False

    @property
    def labelled(self) -> str:
        """The formula, with the label as its comment unless it has one."""
        return f"{self.expression} # {self.label}" if self.label and "#" not in self.expression else self.expression

    @property
    def to_send(self) -> str:
        """What a button posts as its `expression`. It names the secrecy, so that no caller can forget to."""
        return f"/{SHORTEST[self.secrecy]} {self.labelled}" if self.secrecy else self.labelled

    @property
    def shown(self) -> str:
        """What a reader sees on its button."""
        return self.label or self.formula

    @property
    def formula(self) -> str:
        """The formula for reading, with any comment after it."""
        return " ".join(simplified(self.expression).replace("#", " ", 1).split())

    def in_its_label(self, total: Total) -> list[str | Total]:
        """The words of a roll once it is made. In [[/r 2d6]]{2d6 rats}, the total takes the place of the dice."""
        formula = _skeleton(self.expression)
        if same := next((each for each in bare_rolls(self.label) if _skeleton(each.expression) == formula), None):
            pieces: list[str | Total] = [self.label[: same.start], total, self.label[same.end :]]
            return [piece for piece in pieces if piece != ""]
        is_the_formula = _skeleton(self.label) in ("", formula)
        return [total] if is_the_formula else [total, f" {self.label}"]


def marked_roll(text: str, at: int, stop: int | None = None) -> ProseRoll | None:
    """The roll whose brackets or backticks open at `at`. It may not be valid: chat explains why, a page shows words."""
    stop = len(text) if stop is None else stop
    if found := BRACKETED.match(text, at, stop):
        return _bracketed(found, BRACED_LABEL.match(text, found.end(), stop))
    if found := CODE.match(text, at, stop):
        return _obsidian(found)
    return None


def marked_rolls(text: str) -> Iterator[ProseRoll]:
    at = 0
    while opening := OPENING.search(text, at):
        if roll := marked_roll(text, opening.start()):
            yield roll
        at = roll.end if roll else opening.start() + 1


def bare_rolls(text: str) -> Iterator[ProseRoll]:
    """The dice in plain words, all of them valid. A formula that cannot be read whole is passed over."""
    for start, end, expression, certain in bare_formulas(text):
        yield ProseRoll(start, end, expression, start, end - start, certain=certain)


def _bracketed(found: re.Match[str], braced: re.Match[str] | None) -> ProseRoll | None:
    command = COMMAND.match(found[1])
    if command and command[1].lower() not in COMMANDS:
        return _damage(found, braced, command.end()) if command[1].lower() in DAMAGE else None
    skipped = command.end() if command else 0
    expression, *labels = BAR.split(found[1][skipped:], maxsplit=1)
    return ProseRoll(
        start=found.start(),
        end=(braced or found).end(),
        expression=from_foundry(expression) if command else BY_DIGITS.get(expression.strip().lower(), expression),
        offset=found.start(1) + skipped,
        length=len(expression),
        label=(braced[1] if braced else "".join(labels)).strip(),
        secrecy=COMMANDS[command[1].lower()] if command else None,
        certain=bool(command),
    )


def _damage(found: re.Match[str], braced: re.Match[str] | None, skipped: int) -> ProseRoll | None:
    """The [[/damage 2d6 fire]] of Foundry's D&D system, if it has one plain formula."""
    words = " ".join(DAMAGE_OPTION.sub("", found[1][skipped:]).split())
    roll = next(bare_rolls(words), None)
    if not roll or not re.fullmatch("[A-Za-z ]*", words[: roll.start] + words[roll.end :]):
        return None
    label = braced[1] if braced else words
    return ProseRoll(found.start(), (braced or found).end(), roll.expression, found.start(1), len(found[1]), label)


def _obsidian(found: re.Match[str]) -> ProseRoll | None:
    written = found[2].replace("\\|", "|")
    formula = from_obsidian(written.partition("|")[0].rstrip())
    if not formula or re.search(r"\[\[|\]\(|#|dv\(", formula):  # It may pick from a note, a tag or a query.
        return None
    if rounding := ROUNDING_FLAG.search(written):
        formula = f"{rounding[1]}({formula})"
    label, length = TEXT_FLAG.search(written), len(found[2].partition("|")[0].removesuffix("\\"))
    return ProseRoll(found.start(), found.end(), formula, found.start(2), length, label[1].strip() if label else "")


def _skeleton(formula: str) -> str:
    return re.sub(r"\[[^\[\]]*\]|#.*|[\s()]|\b1(?=d)", "", formula.lower())
