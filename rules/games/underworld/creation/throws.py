"""Throws against a target and rolls on a table, with brownie points offered after the dice fall."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import TypeVar

from rules.clock import counted
from rules.dice import plus
from rules.games.underworld.creation.life import Life
from rules.games.underworld.data import THROWS
from rules.games.underworld.mechanics.options import POINTS_ON_TABLES
from rules.games.underworld.mechanics.rolls import at_least
from rules.games.underworld.vocabulary import CHARACTERISTIC_IDS
from rules.procedures import Choose, Option, Procedure, Roll
from rules.tables import RangedRow, TableFile, written_span
from rules.text.words import signed

Ranged = TypeVar("Ranged", bound=RangedRow)
Bonus = tuple[int, str]

SPEND, KEEP = "spend-", "keep"
# What advice holds back for survival throws.
RESERVE = 2

# Each request to the wizard replays a whole career, and prompts are immutable, so they are cached.
_remembered = lru_cache(maxsize=4096)


class Stakes(Enum):
    VITAL = auto()
    ORDINARY = auto()
    NONE = auto()  # a success might bring nothing, so no points are taken for one


def bonuses(life: Life, throw_id: str) -> list[Bonus]:
    found = []
    for modifier in life.modifiers.get(throw_id, ()):
        characteristic = CHARACTERISTIC_IDS.get(modifier.asset)
        level = life.sheet.characteristics[characteristic] if characteristic else life.sheet.level(modifier.asset)
        if level is not None and modifier.covers(level):
            name = characteristic.label if characteristic else life.name_of(modifier.asset)
            found.append((modifier.bonus, f"{name} {level}"))
    return found


def summed(found: Sequence[Bonus]) -> int:
    return sum([bonus for bonus, _ in found])


def worded(found: Sequence[Bonus]) -> str:
    return ", ".join([f"{signed(bonus)} for {reason}" for bonus, reason in found])


def attempt(life: Life, name: str, title: str, target: int, found: Sequence[Bonus], dice: str = "2d6") -> Roll:
    return _against(life.key(name), title, target, tuple(found), dice)


@_remembered
def _against(key: str, title: str, target: int, found: tuple[Bonus, ...], dice: str) -> Roll:
    bonus = summed(found)
    chance = at_least(dice, target - bonus)
    return Roll(key, title, plus(dice, bonus), target=f"{target}+", working=worded(found), chance=chance)


def throw(
    life: Life,
    name: str,
    title: str,
    target: int,
    found: Sequence[Bonus] = (),
    *,
    dice: str = "2d6",
    stakes: Stakes = Stakes.ORDINARY,
) -> Procedure[bool]:
    rolled = yield from attempt(life, name, title, target, found, dice)
    short = target - rolled.total
    return short <= 0 or (yield from make_up(life, name, title, short, stakes))


def fixed_throw(
    life: Life, throw_id: str, *, name: str = "", title: str = "", stakes: Stakes = Stakes.ORDINARY
) -> Procedure[bool]:
    row = life.book[THROWS][throw_id]
    found = bonuses(life, throw_id)
    return throw(life, name or throw_id, title or row.name, row.target, found, dice=row.dice, stakes=stakes)


def make_up(life: Life, name: str, title: str, short: int, stakes: Stakes = Stakes.ORDINARY) -> Procedure[bool]:
    """Whether a failed throw is bought back. It is asked only of someone with enough points."""
    points = life.sheet.brownie_points
    if short > points or stakes is Stakes.NONE:
        return False
    worth_it = stakes is Stakes.VITAL or (short == 1 and points > RESERVE)
    question = f"{title} missed by {short}. Spend brownie points?"
    spent = yield from _spend(life, name, question, "The throw fails.", {short: "The throw succeeds."}, worth_it)
    return spent > 0


def _spend(life: Life, name: str, title: str, kept: str, offers: dict[int, str], worth_it: bool) -> Procedure[int]:
    sheet = life.sheet
    answer = yield from _offer(
        life.key(f"{name}.points"), title, kept, tuple(offers.items()), sheet.brownie_points, worth_it
    )
    if answer == KEEP:
        return 0
    cost = int(answer.removeprefix(SPEND))
    sheet.brownie_points -= cost
    return cost


@_remembered
def _offer(key: str, title: str, kept: str, offers: tuple[tuple[int, str], ...], points: int, worth_it: bool) -> Choose:
    options = [Option(f"{SPEND}{cost}", f"Spend {counted(cost, 'point')}", result) for cost, result in offers]
    advised = options[0].id if worth_it else KEEP
    held = f"You have {counted(points, 'brownie point')}. Any that are left carry into play."
    return Choose(key, title, (*options, Option(KEEP, "Keep them", kept)), help=held, advice=lambda dice: advised)


def consult(
    life: Life,
    name: str,
    title: str,
    table_file: TableFile[Ranged],
    reading: Callable[[Ranged], str],
    *,
    column: str = "",
    found: Sequence[Bonus] = (),
    dreaded: Callable[[Ranged], bool] | None = None,
    of_use: Callable[[Ranged], bool] = lambda row: True,
) -> Procedure[Ranged]:
    """Rolls on a table, whose rows `reading` puts in words.

    Points are offered on a `dreaded` row and, if the campaign has that option, on any row. They buy only one `of_use`.
    """
    table = life.book[table_file]
    lines = legend(life, table_file, reading, column)
    total = (yield from _on_table(life.key(name), title, life.book.dice_of(table_file), tuple(found), lines)).total
    bad = dreaded is not None and dreaded(table.at(total))

    def row(points: int) -> Ranged:
        return table.at(total + points)

    spent = yield from raise_roll(
        life, name, title, lambda points: reading(row(points)), bad=bad, of_use=lambda points: of_use(row(points))
    )
    return row(spent)


def raise_roll(
    life: Life, name: str, title: str, bought: Callable[[int], str], *, bad: bool = False, of_use: Callable[[int], bool]
) -> Procedure[int]:
    """The points spent on a roll on a table. `bought` is the result that so many would give, in words."""
    if not (bad or life.book.options.flag(POINTS_ON_TABLES.name)):
        return 0
    cheapest: dict[str, int] = {}
    for cost in range(life.sheet.brownie_points + 1):
        cheapest.setdefault(bought(cost), cost)
    if offers := {cost: result for result, cost in cheapest.items() if cost and of_use(cost)}:
        return (yield from _spend(life, name, f"{title}: spend brownie points?", bought(0), offers, bad))
    return 0


@_remembered
def _on_table(key: str, title: str, dice: str, found: tuple[Bonus, ...], lines: str) -> Roll:
    return Roll(key, title, plus(dice, summed(found)), help=lines, working=worded(found))


def legend(life: Life, table_file: TableFile[Ranged], reading: Callable[[Ranged], str], column: str = "") -> str:
    place = (table_file.path, column)
    if place not in life.legends:
        rows = sorted(life.book[table_file], key=lambda row: row.low)
        life.legends[place] = lines_of([(written_span(row.low, row.high), reading(row)) for row in rows])
    return life.legends[place]


def lines_of(results: Sequence[tuple[str, str]]) -> str:
    """A table on one line, which never breaks between a roll and its result."""
    return "\N{NO-BREAK SPACE}· ".join([f"{rolled}:\N{NO-BREAK SPACE}{result}" for rolled, result in results])
