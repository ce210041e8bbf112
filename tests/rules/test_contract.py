"""What every game must do, in each of its settings, for the rest of the site to rely on it."""

from copy import deepcopy
from functools import cache

import pytest
from pydantic import BaseModel

from rules.clock import DAY
from rules.dice import SeededDice, roll
from rules.game import Created, Lost
from rules.games import games
from rules.moves import Actor, Outcome, Situation, Turn, Use
from rules.procedures import Record, Roll, Stage, Step, autopilot, replay, run
from rules.refusal import Refusal
from rules.sheets import edits
from rules.simulation.generation import generate
from rules.tables import Origin
from tests.new_game.joust.game import GAME as JOUST
from tests.rules.games.twurps.tidewrack import TIDEWRACK
from tests.support.books import BOOKS, each_of, entered, through_storage

SEEDS = range(20)
PLAYED = [*BOOKS, TIDEWRACK, JOUST.rulebook()]

every_book = each_of(PLAYED)


@cache
def _generated(place):
    return [generate(PLAYED[place], SeededDice(seed)).sheet for seed in SEEDS]


def generated(book, count=None):
    return deepcopy(_generated(PLAYED.index(book))[:count])


def opponents(book):
    combat = book.game.combat
    return [combat.opponent(book, option.id) for option in combat.opponents(book)]


def every_sort_of_sheet(book):
    inputs = book.game.combat.sketch_inputs(book)
    sketch = book.game.combat.sketch(book, entered(inputs))
    return [book.game.blank(book), *generated(book), *opponents(book), sketch]


def situations(book):
    """Every offer of every move: as it opens, out of a fight; and with other inputs, in one."""
    dice = SeededDice("inputs")
    others = [*opponents(book)[:2], *generated(book, 2)]
    for sheet in [*generated(book, 2), book.game.blank(book), *opponents(book)[:1]]:
        for move in book.game.moves:
            for subject in dict.fromkeys(offer.subject for offer in (*move.offers(book, sheet), *move.subjects(book))):
                inputs, aim = move.inputs(book, sheet, subject), move.aim(book, sheet, subject)
                for fighting in (False, True):
                    count = 0 if aim is None else max(aim.least, min(aim.most, 2) * fighting)
                    distance = 5 if fighting else None
                    targets = [
                        Actor(f"t{n}", "Target", deepcopy(others[n % len(others)]), distance) for n in range(count)
                    ]
                    values, turn = entered(inputs, dice if fighting else None), Turn(1) if fighting else None
                    actor = Actor("actor", "Actor", deepcopy(sheet))
                    yield move, Situation(book, actor, subject, values, targets, DAY, turn)


def sheets_in(situation):
    return {actor.id: actor.sheet for actor in (situation.actor, *situation.targets)}


def assert_effects_apply_and_reverse(before, situation):
    for actor_id, sheet in sheets_in(situation).items():
        made = [edit for effect in situation.effects if effect.actor == actor_id for edit in effect.edits]
        after = edits.apply(before[actor_id], made)
        assert after == sheet, "A sheet was changed outside an effect."
        assert edits.apply(after, [edit.reversed() for edit in reversed(made)]) == before[actor_id]


@every_book
def test_creation_ends_and_its_stored_record_replays_to_the_same_end(book):
    for seed in SEEDS:
        record = Record()
        first = replay(book.game.create(book), record, autopilot(SeededDice(seed)))
        stored = Record.model_validate(through_storage(record.model_dump(mode="json")))
        assert isinstance(first.result, Created | Lost)
        assert replay(book.game.create(book), stored).result == first.result


@every_book
def test_creation_keeps_to_its_sections_and_gives_possible_chances(book):
    for seed in SEEDS:
        trail = replay(book.game.create(book), Record(), autopilot(SeededDice(seed))).trail
        places = [book.game.sections.index(entry.section) for entry in trail if isinstance(entry, Stage)]
        rolls = [entry.prompt for entry in trail if isinstance(entry, Step) and isinstance(entry.prompt, Roll)]
        assert isinstance(trail[0], Stage)
        assert places == sorted(places)
        assert all(each.chance is None or 0 <= each.chance <= 1 for each in rolls)


@every_book
def test_generated_sheets_break_no_rule(book):
    assert [note for sheet in generated(book) for note in book.game.broken_rules(book, sheet)] == []


