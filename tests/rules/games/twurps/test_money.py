from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.calendars.known import GREGORIAN
from rules.clock import DAY, ClockFace
from rules.dice import Scripted
from rules.games.twurps.creation.shopping import DONE, go_shopping
from rules.games.twurps.data import STANDINGS
from rules.games.twurps.game import BACKGROUNDS, GAME
from rules.games.twurps.mechanics.background import for_status
from rules.games.twurps.mechanics.jobs import count_savings, wage
from rules.games.twurps.sheet import Job, Person
from rules.procedures import run
from rules.refusal import Refusal
from rules.wares import buy
from tests.rules.games.twurps.posse import ORBIT, WEST, person, wait

LONDON = GAME.rulebook("victorian")
STERLING = GAME.currency(LONDON)
BOOKS = [*map(GAME.rulebook, BACKGROUNDS), *(GAME.rulebook("contemporary", {"currency": c}) for c in ("pound", "euro"))]
CURRENCIES = [GAME.currency(book) for book in BOOKS]


def ware(book, ware_id):
    return next(each for each in GAME.wares(book) if each.item.id == ware_id)


@pytest.mark.parametrize(
    ("setting", "rank", "stats", "paid", "saved"),
    [
        ("fantasy", 3, {"willpower": 14}, "G3", "G2 8s"),
        ("wild-west", 2, {"willpower": 16}, "$20", "$21.33"),
        ("cyberpunk", 2, {"intellect": 18}, "Y80,000", "Y9,600"),
        ("science-fiction", 3, {"intellect": 12}, "C3,000", "C2,400"),
    ],
)
def test_wages_and_savings_follow_the_book(setting, rank, stats, paid, saved):
    book = GAME.rulebook(setting)
    sheet, show = person(book, stats=stats, job=Job(rank=rank)), GAME.currency(book).show
    run(count_savings(book, sheet, for_status(book, STANDINGS, "craftsman")))
    assert (show(wage(book, sheet)), show(sheet.money)) == (paid, saved)


@pytest.mark.parametrize(
    ("status", "saved"),
    [
        ("labourer", "£3 14s"),
        ("gentry", "£370"),
        ("bureaucrat", "£185"),
        ("craftsman", "£74"),
        ("servant", "£37"),
        ("pauper", "£0"),
    ],
)
def test_victorian_savings_go_by_family_status(status, saved):
    sheet = Person(job=Job(rank=2))
    run(count_savings(LONDON, sheet, for_status(LONDON, STANDINGS, status)), Scripted(37))
    assert (STERLING.show(sheet.money), STERLING.show(wage(LONDON, sheet))) == (saved, "£20")


def test_a_pound_buys_lockpicks_and_a_machete_with_change():
    sheet = Person(money=STERLING.read("£1"))
    run(go_shopping(LONDON, sheet), answers={"shopping.1": "lockpicks", "shopping.2": "machete", "shopping.3": DONE})
    assert (STERLING.show(sheet.money), [item.name for item in sheet.gear]) == ("1s 4d", ["Lockpicks", "Machete"])


def test_a_daily_rate_that_is_and_up_asks_for_both_and_leaves_nothing_to_carry():
    sheet = Person(money=STERLING.read("£1"))
    answers = {"shopping.1": "food", "shopping.1.food.price": "1/6", "shopping.1.food.count": "7", "shopping.2": DONE}
    run(go_shopping(LONDON, sheet), answers=answers)
    assert (STERLING.show(sheet.money), sheet.gear) == ("9s 6d", [])
    assert ware(LONDON, "food").ticket(STERLING) == "6d and up a day"


@pytest.mark.parametrize(
    ("price", "count", "reason"),
    [
        ("5d", "1", "Pay from 6d to £1"),
        ("lots", "1", "Write a sum"),
        ("6d", "41", "from 1 to 40"),
        ("6d", "²", "from 1 to 40"),
    ],
)
def test_the_wizard_refuses_a_price_or_a_stay_that_does_not_fit(price, count, reason):
    answers = {"shopping.1": "food", "shopping.1.food.price": price, "shopping.1.food.count": count}
    with pytest.raises(Refusal, match=reason):
        run(go_shopping(LONDON, Person(money=960)), answers=answers)


def test_like_wares_stack_but_a_finer_one_is_kept_apart():
    sheet, suit = Person(money=9600), ware(LONDON, "suit-of-clothes")
    for agreed in (None, 960, 2880):
        buy(sheet, suit, STERLING, agreed=agreed)
    assert [(item.quantity, item.note) for item in sheet.gear] == [(2, ""), (1, "Bought for £3")]
    assert STERLING.show(sheet.money) == "£5"


@pytest.mark.parametrize(
    ("count", "agreed", "reason"), [(2, None, "purse holds £1"), (1, 900, "costs 18/-"), (0, None, "from 1")]
)
def test_a_refused_purchase_changes_nothing(count, agreed, reason):
    sheet = Person(money=960)
    with pytest.raises(Refusal, match=reason):
        buy(sheet, ware(LONDON, "lockpicks"), STERLING, count, agreed)
    assert sheet == Person(money=960)


