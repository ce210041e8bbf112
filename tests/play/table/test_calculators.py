import pytest

from campaigns.models import Event
from tests.support.cast import make_campaign
from tests.support.table import words


@pytest.fixture
def campaign(db):
    return make_campaign("underground")


def ask(seat, quantity):
    return seat.get("calculator", "convert", answer="", **{"calculator-quantity": quantity})


def test_the_table_offers_the_games_calculators(pavel):
    assert pavel.address("calculator", "convert") in pavel.get("table").text
    assert "Quantity or Units" in words(pavel.get("calculator", "convert"))
    assert pavel.get("calculator", "abacus").status_code == 404


def test_an_answer_is_worked_out_and_nothing_is_stored(pavel):
    assert words(ask(pavel, "14 minutes")) == "Time 24 Units which hold up to 15 minutes"
    assert not Event.objects.exists()


@pytest.mark.parametrize(("typed", "reason"), [("3 furlongs", "“furlongs” is not a unit"), ("9" * 500, "at most 120")])
def test_a_refusal_takes_the_answers_place(pavel, typed, reason):
    assert reason in words(ask(pavel, typed))
