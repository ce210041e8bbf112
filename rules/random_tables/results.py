"""What a result's words may hold: dice, and calls to other tables."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.secrets.marks import pieces_by_secrecy
from rules.words import plain, tidy

CALL = r"\[\[ *(?:(?P<times>[^\[\]:\n]{1,40}?) *[x×*] *)?(?i:table) *:(?P<name>[^\[\]\n]{1,200})\]\]"
BRACKETED = r"\[\[(?P<bracketed>(?:[^\[\]\n]|\[[^\[\]\n]{0,60}\]){1,200})\]\]"
TERM = r"(?:[0-9]{1,3}[dD]|d)(?:[0-9]{1,4}|%)"
FIGURE = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7}"
BARE = rf"(?<![\w/.#])(?P<bare>{TERM}(?: ?[-+−] ?(?:{TERM}|[0-9]{{1,4}})){{0,4}}(?: ?[x×*] ?(?:{FIGURE}))?)(?!\w)"
CALLS = re.compile(CALL)
PIECES = re.compile(f"{CALL}|{BRACKETED}|{BARE}")


@dataclass(frozen=True)
class Call:
    written: str
    name: str
    times: str = ""  # a number or dice


@dataclass(frozen=True)
class Throw:
    written: str
    expression: str


def table_key(name: str) -> str:
    """What two names share if they name the same table."""
    return plain(name)


def callable_name(name: str) -> str:
    """Square brackets would end a call early."""
    return tidy(name).replace("[", "(").replace("]", ")")


def pieces_of(text: str) -> Iterator[str | Call | Throw]:
    read = 0
    for found in PIECES.finditer(text):
        if words := text[read : found.start()]:
            yield words
        read = found.end()
        if found["name"]:
            yield Call(found[0], tidy(found["name"]), found["times"] or "")
        elif found["bare"]:
            yield Throw(found[0], _bare_expression(found["bare"]))
        else:
            yield Throw(found[0], found["bracketed"])
    if words := text[read:]:
        yield words


def _bare_expression(written: str) -> str:
    """In a book, "1d4+1 × 1,000" multiplies the whole sum."""
    dice, *factor = re.split("[x×*]", written.replace(",", "").replace(" ", ""))
    if not factor:
        return dice
    return f"({dice})*{factor[0]}" if re.search("[-+−]", dice) else f"{dice}*{factor[0]}"


def keys_called(text: str) -> set[str]:
    return {table_key(found["name"]) for found in CALLS.finditer(text)}


def with_call_renamed(text: str, old: str, new: str) -> str:
    def renamed(found: re.Match[str]) -> str:
        if table_key(found["name"]) != table_key(old):
            return found[0]
        return f"{text[found.start() : found.start('name')]}{new}]]"

    return CALLS.sub(renamed, text)


def without_calls(text: str, hidden: Callable[[str], bool]) -> str:
    """As if the calls whose keys are hidden had never been written."""
    left = CALLS.sub(lambda found: "\0" if hidden(table_key(found["name"])) else found[0], text)
    return _seamless(left.split("\0"))


def without_secrets(text: str) -> str:
    return _seamless([words for words, secret in pieces_by_secrecy(text) if not secret])


def _seamless(pieces: list[str]) -> str:
    """The space before each gap goes, unless it is all that would part two words."""
    if len(pieces) == 1:
        return pieces[0]
    kept = (piece if after[:1].isalnum() else piece.rstrip() for piece, after in pairwise([*pieces, ""]))
    return "".join(kept).strip()