@pytest.mark.parametrize("currency", CURRENCIES, ids=lambda currency: currency.name)
def test_every_small_sum_is_read_back_as_it_is_shown(currency):
    assert [amount for amount in range(-100, 2000) if currency.read(currency.show(amount)) != amount] == []


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**15), 10**15))
def test_any_sum_is_read_back_as_it_is_shown(amount):
    assert {currency.read(currency.show(amount)) for currency in CURRENCIES} == {amount}


@pytest.mark.parametrize(
    ("setting", "typed", "shown"),
    [
        *(("victorian", typed, "£1 2s 6d") for typed in ("£1 2s 6d", "£1/2/6", "£1 2/6", "22/6", "270d", "£1.125")),
        *(("victorian", typed, "18/-") for typed in ("18/-", "18s", "18 shillings")),
        *(("victorian", typed, "½d") for typed in ("1/2d", "½d", "2 farthings", "1 ha'penny")),
        *(("victorian", typed, "2s 6¼d") for typed in ("2/6¼", "2/6¼d", "2s 6 1/4d", "2s6¼d")),
        *(("fantasy", typed, "G2 8s") for typed in ("g2 8s", "28s", "2 gold pieces, 80c", "G2.8")),
        *(("wild-west", typed, "25¢") for typed in ("25¢", "25c", "$.25", "0.25", "25 cents")),
        ("wild-west", "-$1,500.5", "−$1,500.50"),
        ("victorian", "£1/10", "£1 10s"),
        ("cyberpunk", "40000", "Y40,000"),
        ("science-fiction", "12 credits", "C12"),
    ],
)
def test_sums_are_typed_as_their_period_writes_them(setting, typed, shown):
    currency = GAME.currency(GAME.rulebook(setting))
    assert currency.show(currency.read(typed)) == shown


@pytest.mark.parametrize(
    "typed", ["", "12", "£", "$5", "£1 1/0 pounds", "2s s", "£1 and a bit", "£0.0001", "1/8d 3", "9" * 5000]
)
def test_what_is_not_a_sum_is_refused(typed):
    with pytest.raises(Refusal):
        STERLING.read(typed)


def test_wages_arrive_every_thirty_days_for_those_in_work():
    hand, idler = Person(job=Job(rank=2, employed=True)), Person(job=Job(rank=2))
    assert wait(WEST, hand, 29 * DAY).effects == []
    assert [effect.label for effect in wait(WEST, hand, 31 * DAY, now=29 * DAY).effects] == ["Wages of $40"]
    assert wait(WEST, idler, 60 * DAY).effects == wait(WEST, hand, 60 * DAY, wages=False).effects == []


def test_a_yearly_salary_is_paid_in_twelfths_that_add_up():
    sheet = Person(job=Job(rank=1, employed=True))
    for month in range(12):
        wait(ORBIT, sheet, 30 * DAY, now=month * 30 * DAY)
    assert sheet.money == 40_000


def starting(*day):
    return ClockFace((date(*day).toordinal() - 1) * DAY, calendar=GREGORIAN)


def test_on_a_calendar_wages_arrive_on_the_first_of_the_month():
    hand, calendar = Person(job=Job(rank=2, employed=True)), starting(1880, 2, 1)
    assert wait(WEST, hand, 29 * DAY - 1, calendar=calendar).effects == []
    wait(WEST, hand, 1, now=29 * DAY - 1, calendar=calendar)
    assert hand.money == 2000


@pytest.mark.parametrize(("calendar", "days"), [(ClockFace(), 3600), (starting(2080, 3, 15), 3652)])
def test_ten_years_bring_ten_salaries_and_ten_birthdays(calendar, days):
    sheet = Person(age=20, job=Job(rank=1, employed=True))
    wait(ORBIT, sheet, days * DAY, calendar=calendar)
    assert (sheet.money, sheet.age) == (400_000, 30)


def test_wages_stop_at_death_from_old_age():
    sheet = Person(age=59, ageing_from=30, job=Job(rank=1, employed=True))
    wait(WEST, sheet, 1000 * DAY, dice=[100], calendar=starting(1881, 6, 1))
    assert (sheet.died_of_age, sheet.age, sheet.money) == (True, 60, 12 * 1000)


def test_rations_go_into_the_pack_a_day_at_a_time():
    sheet, rations = Person(money=1000), next(each for each in GAME.wares(WEST) if each.item.id == "trail-rations")
    buy(sheet, rations, GAME.currency(WEST), 7)
    assert (sheet.money, [(item.name, item.quantity) for item in sheet.gear]) == (300, [("Trail rations", 7)])


def test_the_gm_sets_hazard_pay_and_the_contemporary_wage():
    lawman = Person(job=Job(rank=2, hazardous=True))
    assert (wage(WEST, lawman), wage(GAME.rulebook("wild-west", {"hazard-pay": 100}), lawman)) == (3000, 4000)
    today = GAME.rulebook("contemporary", {"currency": "euro", "wage": 900})
    assert GAME.currency(today).show(wage(today, lawman)) == "€1,800"
