import unicodedata
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import BaseCommand, CommandError

from rules.dice import DiceError


class DiceCommand(BaseCommand):
    """A command that takes a roll, and needs no database."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="EXPR", help="the roll, after -- if it starts with a minus")
        parser.add_argument("--json", action="store_true", help="print one JSON object")


@contextmanager
def pointing_at(typed: str) -> Iterator[None]:
    """Turns a dice error into the command's refusal, with a caret under the place in `typed`."""
    try:
        yield
    except DiceError as error:
        lines = [error.message]
        if error.position is not None and typed:
            shown = "".join(character if character.isprintable() else " " for character in typed)
            lines += [f"  {shown}", f"  {' ' * sum(map(_columns, shown[: error.position]))}^"]
        if error.offers:
            lines.append(f"Did you mean {' or '.join(error.offers)}?")
        raise CommandError("\n".join(lines)) from None


def _columns(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
