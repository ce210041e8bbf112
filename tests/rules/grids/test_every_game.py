"""What house rules need of every game, in each of its settings."""

import json
from contextlib import suppress

from rules.dice import SeededDice
from rules.grids.checks import faults_of
from rules.grids.grid import Grid, csv_of
from rules.grids.spreadsheets import decoded
from rules.grids.versions import succeeding
from rules.refusal import Refusal
from rules.simulation.generation import generate
from rules.simulation.trial import exercise, try_out, with_everything
from rules.tables import RangedRow
from tests.rules.grids.gm import pasted
from tests.support.books import every_book


def older_sheets(book):
    """Between them they use every row that a sheet can."""
    made = [generate(book, SeededDice(seed)).sheet for seed in range(3)]
    opponents = [book.game.combat.opponent(book, each.id) for each in book.game.combat.opponents(book)]
    return [with_everything(book, made[0]), *made, *opponents]


def less(book, file, row_id):
    """The rulebook without the row, or None if the grid would refuse that. A neighbour takes over its range."""
    rows = [row for row in book[file] if row.id != row_id]
    if issubclass(file.row_type, RangedRow) and rows:
        gone = book[file][row_id]
        heir = min(rows, key=lambda row: min(abs(row.high - gone.low), abs(row.low - gone.high)))
        wider = heir.model_copy(update={"low": min(heir.low, gone.low), "high": max(heir.high, gone.high)})
        rows = [wider if row is heir else row for row in rows]
    table = succeeding(book, file, rows, book[file].dice)
    return None if faults_of(book, file, table, Grid(())) else book.with_table(table)


def stripped(book, file):
    for row in book[file] if file.open_ended else ():
        book = less(book, file, row.id) or book
    return book


def assert_still_shown(book, sheet):
    game, before = book.game, json.dumps(sheet.stored())
    assert game.summary(book, sheet).state
    assert game.layout(book, sheet) is not None
    assert game.as_text(book, sheet)
    game.dice_values(book, sheet), game.broken_rules(book, sheet)
    assert json.dumps(sheet.stored()) == before


def assert_still_played(book, sheet, target):
    refusals = exercise(book, sheet, target, SeededDice("play"))
    assert [refusal.message for refusal in refusals if "has no row" in refusal.message] == []


def can_be_saved(book):
    """A much shorter trial, which lets through more than the real one."""
    with suppress(Refusal):
        for seed in range(2):
            generate(book, SeededDice(seed))
        return not book.game.obstacles(book)
    return False


@every_book
def test_the_default_tables_pass_their_trial(book):
    assert try_out(book) is None


@every_book
def test_every_table_comes_back_unchanged_from_its_csv(book):
    for file in book.game.tables:
        assert pasted(file, decoded(csv_of(book, file)), book) == book[file]


@every_book
def test_removing_any_one_row_leaves_older_sheets_on_show_with_their_moves(book):
    laden = older_sheets(book)[0]
    rows = [(file, row.id) for file in book.game.tables if file.open_ended for row in book[file]]
    for poorer in filter(None, (less(book, file, row_id) for file, row_id in rows)):
        try:
            assert_still_shown(poorer, laden)
            for move in poorer.game.moves:
                move.offers(poorer, laden)
        except Exception:
            if can_be_saved(poorer):
                raise


@every_book
def test_older_sheets_still_play_as_each_table_in_turn_loses_every_row_that_it_can(book):
    laden, *others = older_sheets(book)
    # A row is free to go once the tables that name it have lost theirs, so this goes round until none does.
    before = None
    while before != (before := book.replaced):
        for file in book.game.tables:
            if (poorer := stripped(book, file)) is not book and can_be_saved(poorer):
                book = poorer
    assert book.replaced or all(len(book[file]) == 1 or not file.open_ended for file in book.game.tables)
    for sheet in (laden, *others):
        assert_still_shown(book, sheet)
        assert_still_played(book, sheet, others[0])
