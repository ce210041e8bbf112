"""Places tokens, as part of another action."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from math import ceil, dist

from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from characters.core.models import Character
from foundation.db.lookups import copy_of
from play.scenes.actions.looking import look
from play.scenes.events import Moved
from play.state.fight_plans import FightPlan, Stage
from play.state.fights import Fight
from play.state.scene_layouts import TokenState
from play.state.scenes import Scene, Token
from play.state.sight import Figure, Sight
from play.state.table import table_in
from rules.geometry import Point
from rules.maps.walls import part_way


@contextmanager
def changing(journal: Journal, scene: Scene, figure: Figure) -> Iterator[TokenState]:
    token = table_in(journal).token_of(scene, figure.character) if figure.character else figure.token
    assert token
    with journal.editing(token) as state:
        yield state


def put(journal: Journal, scene: Scene, figure: Figure, at: Point | None) -> None:
    with changing(journal, scene, figure) as state:
        state.at = at


def announce_token(journal: Journal, token: Token, before: TokenState, after: TokenState) -> None:
    """Those who see both ends of a move are sent the new position. Those who see only one reload the scene."""
    table = table_in(journal)
    scene = table.with_key(Scene, token.scene_id)
    character = table.with_key(Character, token.character_id) if token.character_id else None
    sight, earlier = journal.while_announcing((Sight, scene.pk), lambda: Sight(table, scene)), copy_of(token)
    earlier.adopt(before)
    start, end = (sight.figure_of(character, each) for each in (earlier, token))
    was_open, is_open = sight.is_open(start), sight.is_open(end)
    if before.at != after.at:
        moved = Moved(label=f"{end.name}’s move", scene=scene.uid, character=end.uid, at=end.at)
        journal.record(moved, Audience.TABLE if was_open and is_open else Audience.SECRET)
    if was_open != is_open or not (start.at and end.at) or (before.size, before.name) != (after.size, after.name):
        journal.refresh(Topic.SCENE, public=was_open or is_open)
    elif before.at == after.at or (scene.layout.limits_sight and end.scouts):
        journal.refresh(Topic.SCENE, public=False)
    player = None if was_open or is_open or not character else character.player
    if player and not player.is_gm and sight.reaches(player, end):
        journal.refresh_for(player, Topic.SCENE)
    obscured = scene.layout.limits_sight or scene.layout.patches or (table.fight and table.fight.plan.unsighted)
    if scene.showing and (obscured or (is_open and not was_open)):
        journal.follow_up(look)


def remove_tokens_of(journal: Journal, character: Character) -> None:
    Token.objects.filter(character=character).delete()


def follow_fight(journal: Journal, fight: Fight, before: FightPlan) -> None:
    """Tokens outlast a fight, and so must know who is hidden. Those on the map when it ends stay there."""
    plan, table, hidden = fight.plan, table_in(journal), _hidden_in(fight.plan)
    if plan.stage is Stage.PREPARED or (plan.stage, hidden) == (before.stage, _hidden_in(before)):
        return
    others = {each.pk: each for each in fight.characters.values() if each.uid in fight.places and not each.in_party}
    tokens = table.rows.where(Token, character_id=tuple(sorted(others))) if others else []
    placed = [(others[each.character_id], each) for each in tokens if each.character_id and each.at]
    left = _left_behind(placed, fight, table.showing_scene) if plan.stage is Stage.ENDED else []
    for character, token in placed:
        if token.stays or token in left:
            with journal.editing(token) as state:
                state.stays, state.hidden = True, character.uid in hidden
    journal.follow_up(look)


def _left_behind(placed: list[tuple[Character, Token]], fight: Fight, showing: Scene | None) -> list[Token]:
    """Each stays on the scene at the table. One made for the fight that is not there stays where it was last placed."""
    by_age = sorted(placed, key=lambda pair: pair[1].pk)
    latest = {character: token for character, token in by_age if character.extra_in == fight.uid}
    at_table = {character: token for character, token in placed if showing and token.scene_id == showing.pk}
    return list((latest | at_table).values())


def _hidden_in(plan: FightPlan) -> set[str]:
    return {each.id for each in plan.turns.combatants if each.hidden} - set(plan.unsighted)


@contextmanager
def keeping_cover(journal: Journal, scene: Scene) -> Iterator[None]:
    """If the block changes the grid, keeps covered tokens covered and visible tokens visible."""
    before = Sight(table_in(journal), scene).figures
    yield
    for uid, figure in Sight(table_in(journal), scene).figures.items():
        if uid in before and (was := before[uid].at) and figure.at and scene.covers(was) != scene.covers(figure.at):
            put(journal, scene, figure, was if scene.covers(was) else _open_cell_near(scene, was))


def _open_cell_near(scene: Scene, point: Point) -> Point:
    """Its own cell, if every one nearby is covered."""
    steps = [round(half * scene.layout.grid.size / 2) for half in range(-4, 5)]
    cells = (scene.settle(Point(point.x + right, point.y + down)) for right, down in product(steps, steps))
    uncovered = (cell for cell in cells if not scene.covers(cell))
    return min(uncovered, key=lambda cell: dist(cell, point), default=scene.settle(point))


def points_along(start: Point, end: Point, apart: float) -> list[Point]:
    """Evenly spaced, after the start and up to the end."""
    count = ceil(dist(start, end) / apart)
    return [Point(*map(round, part_way((start, end), step / count))) for step in range(1, count + 1)]


def drift(journal: Journal, fight: Fight, characters: list[Character]) -> None:
    """At the top of a round. A token stops at a wall, or at the edge of the board."""
    table = table_in(journal)
    courses = [(each, course) for each in characters if (course := fight.combat.drift(table.book, each.sheet))]
    if not courses or (sight := Sight.showing(table)) is None:
        return
    scene, grid = sight.scene, sight.scene.layout.grid
    for character, course in courses:
        if (figure := sight.figures.get(character.uid)) and (start := figure.at):
            way = points_along(start, scene.settle(grid.follow(start, course)), grid.size)
            cells = (scene.settle(each, figure.size) for each in reversed(way))
            put(journal, scene, figure, next((each for each in cells if not scene.bars(start, each)), start))


def enter_the_fight(journal: Journal, sight: Sight) -> None:
    """Makes the action a step of the fight. Only the tracker's Undo button needs a refresh."""
    if sight.fight:
        journal.thread = sight.fight.uid
        journal.refresh(Topic.UNDO_BUTTONS, public=False)
