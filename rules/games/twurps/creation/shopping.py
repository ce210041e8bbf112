"""The wizard's visit to the shops."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pydantic import JsonValue

from rules.clock import counted
from rules.dice import Dice, one_of
from rules.games.twurps.data import ARMOUR, PRICES, WEAPONS
from rules.games.twurps.mechanics.coins import coinage
from rules.games.twurps.mechanics.equipment import arms, wares
from rules.games.twurps.props.computer_system.programs import programs_on_sale
from rules.games.twurps.sheet import Person
from rules.money import Currency
from rules.procedures import Choose, Option, Procedure, Tell, Write
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import find
from rules.wares import MOST_AT_ONCE, Ware, buy

DONE = "shopping.done"
MOST_PURCHASES = 60
USUAL_PURCHASES = 4


@dataclass(frozen=True, kw_only=True)
class NamePrice(Write):
    """A sum typed in the background's coins, for a ware whose price is "and up"."""

    ware: Ware
    currency: Currency
    purse: int

    def accept(self, stored: JsonValue) -> str:
        typed = super().accept(stored)
        agreed = self.currency.read(typed)
        if not self.ware.price <= agreed <= self.purse:
            raise Refusal(f"Pay from {self.currency.show(self.ware.price)} to {self.currency.show(self.purse)}.")
        return typed


@dataclass(frozen=True, kw_only=True)
class NameCount(Write):
    most: int

    def accept(self, stored: JsonValue) -> str:
        typed = super().accept(stored)
        if not (typed.isdecimal() and 1 <= int(typed) <= self.most):
            raise Refusal(f"Write a number from 1 to {self.most:,}.")
        return typed


def on_sale(book: Rulebook) -> list[Ware]:
    return [*wares(book), *programs_on_sale(book)]


def go_shopping(book: Rulebook, sheet: Person) -> Procedure[None]:
    listed, currency = {ware.item.id: ware for ware in on_sale(book)}, coinage(book)
    for visit in range(1, MOST_PURCHASES + 1):
        affordable = [ware for ware in listed.values() if ware.price <= sheet.money]
        if not affordable:
            return
        leave = Option(DONE, "That is all", "Keep the rest. You can buy more in play.")
        chosen = yield from Choose(
            f"shopping.{visit}",
            f"You have {currency.show(sheet.money)}. Buy {'anything else' if visit > 1 else 'something'}?",
            [leave, *(_option(sheet, ware, currency) for ware in listed.values())],
            advice=partial(_sensible, sheet, affordable, visit),
        )
        if chosen == DONE:
            return
        yield from _purchase(sheet, listed[chosen], currency, f"shopping.{visit}.{chosen}")


def _option(sheet: Person, ware: Ware, currency: Currency) -> Option:
    held = find(sheet.gear, ware.item.id)
    return Option(
        ware.item.id,
        f"{ware.item.name} · {ware.ticket(currency)}",
        ". ".join(filter(None, [ware.detail, f"You have {held.quantity}" if held else ""])),
        group=ware.group,
        barred="More than you have." * (ware.price > sheet.money),
    )


def _purchase(sheet: Person, ware: Ware, currency: Currency, key: str) -> Procedure[None]:
    name, price, count = ware.item.name, ware.price, 1
    if ware.and_up:
        usual = [currency.show(price * times) for times in (1, 2, 5) if price * times <= sheet.money]
        title, about = f"{name}: how much{f' a {ware.per}' * bool(ware.per)}?", "The more you pay, the better it is."
        asked = NamePrice(
            f"{key}.price",
            title,
            help=about,
            suggestions=usual,
            advice=lambda dice: usual[0],
            ware=ware,
            currency=currency,
            purse=sheet.money,
        )
        price = currency.read((yield from asked))
    if ware.per:
        most = min(sheet.money // max(price, 1), MOST_AT_ONCE)
        spans = [str(each) for each in (1, 7, 30) if each <= most]
        about = f"At {currency.show(price)} a {ware.per}, you can pay for {most:,}."
        title = f"{name}: how many {ware.per}s?"
        count = int((yield from NameCount(f"{key}.count", title, help=about, suggestions=spans, most=most)))
    cost = buy(sheet, ware, currency, count, price)
    span = f", for {counted(count, ware.per)}" * bool(ware.per)
    yield Tell(f"Bought: {name}{span}, at {currency.show(cost)}.")


def _sensible(sheet: Person, affordable: Sequence[Ware], visit: int, dice: Dice) -> JsonValue:
    """A weapon that the character can use, its ammunition, then a few things that leave most of the purse."""
    new = {ware.item.id: ware for ware in affordable if ware.kept and not find(sheet.gear, ware.item.id)}
    carried = [arm.weapon for arm in arms(sheet)[:-1]]
    usable = [
        (skill.score, ware.item.id)
        for ware in new.values()
        if (weapon := ware.item.as_row(WEAPONS))
        and not weapon.expendable
        and (skill := find(sheet.skills, weapon.skill))
    ]
    if usable and not carried:
        return max(usable)[1]
    if shells := [weapon.ammunition for weapon in carried if weapon.ammunition in new]:
        return shells[0]
    sundries = [
        ware.item.id
        for ware in new.values()
        if ware.price * 3 <= sheet.money
        and ware.item.table in (PRICES.slug, ARMOUR.slug)
        and ware.item.charges is None
        and not ware.per
    ]
    return one_of(sundries, dice) if sundries and visit <= USUAL_PURCHASES else DONE
