"""A GM at the grid, without the pages."""

from dataclasses import replace

from rules.games import game_named
from rules.grids.checks import faults_of
from rules.grids.columns import columns_of
from rules.grids.grid import Faulty, GridRow, grid_of
from rules.grids.pasting import paste
from rules.grids.reading import table_from

BOOK = game_named("bughunters").rulebook()


def checked(book, file, grid):
    grid = grid.tidied()
    table = table_from(book, file, grid)
    if faults := faults_of(book, file, table, grid):
        raise Faulty(*faults)
    return table


def pasted(file, text, book=BOOK, *, adding=False):
    return checked(book, file, paste(grid_of(book, file), columns_of(book, file), text, adding=adding).grid)


def edited(book, file, row_id, **cells):
    """The grid with these cells typed into a row, or into a new one if the id is empty."""
    grid, keys = grid_of(book, file), [column.key for column in columns_of(book, file)]
    rows = grid.rows if row_id else (*grid.rows, GridRow(("",) * len(keys)))
    typed = (
        replace(row, cells=tuple((dict(zip(keys, row.cells, strict=True)) | cells).values()))
        if row.id == row_id
        else row
        for row in rows
    )
    return replace(grid, rows=tuple(typed))


def without(book, file, *row_ids):
    grid = grid_of(book, file)
    return replace(grid, rows=tuple(replace(row, removed=row.id in row_ids) for row in grid.rows))


def faults(book, file, grid):
    try:
        checked(book, file, grid)
    except Faulty as faulty:
        return [(fault.row, fault.message) for fault in faulty.faults]
    return []
