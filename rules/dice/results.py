"""A finished roll, as it is stored and shown."""

from itertools import groupby
from typing import Annotated, Literal

from pydantic import BaseModel, Field


class Face(BaseModel, frozen=True):
    """One die as it lies. `value` is what it is worth after bounds, compounding or penetration.

    A die that was re-rolled is also `dropped`, so the dice that count are exactly those not dropped.
    """

    kind: Literal["die"] = "die"
    sides: int
    fate: bool = False
    value: int
    dropped: bool = False
    exploded: bool = False
    rerolled: bool = False
    success: bool = False
    failure: bool = False

    def __str__(self) -> str:
        text = f"{self.value}{'!' * self.exploded}{'✓' * self.success}{'✗' * self.failure}"
        return f"~{text}~" if self.dropped else text


class Sign(BaseModel, frozen=True):
    """What stands between the dice: an operator, a bracket, a number or a label."""

    kind: Literal["text"] = "text"
    text: str

    def __str__(self) -> str:
        return self.text


class Result(BaseModel, frozen=True):
    notation: str
    comment: str = ""
    total: int
    faces: tuple[int, ...] = ()
    counts_successes: bool = False
    parts: tuple[Annotated[Face | Sign, Field(discriminator="kind")], ...] = ()

    def __str__(self) -> str:
        line = f"{self.notation}: {self._working()} = {self.total}"
        if self.counts_successes:
            line += " success" if self.total == 1 else " successes"
        return f"{line} # {self.comment}" if self.comment else line

    def _working(self) -> str:
        words: list[str] = []
        for kind, run in groupby(self.parts, lambda part: part.kind):
            texts = [str(part) for part in run]
            words += [f"[{', '.join(texts)}]"] if kind == "die" else texts
        line = ""
        for word in words:
            joined = not line or line[-1] in "({" or word[0] in ")},"
            line += word if joined else f" {word}"
        return line
