import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.dice import Dice, SeededDice, SystemDice
from rules.games import game_named
from rules.inputs import Values
from rules.props import PropKind
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.simulation.generation import generate

MOST_AT_ONCE = 100_000


class Command(BaseCommand):
    help = "Prints finished characters or props, with every choice made for them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help="the game's short name, such as bughunters")
        parser.add_argument("--setting", default="", metavar="S", help="one of the game's settings")
        parser.add_argument("--prop", metavar="KIND", help="make props of this kind instead of characters")
        parser.add_argument("--count", default="1", metavar="N", help="how many to make")
        parser.add_argument("--seed", metavar="K", help="any word or number; the same seed prints the same results")
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *args: Any, game: str, setting: str, seed: str | None, **options: Any) -> None:
        dice = SystemDice() if seed is None else SeededDice(seed)
        try:
            book = game_named(game.casefold()).rulebook(setting.casefold())
            kind = None if options["prop"] is None else book.game.prop_kind(options["prop"].casefold())
            for number in range(_count(str(options["count"]))):
                text = _prop(book, kind, dice, options["json"]) if kind else _character(book, dice, options["json"])
                self.stdout.write(f"\n{text}" if number and not options["json"] else text)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None


def _count(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= MOST_AT_ONCE):
        raise Refusal(f"--count must be a whole number from 1 to {MOST_AT_ONCE:,}.")
    return int(typed)


def _character(book: Rulebook, dice: Dice, as_json: bool) -> str:
    made = generate(book, dice)
    if as_json:
        return _json_line(book, name=made.name, sheet=made.sheet.stored())
    return f"{made.name}\n{book.game.as_text(book, made.sheet)}"


def _prop(book: Rulebook, kind: PropKind[Any], dice: Dice, as_json: bool) -> str:
    made = kind.generate(book, Values.of(kind.generation_inputs(book), {}), dice)
    if as_json:
        return _json_line(book, prop=kind.slug, name=made.name, sheet=made.sheet.stored())
    return f"{made.name}\n{kind.as_text(book, made)}"


def _json_line(book: Rulebook, **facts: object) -> str:
    return json.dumps({"game": book.game.slug, "setting": book.setting, **facts})
