"""One move or stretch of time, with the keys and effects of all the Challenges in it."""

from collections import Counter
from contextlib import AbstractContextManager
from typing import TypeAlias

from rules.games.underground.mechanics import conditions
from rules.games.underground.sheet import Veteran
from rules.moves import Actor, Situation

Person: TypeAlias = Actor[Veteran]


class Scene:
    def __init__(self, situation: Situation[Veteran], *, asks: bool = True) -> None:
        self.situation = situation
        self.book = situation.book
        self.actor = situation.actor
        self.now = situation.now
        self.asks = asks  # passing time cannot stop to offer Karma
        self._used: Counter[str] = Counter()

    def key(self, name: str) -> str:
        self._used[name] += 1
        return name if self._used[name] == 1 else f"{name}-{self._used[name]}"

    def change(self, person: Person, label: str) -> AbstractContextManager[Veteran]:
        return self.situation.effect(person, label)

    def harm(self, person: Person, label: str) -> AbstractContextManager[Veteran]:
        """An effect that is held for the GM to apply, unless it is on the actor."""
        return self.situation.effect(person, label, held=person.id != self.actor.id)

    def impose(self, person: Person, kind: str, seconds: int | None) -> None:
        with self.harm(person, conditions.name_of(self.book, kind)) as sheet:
            conditions.impose(self.book, sheet, kind, self.now, seconds)
