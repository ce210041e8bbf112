from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.combat import Order
from rules.combat import turns as t
from rules.combat.turns.state import units
from rules.refusal import Refusal
from rules.sheets import edits

VISIBLE, HIDDEN = "ABCD12", "xy3"
quick = settings(max_examples=80, derandomize=True, deadline=None)


def join(name):
    group = "swarm" if name in "12" else ""
    return t.Join(name, "us" if name in "ABy" else "them", group, hidden=name in HIDDEN)


def commands_about(names):
    name = st.sampled_from(names)
    return st.one_of(
        name.map(join),
        st.builds(t.Leave, name),
        st.builds(t.Fall, name, st.booleans()),
        st.builds(t.Score, name, st.tuples(st.integers(0, 5))),
        st.builds(t.Reorder, name, st.sampled_from(["", *names])),
        st.builds(t.GiveTurn, name),
        st.builds(t.StepIn, name),
        st.builds(t.Skip, name, st.booleans()),
        st.builds(t.Separate, name),
        st.builds(t.ChangeSide, name, st.sampled_from(["us", "them", "others"])),
    )


everyone = VISIBLE + HIDDEN
turn_taking = st.sampled_from(["end", "end", "delay"])
anything = st.one_of(
    commands_about(everyone), st.builds(t.Hide, st.sampled_from(everyone), st.booleans()), turn_taking, st.just("gm")
)


def begun(order, names):
    turns = t.Turns(order=order)
    for name in names:
        turns = turns.after(join(name))
    return play(turns, t.Begin())


def play(turns, command):
    """As the tracker does: carries it out, then settles any initiative that is wanted."""
    if isinstance(command, str):
        ends = {"end": t.EndTurn(turns.token), "gm": t.EndTurn(turns.gm_token, by_gm=True)}
        command = ends.get(command, t.Delay(turns.token))
    with suppress(Refusal):
        turns = turns.after(command)
    while turns.unrolled:
        name = turns.unrolled[0].id
        turns = turns.after(t.Score(name, (ord(name) * turns.round % 7,)))
    return turns.after(t.Proceed()) if turns.phase is t.Phase.OPENING else turns


def assert_valid(turns):
    assert len({each.id for each in turns.combatants}) == len(turns.combatants)
    assert [each for unit in units(turns.combatants) for each in unit] == turns.combatants
    assert len(set(turns.acting)) == len(turns.acting)
    assert not any(each.hidden or each.fallen or each.done for each in map(turns.get, turns.acting))
    assert all(each.hidden and not each.fallen for each in turns.combatants if each.due)
    assert turns.due or not turns.held


@quick
@given(st.sampled_from(Order), st.lists(anything, min_size=10, max_size=40))
def test_any_run_of_commands_leaves_a_valid_order_that_undoes_to_the_start(order, commands):
    start = turns = begun(order, everyone)
    steps = []
    for command in commands:
        before, turns = turns, play(turns, command)
        assert_valid(turns)
        assert turns.round - before.round in (0, 1)
        steps.append(edits.diff(before, turns))
    end = turns
    for step in reversed(steps):
        turns = edits.apply(turns, [edit.reversed() for edit in reversed(step)])
    assert turns == start
    for step in steps:
        turns = edits.apply(turns, step)
    assert turns == end


@quick
@given(st.sampled_from(Order), st.lists(anything, max_size=25))
def test_whatever_has_happened_the_next_round_gives_everyone_one_turn(order, commands):
    turns = begun(order, everyone)
    for command in commands:
        turns = play(turns, command)
    wanted, acted = turns.round + 1, []
    for _ in range(60):
        if turns.choosers and not turns.due:
            turns = turns.after(t.StepIn(turns.choosers[-1].id))
        if turns.round == wanted:
            acted += [each.id for each in turns.due] or turns.acting
        turns = play(turns, "gm")
    assert sorted(acted) == sorted(each.id for each in turns.combatants if not each.fallen)


@quick
@given(
    st.sampled_from(Order),
    st.lists(st.tuples(commands_about(VISIBLE) | turn_taking, commands_about(HIDDEN)), min_size=10, max_size=30),
)
def test_players_see_the_same_fight_with_or_without_hidden_combatants(order, pairs):
    plain, haunted = begun(order, VISIBLE), begun(order, everyone)
    for open_command, secret_command in pairs:
        plain, haunted = play(plain, open_command), play(play(haunted, open_command), secret_command)
        assert haunted.for_players() == plain
