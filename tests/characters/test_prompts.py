import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from characters.core.prompts import read_answer, read_real_dice
from rules.dice import SeededDice
from rules.procedures import Allocate, Choose, ChooseSeveral, Gauge, Notch, Option, Roll, Slot, Write
from rules.refusal import Refusal

OPTIONS = [Option("a", "A", group="Odd"), Option("b", "<b>B</b>", group="Even"), Option("c", "C", group="Odd")]
SEVERAL = ChooseSeveral("k", "Pick", OPTIONS, least=0, most=3, ticked=("b",))
POINTS = Allocate("k", "Share", [Slot("x", "X", -2, 9), Slot("y", "Y", 0, 9)], points=5, spend_all=False)


def drawn(prompt, **context):
    return render_to_string(f"prompts/{prompt.kind}.html", {"prompt": prompt, **context})


@pytest.mark.parametrize(
    ("prompt", "sent", "stored"),
    [
        (Choose("k", "Pick", OPTIONS), "answer=b", "b"),
        (SEVERAL, "answer=c&answer=a&answer=c", ["a", "c"]),
        (SEVERAL, "", []),
        (POINTS, "share-x=−2&share-y=+５+", {"x": -2, "y": 5}),
        (POINTS, "share-x=1&share-y=", {"x": 1, "y": 0}),
        (Write("k", "Say"), "answer=+Zoë%0D%0A山田+", "Zoë\n山田"),
    ],
)
def test_a_form_is_read_into_its_stored_answer(prompt, sent, stored):
    assert read_answer(prompt, QueryDict(sent)) == stored


@pytest.mark.parametrize(
    ("prompt", "sent", "field"),
    [
        (SEVERAL, "answer=z", ""),
        (POINTS, "share-x=1.5", "share-x"),
        (POINTS, "share-y=" + "9" * 5000, "share-y"),
        (Write("k", "Say"), "answer=a%00b", "answer"),
    ],
    ids=["unknown option", "fraction", "huge", "unprintable"],
)
def test_a_refusal_names_the_field_at_fault(prompt, sent, field):
    with pytest.raises(Refusal) as refused:
        read_answer(prompt, QueryDict(sent))
    assert refused.value.field == field


def test_real_dice_must_fit_the_roll():
    roll = Roll("k", "Roll", "2d6")
    assert [read_real_dice(roll, QueryDict(sent)) for sent in ("", "faces=3,4")] == [(), (3, 4)]
    with pytest.raises(Refusal, match="Too few"):
        read_real_dice(roll, QueryDict("faces=3"))


def test_options_are_gathered_under_their_groups_and_stay_text():
    page = drawn(SEVERAL)
    assert page.count("<fieldset") == 2
    assert "&lt;b&gt;B" in page


def test_unticking_everything_is_remembered():
    assert ("checked" in drawn(SEVERAL), "checked" in drawn(SEVERAL, previous=[])) == (True, False)


def test_only_a_long_list_has_a_filter():
    long = Choose("k", "Pick", [Option(str(number), "Boost") for number in range(43)])
    assert ("data-filter" in drawn(long), "data-filter" in drawn(SEVERAL)) == (True, False)


def test_ids_take_the_scope_and_a_stored_zero_is_kept():
    assert 'id="p1-share-x" name="share-x" value="0"' in drawn(POINTS, scope="p1-", previous={"x": 0})


CURVE = [Notch(0), Notch(3, 0.5, "strong"), Notch(10, 1, "<b>mighty</b>")]
CURVED = Allocate(
    "k", "Buy", [Slot(each, each, 0, 2, notches=CURVE) for each in "xy"], points=13, gauge=Gauge("Nerve", 10)
)


def test_a_slot_with_notches_costs_what_they_say():
    assert read_answer(CURVED, QueryDict("share-x=2&share-y=1")) == {"x": 2, "y": 1}
    with pytest.raises(Refusal, match="exactly 13 points; these come to 20"):
        read_answer(CURVED, QueryDict("share-x=2&share-y=2"))


def test_a_guess_keeps_to_the_curve():
    assert {CURVED.cost(CURVED.guess(SeededDice(seed))) for seed in range(10)} == {13}


def test_the_form_carries_the_curve_as_text_and_the_gauge():
    form = drawn(CURVED)
    assert "&lt;b&gt;mighty" in form
    assert 'Nerve <output data-gauge="10">' in form


def test_a_group_may_allow_only_one_tick():
    prompt = ChooseSeveral("k", "Pick", OPTIONS, least=2, most=3, one_of_each_group=True)
    with pytest.raises(Refusal, match="only one for Odd"):
        read_answer(prompt, QueryDict("answer=a&answer=c"))
    assert all("b" in prompt.guess(SeededDice(seed)) for seed in range(10))
