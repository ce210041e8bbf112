"""Keeps members' names unique within a campaign, so that they can be told apart in lists."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from campaigns.core.users import LONGEST_NAME, fold


def free_name(wanted: str, username: str, taken: Iterable[str]) -> str:
    """The name or, if that is taken, one such as “Dave (dkim)” or “Dave 2”."""
    folded = set(map(fold, taken))
    return next(name for name in _spellings(wanted, username) if fold(name) not in folded)


def stands_for(name: str, wanted: str, username: str) -> bool:
    """Whether `name` is one that `free_name` could have made from `wanted`."""
    number = name.rpartition(" ")[2]
    numbered = number.isdecimal() and name == _ending_in(wanted, number)
    return numbered or name in (wanted, _ending_in(wanted, f"({username})"))


def tell_apart(seats: Iterable[Any]) -> None:
    """Renames namesakes among one campaign's seats. Whoever is first in the list keeps the name."""
    seats, seen = list(seats), set()
    for seat in seats:
        if fold(seat.name) in seen:
            seat.name = free_name(seat.name, seat.user.username if seat.user else "", [each.name for each in seats])
            seat.save(update_fields=["name"])
        seen.add(fold(seat.name))


def _spellings(wanted: str, username: str) -> Iterator[str]:
    yield wanted
    if username and fold(username) != fold(wanted) and len(username) <= LONGEST_NAME // 2:
        yield _ending_in(wanted, f"({username})")
    yield from (_ending_in(wanted, str(number)) for number in count(2))


def _ending_in(name: str, ending: str) -> str:
    return f"{name[: LONGEST_NAME - len(ending) - 1].rstrip()} {ending}"
