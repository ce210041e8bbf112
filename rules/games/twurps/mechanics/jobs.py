"""Jobs, promotion, wages and savings. Sums are whole numbers of the smallest coin, rounded down."""

from rules.games.twurps.data import PROFESSIONS, PROMOTIONS
from rules.games.twurps.mechanics.coins import coinage
from rules.games.twurps.mechanics.options import HAZARD_PAY, WAGE, pay_of
from rules.games.twurps.rows.background import Career, Period, Standing
from rules.games.twurps.sheet import Job, Person
from rules.procedures import Procedure, Roll, Tell
from rules.rulebook import Rulebook
from rules.sheets import MOST_MONEY, Derived

MONTHS_A_YEAR = 12
MONTHS = {Period.MONTH: 1, Period.YEAR: MONTHS_A_YEAR}


def wage(book: Rulebook, sheet: Person) -> int:
    """For the background's period: a month or a year."""
    pay, job = pay_of(book), sheet.job
    each_rank = book.options.number(WAGE) * coinage(book).coins[0].worth if pay.set_by_gm else pay.wage
    extra = int(book.options.entered.get(HAZARD_PAY, 0)) if job.hazardous else 0
    return each_rank * job.rank * (100 + extra) // 100


def wage_in_words(book: Rulebook, sheet: Person) -> str:
    return f"{coinage(book).show(wage(book, sheet))} a {pay_of(book).period}"


def earned(book: Rulebook, sheet: Person, first_month: int, last_month: int) -> int:
    """A salary that twelve does not divide still comes to exactly itself over any year."""
    amount, months = wage(book, sheet), MONTHS[pay_of(book).period]
    return amount * last_month // months - amount * first_month // months


def count_savings(book: Rulebook, sheet: Person, standing: Standing) -> Procedure[None]:
    pay, show = pay_of(book), coinage(book).show
    working = []
    if pay.savings_stat:
        score = sheet.stats[pay.savings_stat]
        sheet.money += wage(book, sheet) * score // pay.savings_divisor
        working.append(f"{show(wage(book, sheet))} × {pay.savings_stat.label} {score} ÷ {pay.savings_divisor}")
    if pay.savings_dice and standing.savings:
        about = f"For a family of your status, each point is worth {show(standing.savings)}."
        rolled = yield from Roll("savings", "Savings", pay.savings_dice, help=about)
        sheet.money += max(rolled.total, 0) * standing.savings
        working.append(f"{rolled.total} × {show(standing.savings)}")
    sheet.money = min(sheet.money, MOST_MONEY)
    saved = f"have saved {show(sheet.money)} ({' + '.join(working)})" if sheet.money else "have nothing saved"
    yield Tell(f"You earn {wage_in_words(book, sheet)}, and {saved}.")


def job_in(book: Rulebook, career: Career, rank: int) -> Job:
    profession = book[PROFESSIONS][career.profession]
    return Job(
        career=career.name,
        profession=profession.name,
        rank=rank,
        titles=list(career.ranks or profession.ranks),
        promoted_on=profession.promoted_on,
        hazardous=career.hazardous,
        employed=True,
    )


def can_rise(job: Job) -> bool:
    return job.rank + 1 < len(job.titles)


def promotion_chance(book: Rulebook, sheet: Person, standing: Standing | None) -> Derived:
    sought, stat = sheet.job.rank + 1, sheet.job.promoted_on
    base = book[PROMOTIONS].at(sought).chance
    chance = Derived(base, (f"{base} for rank {sought}",)).plus(sheet.stats[stat], stat.label)
    return chance.plus(standing.promotion if standing and sought >= standing.barrier else 0, "family status")
