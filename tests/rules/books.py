import pytest

from rules.games import games

BOOKS = [
    game.rulebook(setting)
    for game in games().values()
    for setting in [each.id for each in game.starting_points] or [""]
]


def each_of(books):
    def name(book):
        return f"{book.game.slug} {'designed' if book.replaced else book.setting}".strip()

    return pytest.mark.parametrize("book", books, ids=name)


every_book = each_of(BOOKS)
