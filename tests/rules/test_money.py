import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.money import Currency
from rules.refusal import Refusal

CREDITS = Currency("credits", "Cr{}")
CURRENCIES = [CREDITS, Currency("BUCs", "{} BUCs"), Currency("dollars", "${}"), Currency("gold", "{} gold pieces")]


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(CURRENCIES), st.integers(-(10**15), 10**15))
def test_any_sum_reads_back_as_it_is_shown(currency, amount):
    assert currency.read(currency.show(amount)) == amount


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("1200", 1200), (" cr 1,200 ", 1200), ("1 200 Cr", 1200), ("１２", 12), ("Cr-5", -5), ("+1 credit", 1)],
)
def test_sums_are_read_as_people_type_them(typed, amount):
    assert CREDITS.read(typed) == amount


@pytest.mark.parametrize("typed", ["", "Cr", "1.5", "1,20", "1Cr2", "-Cr-5", "$5", "9" * 30])
def test_anything_doubtful_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match="such as Cr1,200"):
        CREDITS.read(typed)
