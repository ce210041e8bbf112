"""The settings of the browser tests' server, whose dice start from the same seed in each test, unless it loads them."""

from functools import lru_cache

from rules.dice import SeededDice, SystemDice
from tests.server_settings import *  # noqa: F403
from tests.server_settings import DATA_DIR


@lru_cache(maxsize=1)
def dice_for(test):
    return SeededDice(1)


def throw(_, die):
    if (loaded := DATA_DIR / "loaded-dice").exists():
        return min(int(loaded.read_text()), die.faces[-1])
    return dice_for((DATA_DIR / "current-test").read_text()).throw(die)


SystemDice.throw = throw

PRIVATE_WEBHOOKS = True  # Their channel is on loopback.
