import pytest

from rules.games.bughunters.data import WEAPONS
from rules.grids.columns import columns_of
from rules.grids.files import text_for
from rules.grids.spreadsheets import read_lines
from rules.refusal import Refusal
from tests.rules.grids.gm import BOOK
from tests.support.workbooks import workbook

COLUMNS = columns_of(BOOK, WEAPONS)
TITLES = [column.title for column in COLUMNS]


def test_the_sheet_with_the_tables_columns_is_read_wherever_it_stands():
    text, notes = text_for(COLUMNS, workbook(Cover=[["Our rules"]], Arms=[TITLES, ["Pike"]]))
    assert read_lines(text)[-1].cell(0) == "Pike"
    assert notes == ["The sheet “Arms” fits this table, so it was read, and not “Cover”."]


def test_of_two_sheets_that_fit_neither_is_guessed():
    with pytest.raises(Refusal, match="“Old”, “New” could be meant"):
        text_for(COLUMNS, workbook(Old=[TITLES, ["Pike"]], New=[TITLES, ["Bill"]]))
