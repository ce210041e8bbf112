from itertools import pairwise

import pytest

from rules.games.underground.game import GAME
from rules.games.underground.mechanics import units
from rules.games.underground.vocabulary.quantities import Measure, read
from rules.inputs import Values
from rules.refusal import Refusal
from tests.rules.games.underground.veterans import BOOK


def answers(slug, **entered):
    calculator = next(each for each in GAME.calculators if each.slug == slug)
    return {each.label: each.value for each in calculator.work_out(BOOK, Values.of(calculator.inputs(BOOK), entered))}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[("14 minutes", 24), ("100 yards", 15), ("three days", 49), ("201 lb", 4), ("250 lbs.", 4), ("5 days", 51)],
        *[("1.5 tons", 15), ("1½ tons", 15), ("1 1/2 tons", 15), ("100yd", 15), ("1,200 yd", 26), ("5' 6\"", -2)],
        *[("90 kg", 3), ("91 KG", 4), ("30 m", 10), ("1.6 km", 28), ("1 h 30 min", 32), ("1 turn", 0), ("1 GB", 60)],
        *[("9,000 tons", 52), ("1 lb", -20)],
    ],
)
def test_a_quantity_converts_to_the_first_row_that_holds_it(typed, expected):
    assert units.in_units(BOOK, read(typed)) == expected


@pytest.mark.parametrize("measure", Measure)
def test_every_scale_rises_and_converts_back_far_past_its_table(measure):
    quantities = {number: units.real(BOOK, measure, number) for number in range(-40, 110)}
    assert all(lower.amount < higher.amount for lower, higher in pairwise(quantities.values()))
    assert all(units.in_units(BOOK, quantity) == number for number, quantity in quantities.items())


def test_an_unknown_unit_is_refused_naming_those_that_we_know():
    with pytest.raises(Refusal, match=r"“furlongs” is not a unit.*lb, ton.*km.*minute"):
        answers("convert", quantity="3 furlongs")


@pytest.mark.parametrize("typed", ["lots", "0 lb", "-3 ft", "1/0 ft", "3 lb + 2 ft", "9999", "+", "1e999 kg", "5 ms"])
def test_nonsense_is_refused_beside_its_field(typed):
    with pytest.raises(Refusal) as refused:
        answers("convert", quantity=typed)
    assert refused.value.field == "quantity"


def test_a_bare_number_is_shown_in_every_measure():
    shown = answers("convert", quantity="15")
    assert (shown["Weight"], shown["Distance"], shown["Time"]) == ("1.5 tons", "100 yd", "2 minutes")


def test_units_are_added_as_real_quantities():
    assert answers("convert", quantity="5 + 11") == {"Together": "1,500 lb", "Weight": "12 Units"}
    assert answers("convert", quantity="15 + 1.5 tons")["Weight"] == "18 Units"
    assert answers("lift", strength="5 + 11") == {"Lifts": "1,500 lb"}


def test_distance_is_speed_plus_time():
    assert answers("travel", speed=4, journey="1 hour")["Walking"] == "4 miles"
    quarter_hour = answers("travel", speed=2, journey="15 minutes")
    assert (quarter_hour["Walking"], quarter_hour["Trotting"]) == ("1,200 yd", "1.25 miles")
    assert answers("travel", speed=4, journey="4 miles")["Walking"] == "1 hour"


def test_a_throw_is_strength_less_weight():
    assert answers("lift", strength="15", load="9")["Throws it"] == "40 ft"
    assert answers("lift", strength="8", load="1.5 tons")["Throws it"] == "Too heavy to lift"


@pytest.mark.parametrize(("add", "times"), [(-6, "1/4"), (-5, "1/3"), (-2, "2/3"), (13, "20"), (60, "1000000")])
def test_the_printed_multiples_are_used_as_printed(add, times):
    assert str(units.multiple(BOOK, add)) == times


def test_the_books_benchmarks_can_be_typed_by_name():
    assert answers("lift", strength="15", load="Small tree")["Throws it"] == "40 ft"
    assert answers("lift", strength="6", load="a grown man")["Throws it"] == "20 ft"
    assert answers("lift", strength="31", load="destroyer")["Throws it"] == "Too heavy to lift"
    assert answers("convert", quantity="small car + small car")["Weight"] == "18 Units"
    assert answers("convert", quantity="football field") == {"Distance": "15 Units"}