@every_book
def test_sheets_survive_storage_with_their_keys_reordered(book):
    for sheet in every_sort_of_sheet(book):
        loaded = book.game.sheet_type.load(through_storage(sheet.stored()))
        assert loaded == sheet
        assert book.game.as_text(book, loaded) == book.game.as_text(book, sheet)


@every_book
def test_every_sort_of_sheet_can_be_shown_and_rolled_with(book):
    game = book.game
    for sheet in every_sort_of_sheet(book):
        untouched = deepcopy(sheet)
        assert game.summary(book, sheet).state
        assert game.layout(book, sheet) is not None
        assert game.as_text(book, sheet).strip()
        assert all(isinstance(note, str) for note in game.broken_rules(book, sheet))
        assert game.currency(book).read(game.currency(book).show(sheet.money)) == sheet.money
        assert all(isinstance(value, int) for value in game.dice_values(book, sheet).values())
        assert sheet == untouched


@every_book
def test_each_of_a_sheets_values_can_be_named_in_a_roll(book):
    values = book.game.dice_values(book, *generated(book, 1))
    assert {name: roll(f"@{{{name}}}", SeededDice(1), values).total for name in values} == dict(values)


@every_book
def test_stock_entries_fit_the_lists_that_they_are_for(book):
    blank = book.game.blank(book)
    for name in type(blank).model_fields:
        for entry in book.game.stock(book, name):
            stocked = blank.model_copy(update={name: [entry]})
            assert edits.apply(blank, edits.diff(blank, stocked)) == stocked


@every_book
def test_tables_have_no_faults_and_real_origins(book):
    assert book.faults() == {}
    assert len(book.tables) == len(book.game.tables)
    for table in book.tables.values():
        assert table.slug in book.replaced or Origin.CAMPAIGN not in {table.origin, *(row.origin for row in table)}
        assert not any(isinstance(cell, dict | list | BaseModel) for row in table for _, cell in row)


@every_book
def test_every_offer_plays_to_its_end_or_refuses_and_its_effects_apply_and_reverse(book):
    dice, ended = SeededDice("moves"), set()
    for move, situation in situations(book):
        before = deepcopy(sheets_in(situation))
        try:
            outcome = replay(move.play(situation), Record(), autopilot(dice)).result
        except Refusal as refusal:
            assert refusal.message[-1] in ".?!”)", refusal.message  # noqa: PT017 - refusing is allowed, not expected
            continue
        assert isinstance(outcome, Outcome), move.slug
        assert_effects_apply_and_reverse(before, situation)
        ended.add(move.slug)
    assert ended >= {move.slug for move in book.game.moves if move.use is Use.CHECK}


@every_book
def test_a_forecast_is_a_chance_and_changes_nothing(book):
    chances = []
    for move, situation in situations(book):
        before = deepcopy(sheets_in(situation))
        try:
            chances.append(getattr(move.forecast(situation), "chance", None))
        except Refusal:
            continue
        assert (sheets_in(situation), situation.effects) == (before, []), move.slug
    known = [chance for chance in chances if chance is not None]
    assert 0 <= min(known) <= max(known) <= 1


@every_book
def test_time_and_rounds_pass_without_a_question(book):
    game, dice = book.game, SeededDice("time")
    for sheet in [*generated(book, 3), *opponents(book)]:
        situation = Situation(
            book, Actor("actor", "Actor", sheet), values=entered(game.time_inputs(book)), turn=Turn(1)
        )
        before = deepcopy(sheets_in(situation))
        assert replay(game.combat.initiative(situation), Record(), autopilot(dice)).result
        run(game.combat.round_begins(situation), dice)
        run(game.pass_time(situation, 40 * DAY), dice)
        assert_effects_apply_and_reverse(before, situation)


@every_book
def test_every_opponent_loads_fit_to_fight(book):
    sheets = opponents(book)
    assert sheets
    assert not any(book.game.summary(book, sheet).out_of_action for sheet in sheets)


@pytest.mark.parametrize("slug", ["underworld", "twurps"])
def test_the_question_at_the_end_of_a_term_is_headed_with_the_age_reached(slug):
    book, headed = games()[slug].rulebook(), []
    replay(book.game.create(book), record := Record(), autopilot(SeededDice(2)))
    for key in (key for key in record.answers if key.endswith((".reenlist", ".next"))):
        stage = replay(book.game.create(book), record, until=key).stage
        headed.append(stage.heading == f"End of term {key.split('.')[1]}, age {stage.sheet.age}")
    assert set(headed) == {True}
