import pytest

from rules.inputs import Flag, Number, Option, Pick, Text, Values

OPTIONS = [Option("shut", "", barred="Shut."), Option("near", ""), Option("far", "")]


def test_what_is_missing_takes_its_default_and_what_is_unknown_is_dropped():
    inputs = [Number("n", "", default=3), Flag("f", ""), Text("t", "")]
    values = Values.of(inputs, {"t": "hello", "other": 1})
    assert (values.number("n"), values.flag("f"), values.text("t")) == (3, False, "hello")
    assert "other" not in values.entered


@pytest.mark.parametrize(
    ("entered", "default", "settled"), [("far", "near", "far"), ("gone", "far", "far"), ("shut", "shut", "near")]
)
def test_a_pick_falls_back_to_its_default_and_then_to_the_first_open_option(entered, default, settled):
    assert Values.of([Pick("p", "", OPTIONS, default=default)], {"p": entered}).text("p") == settled


def test_a_pick_with_nothing_on_offer_is_empty():
    assert Values.of([Pick("p", "", [])], {"p": "near"}).text("p") == ""


@pytest.mark.parametrize(("entered", "settled"), [("12", 12), ("far", 3), ("", 3)])
def test_words_remembered_where_a_number_is_now_asked_fall_back(entered, settled):
    assert Values.of([Number("n", "", default=3)], {"n": entered}).number("n") == settled
