import pytest

from rules.combat import Order
from rules.combat.turns import (
    Begin,
    Delay,
    EndTurn,
    Fall,
    GiveTurn,
    Hide,
    Join,
    Leave,
    Phase,
    Proceed,
    Reorder,
    Score,
    Separate,
    Skip,
    StepIn,
    Turns,
)
from rules.refusal import Refusal


def after(turns, *commands):
    for command in commands:
        turns = turns.after(command)
    return turns


def fight(names, order=Order.FIXED):
    """In falling order of initiative. Small letters are hidden, and digits act together."""
    joins = [Join(name, "us", group="swarm" * name.isdigit(), hidden=name.islower()) for name in names]
    scores = [Score(name, (-place,)) for place, name in enumerate(names)]
    return after(Turns(order=order), *joins, Begin(), *scores, Proceed())


def sides(**members):
    joins = [Join(name, side, hidden=name.islower()) for side, names in members.items() for name in names]
    return after(Turns(order=Order.SIDES), *joins, Begin(), Proceed())


def end(turns, times=1):
    for _ in range(times):
        turns = turns.after(EndTurn(turns.gm_token, by_gm=True))
    return turns


def ids(combatants):
    return "".join(each.id for each in combatants)


def test_the_highest_initiative_acts_first_and_ties_go_to_the_tie_breaker():
    joined = after(Turns(order=Order.FRESH), *(Join(name, "us") for name in "ABC"), Begin())
    turns = after(joined, Score("A", (4, 50)), Score("B", (9, 10)), Score("C", (4, 60)), Proceed())
    assert (ids(turns.combatants), turns.acting) == ("BCA", ["B"])


def test_a_fresh_order_waits_for_new_initiative_each_round_and_a_fixed_one_does_not():
    fresh, fixed = end(fight("AB", Order.FRESH), 2), end(fight("AB"), 2)
    with pytest.raises(Refusal, match="not settled"):
        fresh.after(Proceed())
    assert (fresh.round, ids(fresh.unrolled)) == (2, "AB")
    assert fixed.after(Proceed()).acting == ["A"]


def test_arrivals_and_departures_do_not_make_the_turn_drift():
    turns = end(fight("ABCD"))
    for command in (Leave("D"), Leave("A"), Join("E", "us"), Score("E", (99,))):
        turns = turns.after(command)
        assert turns.acting == ["B"]
    turns = turns.after(Leave("B"))
    assert (turns.acting, turns.round) == (["C"], 1)
    assert end(turns).after(Proceed()).acting == ["E"]


def test_a_slower_latecomer_acts_in_the_same_round():
    assert end(after(fight("A"), Join("B", "us"), Score("B", (-5,)))).acting == ["B"]


def test_ending_one_turn_twice_moves_one_step():
    turns = fight("ABC")
    assert after(turns, EndTurn(turns.token), EndTurn(turns.token, by_gm=True)).acting == ["B"]


def test_a_group_acts_together_until_one_is_separated():
    turns = fight("A12B")
    assert end(turns).acting == ["1", "2"]
    assert end(turns.after(Separate("2")), 2).acting == ["2"]


def test_the_dead_and_those_out_of_action_are_passed_over():
    turns = fight("ABCD").after(Fall("B")).with_down({"C"})
    assert end(turns).acting == ["D"]
    assert end(turns.after(Fall("B", fallen=False))).acting == ["B"]


def test_whoever_delays_goes_last_unless_they_step_in():
    turns = fight("ABC")
    delayed = turns.after(Delay(turns.token))
    assert [end(delayed, times).acting for times in range(3)] == [["B"], ["C"], ["A"]]
    assert end(delayed.after(StepIn("A"))).acting == ["A"]


def test_the_last_to_act_cannot_delay():
    turns = end(fight("AB"))
    with pytest.raises(Refusal, match="Nobody else"):
        turns.after(Delay(turns.token))


def test_the_gm_can_reorder_skip_and_interrupt():
    turns = fight("ABC")
    assert end(turns.after(Reorder("C", before="B"))).acting == ["C"]
    assert end(turns.after(Skip("B"))).acting == ["C"]
    interrupted = turns.after(GiveTurn("C"))
    assert [end(interrupted, times).acting for times in range(3)] == [["C"], ["A"], ["B"]]


def test_sides_alternate_and_each_chooses_who_goes():
    turns = sides(us="ABC", them="X")
    assert (turns.acting, ids(turns.choosers)) == ([], "ABC")
    turns = end(turns.after(StepIn("B")))
    assert turns.acting == ["X"]
    with pytest.raises(Refusal, match="not their side"):
        turns.after(StepIn("A"))
    turns = end(end(turns).after(StepIn("C")))
    assert turns.acting == ["A"]
    assert (end(turns).round, end(turns).phase) == (2, Phase.OPENING)


def test_players_see_no_change_while_the_gm_runs_a_hidden_turn():
    turns = fight("AxB")
    hidden_turn = end(turns)
    assert hidden_turn.for_players() == turns.for_players()
    assert hidden_turn.may_act("x")
    assert end(hidden_turn).acting == ["B"]


def test_a_players_own_end_of_turn_never_waits_for_a_hidden_foe():
    turns = fight("AxB")
    turns = turns.after(EndTurn(turns.token))
    assert (turns.acting, ids(turns.due)) == (["B"], "x")
    assert (end(turns).acting, end(turns).due) == (["B"], [])


def test_a_hidden_foe_answers_the_other_side():
    turns = end(sides(us="AB", them="x").after(StepIn("A")))
    assert (turns.acting, ids(turns.due)) == (["A"], "x")


def test_a_foe_revealed_on_its_turn_goes_on_with_it():
    turns = end(fight("AxB")).after(Hide("x", hidden=False))
    assert (turns.acting, end(turns).acting) == (["x"], ["B"])
