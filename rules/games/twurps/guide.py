"""A background as its reference page introduces it."""

from dataclasses import dataclass

from rules.games.twurps.data import MECHANICS, TECHNOLOGY, VEHICLES, WORLD
from rules.games.twurps.mechanics.background import available, peoples
from rules.games.twurps.mechanics.coins import coinage
from rules.games.twurps.mechanics.equipment import wares
from rules.games.twurps.mechanics.jobs import wage_in_words
from rules.games.twurps.mechanics.options import pay_of
from rules.games.twurps.rows.background import Branch
from rules.games.twurps.sheet import Job, Person
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class Gazetteer:
    passages: dict[str, str]
    peoples: list[str]
    technology: tuple[Branch, ...]
    vehicles: list[tuple[str, list[str]]]  # by how they travel
    coins: str
    wage: str
    savings: str
    prices: list[tuple[str, list[tuple[str, str]]]]  # by group
    mechanics: set[str]


def survey(book: Rulebook) -> Gazetteer:
    currency = coinage(book)
    vehicles: dict[str, list[str]] = {}
    for row in book[VEHICLES]:
        if available(book, row.needs):
            vehicles.setdefault(row.travels or "Other", []).append(row.name)
    prices: dict[str, list[tuple[str, str]]] = {}
    for ware in wares(book):
        prices.setdefault(ware.group, []).append((ware.item.name, ware.ticket(currency)))
    largest, *smaller = currency.coins
    change = "".join(f" = {largest.worth // coin.worth:,} × {coin.name}" for coin in smaller)
    return Gazetteer(
        passages={row.id: row.text for row in book[WORLD]},
        peoples=[people.name for people in peoples(book)],
        technology=book[TECHNOLOGY].rows,
        vehicles=list(vehicles.items()),
        coins=f"{largest.name} ({currency.show(largest.worth)}){change}",
        wage=wage_in_words(book, Person(job=Job(rank=1))),
        savings=_savings(book),
        prices=list(prices.items()),
        mechanics={row.id for row in book[MECHANICS] if row.used},
    )


def _savings(book: Rulebook) -> str:
    pay = pay_of(book)
    by_wage = pay.savings_stat and f"Wage × {pay.savings_stat.label} ÷ {pay.savings_divisor}"
    by_status = pay.savings_dice and f"{pay.savings_dice} × a sum set by family status"
    return ", plus ".join(filter(None, (by_wage, by_status))) or "None"
