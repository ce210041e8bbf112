"""An action on forty makes no more queries than on four."""

import pytest

from play.moves.actions import ask_for_check, make_gm_move
from play.moves.setups import Intent
from play.scenes.actions import moving, staging
from rules.geometry import Point
from tests.support.cast import queries_of


def damage(gm, staged, count):
    foes = [each.uid for each in staged.add(count=count)]
    return lambda: make_gm_move(gm, foes, Intent(move="damage", values={"amount": 1}))


def ask(gm, staged, count):
    foes, book = [each.uid for each in staged.add(count=count)], gm.campaign.rulebook
    return lambda: ask_for_check(
        gm, foes, Intent(move="check", subject=book.game.move("check").subjects(book)[0].subject)
    )


def add(gm, staged, count):
    return lambda: staged.add(count=count)


def place(gm, staged, count):
    staged.add(count=count)
    scene = staging.create(gm, "Hall", None).uid
    staging.show(gm, scene)
    return lambda: moving.place_the_rest(gm, scene, Point(375, 500), Point(1125, 500))


def unplace(gm, staged, count):
    place(gm, staged, count)()
    return lambda: moving.take_back(gm, gm.campaign.scene_set.get(showing=True).uid)


@pytest.mark.parametrize("prepare", [damage, ask, add, place, unplace])
def test_forty_take_no_more_queries_than_four(prepare, gm, duel):
    few = queries_of(prepare(gm, duel, 4))
    assert queries_of(prepare(gm, duel, 40)) <= few <= 25
