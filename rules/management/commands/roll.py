import re
from argparse import ArgumentParser
from typing import Any

from rules.dice import SystemDice, read_faces, roll, score
from rules.management.dice_command import DiceCommand, pointing_at


class Command(DiceCommand):
    help = "Rolls dice, or scores the faces of real ones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--faces", metavar="3,4", help="the faces of real dice, in the order thrown")
        # Otherwise argparse takes the Fate faces of "--faces -1,0,1" for an option.
        parser._negative_number_matcher = re.compile(r"-[-+0-9,; ]+$")

    def handle(self, *args: Any, words: list[str], faces: str | None, **options: Any) -> None:
        text = " ".join(words)
        with pointing_at(faces or ""):
            real = None if faces is None else read_faces(faces)
        with pointing_at(text):
            result = roll(text, SystemDice()) if real is None else score(text, real)
        self.stdout.write(result.model_dump_json() if options["json"] else str(result))
