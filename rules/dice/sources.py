"""Where faces come from. The rules never reach for randomness themselves: dice are passed in."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.dice.errors import DiceError

T = TypeVar("T")


@dataclass(frozen=True)
class Die:
    sides: int
    fate: bool = False

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    def __str__(self) -> str:
        return "dF" if self.fate else f"d{self.sides}"


class Dice(Protocol):
    def throw(self, die: Die) -> int: ...


def one_of(choices: Sequence[T], dice: Dice) -> T:
    return choices[dice.throw(Die(len(choices))) - 1]


class SystemDice:
    """Dice for play, from the operating system's random source."""

    def throw(self, die: Die) -> int:
        return random.SystemRandom().choice(die.faces)


class SeededDice:
    """Dice that fall the same way for the same seed."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed)

    def throw(self, die: Die) -> int:
        # Python promises a stable sequence across versions for random() alone.
        return die.faces[int(self._random.random() * len(die.faces))]


class Scripted:
    """Faces known beforehand: real dice typed in, a replay or a test."""

    def __init__(self, *faces: int) -> None:
        self._faces = deque(faces)

    @property
    def unused(self) -> tuple[int, ...]:
        return tuple(self._faces)

    def throw(self, die: Die) -> int:
        if not self._faces:
            raise DiceError(f"Too few faces: this roll needs another {die}.")
        face = self._faces.popleft()
        if face not in die.faces:
            raise DiceError(f"A {die} shows {die.faces[0]} to {die.faces[-1]}, so it cannot show {face}.")
        return face
