"""Finding the rolls in a line of chat. Offsets turn a dice error's position into a place in the line."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.dice.errors import DiceError
from rules.dice.limits import MAX_INLINE_ROLLS

Secrecy = Literal["public", "gm", "blind", "private"]

COMMANDS: dict[str, Secrecy | None] = {
    "r": None,
    "roll": None,
    "pr": "public",
    "publicroll": "public",
    "gr": "gm",
    "gmr": "gm",
    "gmroll": "gm",
    "br": "blind",
    "blindroll": "blind",
    "sr": "private",
    "selfroll": "private",
}
# The space is optional before dice: a secret roll typed as /gr1d20 must not be said aloud.
COMMAND = re.compile(r"\s*/([A-Za-z]+?)(?:\s+|$|(?=[0-9({@]|[dD][0-9%]))")
INLINE = re.compile(r"\[\[((?>(?:[^\[\]]|\[[^\[\]]*\])*))\]\]")


@dataclass(frozen=True)
class RollCommand:
    """`secrecy` is None where the person's current setting applies."""

    expression: str
    offset: int
    secrecy: Secrecy | None


@dataclass(frozen=True)
class InlineRoll:
    expression: str
    offset: int


@dataclass(frozen=True)
class Speech:
    pieces: tuple[str | InlineRoll, ...]


def read_line(text: str) -> RollCommand | Speech:
    command = COMMAND.match(text)
    if command and (word := command[1].lower()) in COMMANDS:
        return RollCommand(text[command.end() :].rstrip(), command.end(), COMMANDS[word])
    pieces: list[str | InlineRoll] = []
    said = 0
    for earlier, inline in enumerate(INLINE.finditer(text)):
        if earlier == MAX_INLINE_ROLLS:
            raise DiceError(f"A line can hold at most {MAX_INLINE_ROLLS} rolls.", inline.start())
        pieces += [text[said : inline.start()], InlineRoll(inline[1], inline.start(1))]
        said = inline.end()
    return Speech(tuple(piece for piece in (*pieces, text[said:]) if piece))
