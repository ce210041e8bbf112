"""All that is stored of a procedure: its answers and its dice, under the keys of their prompts."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, JsonValue

from rules.dice import Dice, DiceError, Face, Result, roll, score
from rules.procedures.prompts import Decision, Roll

# Every request replays a whole lifepath, and the same few rolls recur.
_scored = lru_cache(maxsize=4096)(score)


class Throw(BaseModel, frozen=True):
    key: str
    dice: str
    title: str
    faces: tuple[int, ...]
    typed: bool = False  # read off real dice
    target: str = ""

    @property
    def result(self) -> Result:
        return _scored(self.dice, self.faces)

    def scored_as(self, dice: str) -> Result | None:
        """What the faces come to in another roll of the same dice: 2d6+1 and 2d6+2, but not 2d8."""
        try:
            result = _scored(dice, self.faces)
        except DiceError:
            return None
        return result if dice == self.dice or _shapes(result) == _shapes(self.result) else None


def _shapes(result: Result) -> list[tuple[int, bool]]:
    return [(part.sides, part.fate) for part in result.parts if isinstance(part, Face)]


class Record(BaseModel):
    answers: dict[str, JsonValue] = {}
    # Never taken back, so that going back and forth cannot earn a second roll.
    throws: list[Throw] = []
    # Answers taken back, to fill the form in again.
    withdrawn: dict[str, JsonValue] = {}
    premises: dict[str, JsonValue] = {}  # of the answers

    def knows(self, key: str) -> bool:
        return key in self.answers or any(throw.key == key for throw in self.throws)

    def answer(self, prompt: Decision[Any], stored: JsonValue) -> None:
        prompt.accept(stored)
        self.answers[prompt.key] = stored
        self.withdrawn.pop(prompt.key, None)
        self.premises.pop(prompt.key, None)
        if prompt.premise is not None:
            self.premises[prompt.key] = prompt.premise

    def previous(self, prompt: Decision[Any]) -> JsonValue:
        """The last answer to it, to fill its form in again."""
        stored = self.answers.get(prompt.key, self.withdrawn.get(prompt.key))
        return prompt.updated(stored, self.premises.get(prompt.key))

    def throw(self, prompt: Roll, dice: Dice) -> Throw:
        return self._keep(prompt, roll(prompt.dice, dice), typed=False)

    def enter(self, prompt: Roll, faces: Iterable[int]) -> Throw:
        return self._keep(prompt, score(prompt.dice, tuple(faces)), typed=True)

    def withdraw(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key in self.answers:
                self.withdrawn[key] = self.answers.pop(key)

    def _keep(self, prompt: Roll, result: Result, *, typed: bool) -> Throw:
        throw = Throw(
            key=prompt.key, dice=prompt.dice, title=prompt.title, faces=result.faces, typed=typed, target=prompt.target
        )
        self.throws.append(throw)
        return throw
