"""A rulebook whose layout is changed as the editor changes it."""

from rules.games.freeform.data import LAYOUT
from rules.games.freeform.game import GAME
from rules.grids.versions import succeeding
from rules.layouts import revising
from rules.layouts.fields import Field, FieldKind

ADVENTURE = GAME.rulebook("adventure")


def laid(book, rows):
    return book.with_table(succeeding(book, LAYOUT, rows, ""))


def added(book, name, kind, section=None, **columns):
    field = Field(id=revising.id_for(book[LAYOUT], name, FieldKind(kind)), name=name, kind=kind, **columns)
    return laid(book, revising.with_field(book[LAYOUT], field, section))


def changed(book, field_id, **columns):
    return laid(book, revising.with_field(book[LAYOUT], Field(**dict(book[LAYOUT][field_id]) | columns)))


def removed(book, field_id):
    return laid(book, revising.without(book[LAYOUT], field_id))
