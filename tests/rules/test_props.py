"""What every kind of prop must do, for the rest of the site to rely on it."""

import json
from copy import deepcopy

from rules.dice import SeededDice, one_of
from rules.games import games
from rules.props import Named, Onlooker, Work
from rules.refusal import Refusal
from rules.sheets import edits
from tests.support.books import KINDS, entered, every_kind, generated, through_storage
from tests.support.commands import generate


def ids_in(value):
    if isinstance(value, dict):
        return [*([value["id"]] if "id" in value else []), *ids_in(list(value.values()))]
    return [found for each in value for found in ids_in(each)] if isinstance(value, list) else []


def test_every_kind_is_in_use_somewhere_and_its_moves_have_slugs_of_their_own():
    for game in games().values():
        assert {kind.slug for kind in game.props} == {kind.slug for book, kind in KINDS if book.game is game}
        assert all(game.move(move.slug) is move for kind in game.props for move in kind.moves)


@every_kind
def test_what_is_generated_keeps_the_rules_and_survives_storage(book, kind):
    for seed in range(40):
        prop = generated(book, kind, seed)
        assert list(kind.faults(book, prop)) == []
        assert kind.sheet_type.load(through_storage(prop.sheet.stored())) == prop.sheet
        assert prop == generated(book, kind, seed)


@every_kind
def test_any_run_of_tools_can_be_drawn_seen_and_taken_back(book, kind):
    dice = SeededDice("tools")
    for prop in (Named("Blank", kind.blank(book)), generated(book, kind, 1), generated(book, kind, 2)):
        for tool in [*kind.tools] * 6:
            subject, after = one_of(["", *ids_in(prop.sheet.stored())], dice), deepcopy(prop)
            try:
                inputs = tool.inputs(book, prop.sheet, subject)
                tool.use(Work(book, after, dice, subject, entered(inputs, dice)))
            except Refusal:
                continue
            made = edits.diff(prop.sheet, after.sheet)
            assert bool(inputs) == tool.asks
            assert edits.apply(prop.sheet, made) == after.sheet
            assert edits.apply(after.sheet, [edit.reversed() for edit in reversed(made)]) == prop.sheet
            prop = after
            for view in (prop, Named(prop.name, kind.seen_by(prop.sheet, Onlooker()))):
                assert kind.layout(book, view)
                assert kind.brief(book, view)
            assert isinstance(kind.as_text(book, prop), str)


@every_kind
def test_the_command_prints_it_as_text_or_json_whatever_the_setting(book, kind):
    arguments = (book.game.slug, "--prop", kind.slug, "--count", "2", "--seed", "3")
    first, _ = map(json.loads, generate(*arguments, "--json").splitlines())
    prop = Named(first["name"], kind.sheet_type.load(first["sheet"]))
    assert first["prop"] == kind.slug
    assert generate(*arguments).startswith(f"{prop.name}\n{kind.as_text(book, prop)}\n\n")
