"""Puts tokens in their places, within someone else's action."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from math import dist

from campaigns.log.events import Quiet
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character
from play.scenes.queries import places_on, showing_scene, token_of
from play.state.fights import Fight
from play.state.scenes import Scene
from rules.geometry import Point


def put(journal: Journal, scene: Scene, character: Character, at: Point | None) -> None:
    token = token_of(scene, character)
    if token.pk is None:
        token.save()
    with journal.editing(token) as place:
        place.at = at


@contextmanager
def keeping_cover(journal: Journal, scene: Scene) -> Iterator[None]:
    """Whatever the block does to the grid, each token stays on its own side of the cover's edge."""
    before = places_on(scene)
    yield
    covers, after = scene.layout.covers, places_on(scene)
    if crossed := [pk for pk in before if covers(before[pk]) != covers(after[pk])]:
        journal.record(Quiet(), Audience.SECRET)  # It carries the changes, which are no move to take back.
        for token in scene.tokens.filter(character__in=crossed).select_related("character"):
            was = before[token.character_id]
            put(journal, scene, token.character, was if covers(was) else _open_cell_near(scene, was))


def _open_cell_near(scene: Scene, point: Point) -> Point:
    """Its own cell, if every one nearby is covered."""
    steps = [round(half * scene.layout.grid.size / 2) for half in range(-4, 5)]
    cells = (scene.settle(Point(point.x + right, point.y + down)) for right, down in product(steps, steps))
    uncovered = (cell for cell in cells if not scene.layout.covers(cell))
    return min(uncovered, key=lambda cell: dist(cell, point), default=scene.settle(point))


def drift(journal: Journal, fight: Fight, characters: list[Character]) -> None:
    """At the top of a round. A token stops at the edge of the board."""
    book = journal.campaign.rulebook
    courses = [(each, course) for each in characters if (course := fight.combat.drift(book, each.sheet))]
    if not courses or (scene := showing_scene(journal.campaign, fight)) is None:
        return
    places = places_on(scene)
    for character, course in courses:
        if start := places.get(character.pk):
            put(journal, scene, character, scene.settle(scene.layout.grid.follow(start, course)))
