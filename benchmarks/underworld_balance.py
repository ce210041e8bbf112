"""Measures the balance of the Underworld house tables over many careers.

    python -m benchmarks.underworld_balance [--careers 10000] [--terms 4] [--seed 1]

Every character re-enlists up to the last term and takes the wizard's advice on all other choices.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mean
from typing import Any

from rules.dice import Dice, SeededDice
from rules.game import Created
from rules.games.underworld.game import GAME
from rules.games.underworld.sheet import UnderworldSheet
from rules.procedures import Choose, Prompt, Record, Stage, autopilot, replay
from rules.rulebook import Rulebook


@dataclass
class Career:
    sheet: UnderworldSheet | None = None  # None if the character was lost
    enlisted: bool = False
    levels: list[int] = field(default_factory=list)  # in all, at the end of each finished term


def live(book: Rulebook, dice: Dice, terms: int, *, spend: bool) -> Career:
    career, advise = Career(), autopilot(dice)
    lifepath = GAME.create(book)
    opening = next(lifepath)
    assert isinstance(opening, Stage)
    sheet = opening.sheet
    assert isinstance(sheet, UnderworldSheet)

    def fill(prompt: Prompt[Any], record: Record) -> None:
        if isinstance(prompt, Choose) and prompt.key.endswith(".reenlist"):
            career.levels.append(sheet.skill_levels)
            record.answer(prompt, "reenlist" if len(career.levels) < terms else "muster-out")
        elif isinstance(prompt, Choose) and prompt.key.endswith(".points") and not spend:
            record.answer(prompt, "keep")
        else:
            advise(prompt, record)

    result = replay(lifepath, Record(), fill).result
    career.enlisted = sheet.terms > 0
    career.sheet = result.sheet if isinstance(result, Created) else None
    return career


def figures(careers: list[Career], terms: int) -> Iterator[tuple[str, str]]:
    enlisted = [career for career in careers if career.enlisted]
    sheets = [career.sheet for career in careers if career.sheet]
    gains = [after - before for career in enlisted for before, after in pairwise([0, *career.levels])]
    ranks = Counter(sheet.rank for sheet in sheets)
    yield "Rejected at enlistment", f"{1 - len(enlisted) / len(careers):.1%}"
    yield "Lost after enlisting", f"{(len(enlisted) - len(sheets)) / len(careers):.1%}"
    yield "Lost either way", f"{1 - len(sheets) / len(careers):.1%}"
    yield "Recruits who finish the first term", f"{mean(bool(each.levels) for each in enlisted):.1%}"
    yield f"Recruits who finish all {terms} terms", f"{mean(len(each.levels) == terms for each in enlisted):.1%}"
    yield "Skill levels in a finished term, mean", f"{mean(gains):.2f}"
    yield "Finished terms that give 2 to 4 levels", f"{mean(2 <= gain <= 4 for gain in gains):.1%}"
    yield "Connections at retirement, mean", f"{mean(len(sheet.connections) for sheet in sheets):.1f}"
    yield "Retire Made", f"{mean(sheet.made for sheet in sheets):.1%}"
    yield "Retire as a gang's Leader", f"{ranks['Leader'] / len(sheets):.1%}"
    yield "Retire as Kingpin", f"{ranks['Kingpin'] / len(sheets):.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--careers", type=int, default=10_000)
    parser.add_argument("--terms", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hoard", action="store_true", help="never spend a brownie point")
    parser.add_argument("--optional-survival", action="store_true")
    asked = parser.parse_args()
    book, dice = GAME.rulebook(options={"optional_survival": asked.optional_survival}), SeededDice(asked.seed)
    careers = [live(book, dice, asked.terms, spend=not asked.hoard) for _ in range(asked.careers)]
    for label, figure in figures(careers, asked.terms):
        print(f"{label:<42}{figure:>8}")


if __name__ == "__main__":
    main()
