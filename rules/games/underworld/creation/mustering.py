"""Leaving the life, with a roll on the Rogue's tables for each term."""

from dataclasses import replace

from rules.games.underworld.creation.learning import can_gain, gain
from rules.games.underworld.creation.life import MUSTERING_OUT, Life
from rules.games.underworld.creation.throws import bonuses, consult, legend
from rules.games.underworld.data import BENEFITS, CASH, CREDITS, WEAPONS
from rules.games.underworld.mechanics.equipment import give, goods, is_armed
from rules.games.underworld.mechanics.skills import skill_row
from rules.games.underworld.rows.career import BenefitRow, CashRow
from rules.games.underworld.rows.play import Goods, Weapon
from rules.games.underworld.sheet import DAYS_IN_A_YEAR
from rules.games.underworld.vocabulary import Modified
from rules.procedures import Choose, Option, Procedure, Roll, Stage, Tell, Tone

MOST_CASH_ROLLS = 3
NO_WEAPON = ":none"  # No row's id can hold a colon.


def muster_out(life: Life) -> Procedure[None]:
    sheet, cash_rolls = life.sheet, 0
    yield from Stage(MUSTERING_OUT, sheet)
    life.open_year("Mustered out", in_term=False)
    for number in range(1, sheet.terms + 1):
        life.place = f"muster.{number}"
        if (yield from _pick_a_table(life, number, cash_rolls)) == "cash":
            cash_rolls += 1
            yield from _take_cash(life)
        else:
            yield from _take_benefit(life)
    why = "Each year on this day, your old associates may call you back."
    sheet.anniversary = (yield from Roll("muster.day", "Day of retirement", f"1d{DAYS_IN_A_YEAR}", help=why)).total
    yield from life.note(f"Retired on day {sheet.anniversary} of the year.")


def buy_a_weapon(life: Life) -> Procedure[None]:
    """A house rule: a character with cash and no weapon may buy one before play."""
    sheet, weapons = life.sheet, life.book[WEAPONS]
    affordable = [weapon for weapon in weapons if not weapon.natural and weapon.price <= sheet.money]
    if is_armed(sheet) or not affordable:
        return
    best = max(affordable, key=lambda weapon: _suitability(life, weapon))
    on_sale = sorted((_priced(life, weapon) for weapon in affordable), key=lambda option: option.group)
    options = [Option(NO_WEAPON, "Not now", "You can fight with your fists."), *on_sale]
    why = f"You have no weapon, and {CREDITS.show(sheet.money)}. The shop sells the same ones later."
    chosen = yield from Choose("muster.purchase", "Buy a weapon?", options, help=why, advice=lambda dice: best.id)
    if chosen != NO_WEAPON:
        bought = weapons[chosen]
        sheet.money -= bought.price
        give(sheet, bought)
        yield from life.note(f"Bought for {CREDITS.show(bought.price)}: {bought.name}.")


def _priced(life: Life, weapon: Weapon) -> Option:
    return replace(_weapon_option(life, weapon), label=f"{weapon.name}, {CREDITS.show(weapon.price)}")


def _suitability(life: Life, weapon: Weapon) -> tuple[int, bool, int]:
    """Skill first, then a gun before a blade, then thrift."""
    level = life.sheet.level(weapon.skill)
    return -1 if level is None else level, bool(weapon.magazine), -weapon.price


def _pick_a_table(life: Life, number: int, cash_rolls: int) -> Choose:
    barred = f"You have had all {MOST_CASH_ROLLS} rolls for cash." if cash_rolls >= MOST_CASH_ROLLS else ""
    options = [
        Option("cash", "Cash", legend(life, CASH, _sum), barred=barred),
        Option("benefit", "A benefit", legend(life, BENEFITS, lambda row: _benefit(life, row))),
    ]
    advised = "cash" if number % 2 and not barred else "benefit"
    title = f"Roll {number} of {life.sheet.terms}: cash or a benefit?"
    limit = f"At most {MOST_CASH_ROLLS} rolls may be for cash, and you have taken {cash_rolls}."
    return Choose(life.key("table"), title, options, help=limit, advice=lambda dice: advised)


def _sum(row: CashRow) -> str:
    return CREDITS.show(row.credits)


def _take_cash(life: Life) -> Procedure[None]:
    found = bonuses(life, Modified.CASH)
    row = yield from consult(life, "roll", "Cash", CASH, _sum, found=found, dreaded=lambda row: not row.credits)
    life.sheet.money += row.credits
    yield from life.note(f"Took {_sum(row)}.", Tone.GOOD) if row.credits else Tell("No cash this time.", Tone.BAD)


def _goods(life: Life, benefit: str) -> Goods | None:
    return next((row for row in goods(life.book) if row.id == benefit), None) or life.book[WEAPONS].get(benefit)


def _benefit(life: Life, row: BenefitRow) -> str:
    names = ["Weapon"] if row.weapon else []
    if row.benefit:
        names.append(item.name if (item := _goods(life, row.benefit)) else life.name_of(row.benefit))
    return " and ".join(names) or "Nothing"


def _take_benefit(life: Life) -> Procedure[None]:
    found = bonuses(life, Modified.BENEFIT)

    def of_use(row: BenefitRow) -> bool:
        return bool(row.weapon or _goods(life, row.benefit) or (row.benefit and can_gain(life, row.benefit)))

    row = yield from consult(
        life, "roll", "Benefit", BENEFITS, lambda row: _benefit(life, row), found=found, of_use=of_use
    )
    if row.weapon:
        yield from _choose_a_weapon(life)
    if item := _goods(life, row.benefit):
        yield from _receive(life, item)
    elif row.benefit:
        yield from gain(life, "benefit", row.benefit)
    elif not row.weapon:
        yield from Tell("No benefit this time.", Tone.BAD)


def _choose_a_weapon(life: Life) -> Procedure[None]:
    weapons = life.book[WEAPONS]
    options = [_weapon_option(life, weapon) for weapon in weapons if not weapon.natural]
    options.sort(key=lambda option: option.group)
    if options:
        yield from _receive(life, weapons[(yield from Choose(life.key("weapon"), "Choose a weapon", options))])


def _weapon_option(life: Life, weapon: Weapon) -> Option:
    level, skill = life.sheet.level(weapon.skill), skill_row(life.book, weapon.skill).name
    detail = f"{weapon.damage} damage, to {weapon.reach} m. " + (
        f"Needs {skill}." if level is None else f"{skill}-{level}."
    )
    group = "Unskilled" if level is None else "Skilled"
    # Weightless options are drawn only when no other is left.
    weight = 0 if level is None or any(item.id == weapon.id for item in life.sheet.gear) else level + 1
    return Option(weapon.id, weapon.name, detail, group=group, weight=weight)


def _receive(life: Life, item: Goods) -> Tell:
    give(life.sheet, item)
    return life.note(f"Received: {item.name}.", Tone.GOOD)
