"""Conditions. Each is named `kind_when`, so that two held effects never clash over one entry."""

import re

from rules.games.underground.data import CONDITIONS
from rules.games.underground.rows import ConditionRow
from rules.games.underground.sheet import Veteran
from rules.rulebook import Rulebook
from rules.sheets import Condition, free_id


def kind_of(condition: Condition) -> str:
    return re.sub(r"[-_][0-9].*", "", condition.id)


def began(condition: Condition) -> int | None:
    """Unknown for one that was added by hand."""
    found = re.search(r"_([0-9]+)", condition.id)
    return int(found[1]) if found else None


def state(sheet: Veteran, kind: str) -> Condition | None:
    return next((each for each in sheet.conditions if kind_of(each) == kind), None)


def rows_in_force(book: Rulebook, sheet: Veteran) -> list[ConditionRow]:
    return [row for kind in dict.fromkeys(map(kind_of, sheet.conditions)) if (row := book[CONDITIONS].get(kind))]


def name_of(book: Rulebook, kind: str) -> str:
    return row.name if (row := book[CONDITIONS].get(kind)) else kind.capitalize()


def impose(book: Rulebook, sheet: Veteran, kind: str, now: int, seconds: int | None, name: str = "") -> None:
    until = None if seconds is None else now + seconds
    if any(kind_of(each) == kind and each.until == until for each in sheet.conditions):
        return
    name = name or name_of(book, kind)
    sheet.conditions.append(Condition(id=free_id(sheet.conditions, f"{kind}_{now}"), name=name, until=until))


def lift(sheet: Veteran, *kinds: str) -> None:
    sheet.conditions = [each for each in sheet.conditions if kind_of(each) not in kinds]
