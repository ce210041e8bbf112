"""Places tokens, as part of another action."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from math import dist

from campaigns.log.events import Quiet
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from characters.core.models import Character
from play.scenes.events import Moved
from play.state.fights import Fight
from play.state.scene_layouts import TokenPosition
from play.state.scenes import Scene, Token
from play.state.sight import Sight
from play.state.table import table_in
from rules.geometry import Point


def put(journal: Journal, scene: Scene, character: Character, at: Point | None) -> None:
    with journal.editing(table_in(journal).token_of(scene, character)) as place:
        place.at = at


def announce_token(journal: Journal, token: Token, before: TokenPosition, after: TokenPosition) -> None:
    """Those who see both ends of a move are sent the new position. Those who see only one reload the scene."""
    table = table_in(journal)
    scene, character = table.with_key(Scene, token.scene_id), table.with_key(Character, token.character_id)
    sight = Sight(table, scene)
    start, end = (place.at and scene.stand(place.at) for place in (before, after))
    was_open, is_open = (sight.is_open(character, at) for at in (start, end))
    moved = Moved(label=f"{character.name}’s move", scene=scene.uid, character=character.uid, at=end)
    journal.record(moved, Audience.TABLE if was_open and is_open else Audience.SECRET)
    if was_open != is_open or not (start and end):
        journal.refresh(Topic.SCENE, public=was_open or is_open)
    player = None if was_open or is_open else character.player
    if player and not player.is_gm and sight.reaches(player, character, end):
        journal.refresh_for(player, Topic.SCENE)


def remove_tokens_of(journal: Journal, character: Character) -> None:
    Token.objects.filter(character=character).delete()


@contextmanager
def keeping_cover(journal: Journal, sight: Sight) -> Iterator[None]:
    """If the block changes the grid, keeps covered tokens covered and visible tokens visible."""
    scene, before = sight.scene, sight.places
    yield
    covers, after = scene.layout.covers, sight.places
    if crossed := [pk for pk in before if covers(before[pk]) != covers(after[pk])]:
        journal.record(Quiet(), Audience.SECRET)  # Holds the changes, so that they are not undone as a move.
        for character in Character.objects.filter(pk__in=crossed):
            was = before[character.pk]
            put(journal, scene, character, was if covers(was) else _open_cell_near(scene, was))


def _open_cell_near(scene: Scene, point: Point) -> Point:
    """Its own cell, if every one nearby is covered."""
    steps = [round(half * scene.layout.grid.size / 2) for half in range(-4, 5)]
    cells = (scene.settle(Point(point.x + right, point.y + down)) for right, down in product(steps, steps))
    uncovered = (cell for cell in cells if not scene.layout.covers(cell))
    return min(uncovered, key=lambda cell: dist(cell, point), default=scene.settle(point))


def drift(journal: Journal, fight: Fight, characters: list[Character]) -> None:
    """At the top of a round. A token stops at the edge of the board."""
    table = table_in(journal)
    courses = [(each, course) for each in characters if (course := fight.combat.drift(table.book, each.sheet))]
    if not courses or (sight := Sight.showing(table)) is None:
        return
    scene, places = sight.scene, sight.places
    for character, course in courses:
        if start := places.get(character.pk):
            put(journal, scene, character, scene.settle(scene.layout.grid.follow(start, course)))
