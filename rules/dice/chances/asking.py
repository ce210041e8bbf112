"""Where odds are worked out: small rolls in this process, and large ones in a worker, so that no roll waits."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from rules.dice.chances.budget import MOST_TOTALS, QUICK_STEPS, Budget, OverBudget
from rules.dice.chances.odds import Odds
from rules.dice.errors import DiceError
from rules.dice.rolling import prepare
from rules.dice.syntax import Node, Number, Term, walk

TIME_LIMIT_SECONDS = 10
# Each one also holds a page thread while it waits, so further askers are turned away and not queued.
MOST_WORKERS = 3
MOST_WORKERS_FOR_AN_ASKER = 2
ASKER: ContextVar[int] = ContextVar("asker", default=0)  # A campaign's id, so that no one campaign takes every worker.
TOO_LARGE = "That roll is too large for exact odds. Try fewer or smaller dice."

_askers: list[int] = []
_askers_lock = threading.Lock()


def odds(text: str, values: Mapping[str, int] | None = None) -> Odds:
    found = _find(prepare(text, values).root)
    if found is None:
        raise DiceError(TOO_LARGE)
    return found


@lru_cache(maxsize=1024)
def quick_odds(text: str) -> Odds | None:
    """For a page full of buttons, which cannot wait: None wherever `odds` would be slow or would refuse."""
    try:
        return _find(prepare(text, None).root, patient=False)
    except DiceError:
        return None


@lru_cache(maxsize=128)
def _find(root: Node, *, patient: bool = True) -> Odds | None:
    """None stands for "too large", so that the cache remembers that too."""
    if any(_has_too_many_totals(node) for node in walk(root)):
        return None
    # icepool is slow to import, and most processes never need it.
    from rules.dice.chances.calculation import calculate

    try:
        return calculate(root, Budget(QUICK_STEPS))
    except OverBudget as over:
        return None if over.hopeless or not patient else _ask_a_worker(root)


def _has_too_many_totals(node: Node) -> bool:
    match node:
        case Term(Number(count), die, ()):
            return count * (die.sides - 1) >= MOST_TOTALS
        case Term(_, die):
            return die.sides > MOST_TOTALS
    return False


@contextmanager
def worker_place() -> Iterator[None]:
    asker = ASKER.get()
    with _askers_lock:
        if len(_askers) >= MOST_WORKERS or _askers.count(asker) >= MOST_WORKERS_FOR_AN_ASKER:
            raise DiceError("Other large odds are being worked out. Try again in a few seconds.")
        _askers.append(asker)
    try:
        yield
    finally:
        with _askers_lock:
            _askers.remove(asker)


@worker_place()
def _ask_a_worker(root: Node) -> Odds | None:
    try:
        finished = subprocess.run(
            [sys.executable, "-m", "rules.dice.chances.worker"],
            input=pickle.dumps(root),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[3],
            timeout=TIME_LIMIT_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise DiceError("Those odds took too long to work out. Try fewer or smaller dice.") from None
    answer: Odds | DiceError | None = pickle.loads(finished.stdout)
    if isinstance(answer, DiceError):
        raise answer
    return answer
