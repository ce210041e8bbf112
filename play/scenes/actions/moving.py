"""Tokens on the move: by hand, all at once, and back again."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.log.events import Quiet
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience, Change, Event
from play.scenes.actions.building import door_within_reach
from play.scenes.actions.looking import look_in_passing
from play.scenes.actions.placing import enter_the_fight, points_along, put
from play.scenes.events import Moved, Redrawn
from play.scenes.spacing import FreeCells
from play.state.explorations import Exploration
from play.state.fight_plans import PARTY
from play.state.scenes import Scene, Token
from play.state.sight import Figure, Sight
from play.state.table import table_in
from play.undo.actions import retrace
from rules.geometry import Point
from rules.refusal import Refusal

LOOKS_EVERY, MOST_LOOKS = 3, 16  # cells, on a long walk


def move(
    member: Member, uid: str, figure_uid: str, to: Point, via: Sequence[Point] = (), others: Sequence[str] = ()
) -> None:
    """Off the board, a token goes back to wait beside it. Any others keep their places relative to the first."""
    require_player(member)
    with writing(member) as journal:
        sight = Sight.find(table_in(journal), member, uid)
        scene, leader = sight.scene, find_movable(member, sight, figure_uid)
        followers = [find_movable(member, sight, each) for each in dict.fromkeys(others) if each != figure_uid]
        if followers and not (leader.at and scene.holds(to)):
            raise Refusal("Move them together only within the map.")
        if followers:
            journal.record(Moved(label="the group’s move", scene=uid, character="", at=None), Audience.SECRET)
        for figure in (leader, *(each for each in followers if each.at)):
            right, down = (
                (0, 0) if not (figure.at and leader.at) else (figure.at.x - leader.at.x, figure.at.y - leader.at.y)
            )
            way = [Point(each.x + right, each.y + down) for each in (*via, to)]
            put(journal, scene, figure, _destination(journal, member, sight, figure, way) if scene.holds(to) else None)
            if sight.in_fight(figure.character):
                enter_the_fight(journal, sight)


def find_movable(member: Member, sight: Sight, uid: str) -> Figure:
    table = sight.table
    if table.character(uid):
        character = table.editable(member, uid)
        figure = sight.figure_of(character, table.token_of(sight.scene, character))
        if character.in_party or sight.in_fight(character) or (figure.token and figure.token.stays and figure.at):
            return figure
        raise Refusal(f"{character.name} is no longer in this scene.")
    if not member.is_gm or uid not in sight.figures:
        raise Http404
    return sight.figures[uid]


def _destination(journal: Journal, member: Member, sight: Sight, figure: Figure, way: list[Point]) -> Point:
    scene = sight.scene
    if member.is_gm:
        return scene.land(way[-1], figure.size)
    if not scene.layout.limits_sight:
        return scene.settle(way[-1], figure.size)
    stops = [scene.land(each, figure.size) for each in way]
    if figure.at is None:
        _require_beside_the_party(sight, stops[-1])
        return stops[-1]
    # It stops at the last waypoint that it can reach. To refuse the whole walk would tell of walls round a corner.
    walked = [figure.at]
    for stop in stops:
        if scene.bars(walked[-1], stop):
            break
        walked.append(stop)
    if set(walked) == {figure.at} != set(stops):
        raise Refusal("Something is in the way. To go round a corner, pause there while you drag.")
    apart = max(LOOKS_EVERY * scene.layout.grid.size, sum(dist(*leg) for leg in pairwise(walked)) / MOST_LOOKS)
    if passed := [at for leg in pairwise(walked) for at in points_along(*leg, apart)][:-1]:
        look_in_passing(journal, sight, passed, figure.token.light if figure.token else 0)
    return walked[-1]


def _require_beside_the_party(sight: Sight, at: Point) -> None:
    friends = [each.at for each in sight.figures.values() if each.at and each.in_party]
    if not friends:
        raise Refusal("A GM puts the first of the party on this map.")
    if not sight.knows(at) or all(sight.scene.bars(each, at) for each in friends):
        raise Refusal("Put your token where one of the party could walk straight to it.")


def place_the_rest(member: Member, uid: str, party_at: Point, others_at: Point) -> None:
    with writing_as_gm(member) as journal:
        sight = Sight.find(table_in(journal), member, uid)
        scene, figures = sight.scene, sight.figures.values()
        if not (waiting := [each for each in figures if each.at is None]):
            raise Refusal("Everyone is on the map already.")
        if not (scene.holds(party_at) and scene.holds(others_at)):
            raise Refusal("Tap a spot on the map.")
        journal.record(Moved(label="placing everyone", scene=uid, character="", at=None), Audience.SECRET)
        enter_the_fight(journal, sight)
        cells = {False: FreeCells(scene, party_at), True: FreeCells(scene, others_at)}
        # Hidden tokens count only once the rest are down, since a gap among those would reveal them.
        taken = {each.at for each in figures if each.at and not _is_unseen(sight, each)}
        for figure in sorted(waiting, key=lambda each: (_is_unseen(sight, each), _opposes(sight, each))):
            if _is_unseen(sight, figure):
                taken.update(each.at for each in figures if each.at)
            taken.add(cell := cells[_opposes(sight, figure)].best(taken))
            put(journal, scene, figure, scene.land(cell, figure.size))


def _is_unseen(sight: Sight, figure: Figure) -> bool:
    if sight.fight and (one := sight.fight.places.get(figure.uid)):
        return one.hidden and figure.uid not in sight.fight.plan.unsighted
    return sight.is_hidden(figure)


def _opposes(sight: Sight, figure: Figure) -> bool:
    return bool(sight.fight and (one := sight.fight.places.get(figure.uid)) and one.side != PARTY)


def take_back(member: Member, uid: str, key: str = "") -> None:
    """The last thing that this member did to the scene."""
    require_player(member)
    with writing(member, key) as journal:
        sight = Sight.find(table_in(journal), member, uid)
        scene = sight.scene
        tokens = Q(subject__in=scene.tokens.values("uid"), event__kind__in=(Moved.kind, Redrawn.kind))
        the_rest = Q(subject__in=(scene.uid, sight.table.exploration_of(scene).uid), event__kind=Redrawn.kind)
        own = Change.objects.filter(tokens | the_rest, campaign=journal.campaign, event__author=member)
        if (last := own.filter(taken_back=False, echo=False).select_related("event").last()) is None:
            raise Refusal("You have nothing to take back on this map.")
        if not member.is_gm:
            _require_still_theirs(member, sight, last.event)
        journal.record(Quiet(), Audience.SECRET)  # Holds the changes, so that none passes for a new move.
        retrace(journal, last.event, back=True)


def _require_still_theirs(member: Member, sight: Sight, event: Event) -> None:
    """The member may have made this change while they were a GM."""
    own = {each.token.uid for each in sight.figures.values() if each.token and each.answers_to(member)}
    changes = list(event.changes.exclude(model=Exploration.label()))
    if any(each.model not in (Scene.label(), Token.label()) for each in changes):
        raise Refusal("That brought someone into sight, so only a GM can take it back.")
    if not changes or not all(each.path == "at" if each.subject in own else _is_for_players(each) for each in changes):
        raise PermissionDenied("That is no longer yours to take back.")
    for door in (each.path.split(".")[1] for each in changes if each.path.startswith("doors.")):
        door_within_reach(member, sight, door)


def _is_for_players(change: Change) -> bool:
    if change.path.startswith("doors."):
        return [change.before, change.after] in (["open", "closed"], ["closed", "open"])
    return change.model == Scene.label() and change.path.startswith(("markers.", "shapes."))
