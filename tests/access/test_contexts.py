"""A template cannot leak what it is never given."""

from dataclasses import is_dataclass

from django.core.paginator import Page
from django.db.models import QuerySet
from django.test.signals import template_rendered

from lore.models import Handout, Note, Recap
from lore.wiki.models import Writing
from tests.access.planting import Planted
from tests.access.walking import Walker

WITH_SECRETS = (Writing, Handout, Note, Recap)


def rows_in(value, depth=3):
    if isinstance(value, WITH_SECRETS):
        yield value
    elif depth and isinstance(value, list | tuple | QuerySet | Page):
        yield from (row for each in value for row in rows_in(each, depth - 1))
    elif depth and is_dataclass(value) and not isinstance(value, type) and hasattr(value, "__dict__"):
        yield from rows_in(list(vars(value).values()), depth)


def test_no_template_is_given_a_row_of_the_wiki_or_a_recap_for_a_player(gm, player, other_player):
    Planted(gm, player, other_player)
    given, drawn = set(), set()

    def look(template, context, **_):
        drawn.add(template.name)
        given.update((template.name, type(row).__name__) for row in rows_in(list(context.flatten().values()), 4))

    template_rendered.connect(look)
    try:
        list(Walker(player).walk())
    finally:
        template_rendered.disconnect(look)
    assert {"wiki/page.html", "wiki/revision.html", "wiki/handout.html", "recaps/notes.html"} <= drawn
    assert given == set()
