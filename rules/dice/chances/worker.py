"""The process that works out large odds: a pickled tree in, a pickled answer out."""

import os
import pickle
import sys

from rules.dice.chances.budget import MOST_STEPS, Budget, OverBudget
from rules.dice.chances.calculation import calculate
from rules.dice.chances.odds import Odds
from rules.dice.errors import DiceError
from rules.dice.syntax import Node


def answer(root: Node) -> Odds | DiceError | None:
    try:
        return calculate(root, Budget(MOST_STEPS))
    except OverBudget:
        return None
    except DiceError as error:
        return error


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # Low priority, so that the site stays quick to roll.
    # icepool recurses once for each face of a pool.
    sys.setrecursionlimit(50_000)
    pickle.dump(answer(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
