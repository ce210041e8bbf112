import json
from collections.abc import Iterator
from typing import Any

from rules.dice import Odds, odds, percent
from rules.dice.chart import chart
from rules.management.dice_command import DiceCommand, pointing_at

LONGEST_BAR = 40


class Command(DiceCommand):
    help = "Prints the exact odds of a roll."

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        text = " ".join(words)
        with pointing_at(text):
            found = odds(text)
        self.stdout.write(as_json(found) if options["json"] else "\n".join(as_table(found)))


def as_json(found: Odds) -> str:
    return json.dumps(
        {
            "notation": found.notation,
            "mean": found.mean,
            "chances": {total: float(chance) for total, chance in found.chances.items()},
            "open_ended": found.open_ended,
            "remainder": float(found.remainder),
        }
    )


def as_table(found: Odds) -> Iterator[str]:
    drawing = chart(found)
    tallest = max(bar.chance for bar in drawing.bars)
    width = max(len("total"), *(len(bar.name) for bar in drawing.bars))
    yield drawing.description
    yield f"{'total':>{width}}   chance  at least"
    for bar in drawing.bars:
        blocks = "#" * round(LONGEST_BAR * bar.chance / tallest)
        yield f"{bar.name:>{width}}  {percent(bar.chance):>7}  {percent(bar.at_least):>8}  {blocks}".rstrip()
