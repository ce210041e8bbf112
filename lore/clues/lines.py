"""A list as people type or paste it: one item a line, with or without bullets, numbers and tick boxes."""

import re
from typing import NamedTuple

from rules.text.words import tidy

BULLET = re.compile(r"(?:[-+*–—](?: |$)|[•◦▪‣·] ?|\d{1,3}[.)](?: |$))?(?:\[(?P<box>[ xX])\](?: |$))?")


class TypedLine(NamedTuple):
    text: str
    ticked: bool = False


def lines_in(typed: str) -> list[TypedLine]:
    found = []
    for line in map(tidy, typed.splitlines()):
        bullet = BULLET.match(line)
        assert bullet
        if text := line[bullet.end() :]:
            found.append(TypedLine(text, bullet["box"] in ("x", "X")))
    return found
