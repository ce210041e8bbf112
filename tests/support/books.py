import json

import pytest

from rules.dice import Die, SeededDice
from rules.games import games
from rules.inputs import Flag, Number, Pick, Text, Values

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


def reordered(value):
    """As jsonb hands it back, with its keys in another order."""
    if isinstance(value, dict):
        return {key: reordered(value[key]) for key in reversed(value)}
    return [reordered(each) for each in value] if isinstance(value, list) else value


def through_storage(value):
    return reordered(json.loads(json.dumps(value)))


def entered(inputs, dice=None):
    """The defaults or, given dice, whatever else someone might enter."""

    def pick(choices):
        return choices[dice.throw(Die(len(choices))) - 1]

    chosen = {each.name: "Something" for each in inputs if isinstance(each, Text) and each.required}
    for each in inputs if dice else ():
        if isinstance(each, Pick) and each.options:
            chosen[each.name] = pick(each.options).id
        elif isinstance(each, Number):
            chosen[each.name] = pick([each.low, each.default, min(each.high, each.default + 10)])
        elif isinstance(each, Flag):
            chosen[each.name] = pick([False, True])
    return Values.of(inputs, chosen)


KINDS = [(book, kind) for book in BOOKS for kind in book.game.props if kind.in_use(book)]


every_kind = pytest.mark.parametrize(
    ("book", "kind"), KINDS, ids=[f"{book.setting} {kind.slug}" for book, kind in KINDS]
)


def generated(book, kind, seed):
    dice = SeededDice(seed)
    return kind.generate(book, entered(kind.generation_inputs(book), dice), dice)


def _has_guns(game):
    return any(game.capacity(item) > 1 for item in game.stock(game.rulebook(), "gear"))


every_game_with_guns = pytest.mark.parametrize("slug", [slug for slug, game in games().items() if _has_guns(game)])
