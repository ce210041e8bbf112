"""How a lower floor learns of a higher one. Each app fills the registries in its `ready()`."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Generic, ParamSpec, TypeVar

T = TypeVar("T")
P = ParamSpec("P")


class Registry(Mapping[str, T]):
    """Things by name, in the order in which they were added."""

    def __init__(self, noun: str, name_of: Callable[[T], str] = attrgetter("name")) -> None:
        self._noun, self._name_of = noun, name_of
        self._things: dict[str, T] = {}

    def add(self, *things: T) -> None:
        for thing in things:
            if (name := self._name_of(thing)) in self._things:
                raise ValueError(f"The {self._noun} “{name}” is registered twice.")
            self._things[name] = thing

    def __getitem__(self, name: str) -> T:
        if name not in self._things:
            raise KeyError(f"The {self._noun} “{name}” is not registered. Add it in its app's ready().")
        return self._things[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def __len__(self) -> int:
        return len(self._things)


def dotted_name(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


class Hook(Registry[Callable[P, None]], Generic[P]):
    """Functions that take part in a lower floor's action, inside its transaction."""

    def __init__(self) -> None:
        super().__init__("hook function", dotted_name)

    def run(self, *arguments: P.args, **named: P.kwargs) -> None:
        for function in self.values():
            function(*arguments, **named)
