import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Scripted, SeededDice
from rules.procedures import Allocate, Choose, ChooseSeveral, Option, Slot, Write
from rules.refusal import Refusal

OPTIONS = [Option("a", "A", cost=1), Option("b", "B", cost=4), Option("c", "C", barred="Too young.")]
CHOOSE = Choose("k", "Pick", OPTIONS)
SEVERAL = ChooseSeveral("k", "Pick", OPTIONS, least=1, most=2, budget=4)
POINTS = Allocate("k", "Share", [Slot("x", "X", 1, 4), Slot("y", "Y", 1, 4)], points=5)
WRITE = Write("k", "Say", longest=5)

seeded = settings(derandomize=True, deadline=None, max_examples=100)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.sampled_from("abcxy"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=4,
)


@pytest.mark.parametrize(
    ("prompt", "stored", "reason"),
    [
        (CHOOSE, "c", "Too young"),
        (CHOOSE, "z", "not on offer"),
        (SEVERAL, [], "Choose from 1 to 2; you have chosen 0"),
        (SEVERAL, ["a", "b"], "costs 5, and you have 4"),
        (POINTS, {"x": 5, "y": 0}, "X must be from 1 to 4"),
        (POINTS, {"x": True, "y": 4}, "X must be"),
        (POINTS, {"x": 1, "y": 3}, "exactly 5 points; these come to 4"),
        (WRITE, "  ", "Write something"),
        (WRITE, "abcdef", "5 characters; this has 6"),
        (WRITE, "a\0", "unprintable"),
    ],
)
def test_a_refusal_names_the_limit(prompt, stored, reason):
    with pytest.raises(Refusal, match=reason):
        prompt.accept(stored)


@seeded
@given(st.sampled_from([CHOOSE, SEVERAL, POINTS, WRITE]), json_values)
def test_anything_stored_is_either_refused_or_can_be_described(prompt, stored):
    try:
        answer = prompt.accept(stored)
    except Refusal:
        return
    assert prompt.describe(answer)


def test_a_guess_follows_the_weights_and_advice_comes_first():
    options = [Option("never", "", weight=0), Option("rare", ""), Option("often", "", weight=2)]
    assert [Choose("k", "", options).decide(Scripted(face)) for face in (1, 2, 3)] == ["rare", "often", "often"]
    assert Choose("k", "", options, advice=lambda dice: "never").decide(Scripted()) == "never"


@seeded
@given(st.lists(st.integers(-3, 9), min_size=3, max_size=8), st.integers(0, 3), st.integers(0, 4), st.integers())
def test_a_guess_at_several_keeps_within_any_budget_that_can_be_met(costs, least, slack, seed):
    options = [Option(str(place), "", cost=cost) for place, cost in enumerate(costs)]
    options.append(Option("barred", "", barred="No."))
    budget = max(sum(sorted(costs)[:least]), 0) + slack
    prompt = ChooseSeveral("k", "", options, least=least, most=3, budget=budget, ticked=("0", "1", "barred", "gone"))
    assert len(prompt.accept(prompt.guess(SeededDice(seed)))) >= least


@seeded
@given(st.integers(2, 8), st.integers())
def test_a_guess_spends_every_point(points, seed):
    prompt = Allocate("k", "", POINTS.slots, points=points)
    assert sum(prompt.accept(prompt.guess(SeededDice(seed))).values()) == points


def test_shares_read_back_without_those_that_got_nothing():
    skills = Allocate("k", "Share", [Slot("x", "X", 0, 4), Slot("y", "Y", 0, 4)], points=4, spend_all=False)
    assert [skills.describe({"x": x, "y": 0}) for x in (3, 0)] == ["X 3", "None"]
