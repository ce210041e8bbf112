from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from rules.money import Currency
from rules.refusal import Refusal
from rules.sheets import MOST_ENTRIES, Item, Sheet
from rules.wares.trade import Purse, Transfer, carry_out, shares, take_back

COINS = Currency("credits", "Cr{}")
ROPE = Item(id="rope", name="Rope", quantity=3)
RIFLE = Item(id="rifle", name="Rifle", charges=30, equipped=True)


def purses(ann=(), bo=()):
    held = {"ann": ann, "bo": bo}
    return {name: Purse(name, Sheet(gear=[item.model_copy() for item in gear])) for name, gear in held.items()}


def hand(both, item, count=1):
    return carry_out(both, [Transfer.of("ann", "bo", item, count)], COINS)


def test_like_items_stack_but_not_those_with_another_note_or_with_charges():
    frayed = Item(id="frayed", name="Rope", note="Frayed")
    both = purses([ROPE, frayed, RIFLE], [ROPE, RIFLE])
    for item in (ROPE, frayed, RIFLE):
        hand(both, item)

    stacks = [(item.id, item.quantity) for item in both["bo"].sheet.gear]
    assert stacks == [("rope", 4), ("rifle", 1), ("frayed", 1), ("rifle-2", 1)]


def test_a_rifle_that_has_been_fired_does_not_go_back_full():
    both = purses([RIFLE])
    made = hand(both, RIFLE)
    both["bo"].sheet.gear[0].charges = 29

    with pytest.raises(Refusal, match="bo no longer has Rifle as it was"):
        take_back(both, made, COINS)


def counts(both):
    return [[(item.quantity, item.charges) for item in purse.sheet.gear] for purse in both.values()]


@pytest.mark.parametrize("spare", [0, 100])
def test_splitting_a_line_neither_makes_nor_loses_rounds_and_nor_does_undoing_it(spare):
    three = RIFLE.model_copy(update={"quantity": 3})
    both = purses([three])
    made = carry_out(both, [Transfer.of("ann", "bo", three, 2, spare)], COINS)
    assert counts(both) == [[(1, 30)], [(2, spare)]]

    both["ann"].sheet.gear[0].charges = 12
    take_back(both, made, COINS)
    assert counts(both) == [[(3, 12)], []]


def test_a_rifle_that_comes_back_keeps_its_rounds_beside_a_new_one():
    both = purses([RIFLE])
    made = hand(both, RIFLE)
    both["ann"].sheet.gear.append(RIFLE.model_copy())
    take_back(both, made, COINS)
    assert counts(both) == [[(1, 30), (1, 30)], []]


def test_a_full_pack_takes_nothing_new():
    both = purses([ROPE], [Item(id=f"n{number}", name=str(number)) for number in range(MOST_ENTRIES)])

    with pytest.raises(Refusal, match="no room"):
        hand(both, ROPE)


@settings(derandomize=True)
@given(some.integers(12, 10**12), some.integers(1, 12))
def test_shares_are_equal_and_leave_less_than_a_coin_each(amount, ways):
    paid = [each.money for each in shares("stash", amount, [str(number) for number in range(ways)], COINS)]

    assert (len(paid), len(set(paid))) == (ways, 1)
    assert 0 <= amount - sum(paid) < ways


@settings(derandomize=True)
@given(some.lists(some.tuples(some.permutations(["ann", "bo"]), some.integers(0, 5), some.integers(1, 3))))
def test_taking_everything_back_in_turn_restores_every_list_exactly(moves):
    start = [ROPE, RIFLE.model_copy(update={"quantity": 2})], [RIFLE, ROPE]
    both, made = purses(*start), []
    for (source, target), place, count in moves:
        if gear := both[source].sheet.gear:
            with suppress(Refusal):
                made += carry_out(both, [Transfer.of(source, target, gear[place % len(gear)], count)], COINS)
    take_back(both, made, COINS)

    assert both == purses(*start)
