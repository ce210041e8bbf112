"""Sums that a game does for anyone at the table. Nothing is rolled, logged or stored."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rules.inputs import Input, Values
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class Answer:
    label: str
    value: str
    working: str = ""


class Calculator(ABC):
    slug: ClassVar[str]
    title: ClassVar[str]

    @abstractmethod
    def inputs(self, book: Rulebook) -> Sequence[Input]: ...

    @abstractmethod
    def work_out(self, book: Rulebook, values: Values) -> Sequence[Answer]:
        """Called as people type. It has no answers until there is enough to go on, and refuses what it cannot read."""
