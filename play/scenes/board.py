"""A scene as one member may see it. Templates are given this, never the scene."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from django.urls import reverse

from campaigns.core.members import Member
from characters.core.models import Character, CharacterKind, Status
from play.scenes import pictures
from play.state.fight_plans import PARTY
from play.state.fights import Fight
from play.state.health import Health
from play.state.scene_layouts import Marker
from play.state.sight import Sight
from rules.geometry import Point

COLOURS = 4  # for the sides other than the party


@dataclass(frozen=True)
class Piece:
    uid: str
    name: str
    portrait_url: str
    side: str
    colour: int  # 0 is the party's
    state: str
    statuses: tuple[str, ...]
    down: bool
    at: Point
    waiting: bool  # beside the board
    acting: bool
    hidden: bool
    movable: bool

    @property
    def initials(self) -> str:
        """Such as "IO" for Imani Okafor, and "D12" for Drone 12."""
        first, *rest = self.name.split() or [""]
        return first[:1] + ("" if not rest else rest[-1][:3] if rest[-1].isdecimal() else rest[-1][0])


class Board:
    def __init__(self, member: Member, sight: Sight) -> None:
        self._member, self._sight, self._scene = member, sight, (scene := sight.scene)
        self.uid, self.showing = scene.uid, scene.showing
        self.name = scene.layout.name if member.is_gm else ""
        self.width, self.height = scene.width, scene.height
        self.grid, self.patches = scene.layout.grid, scene.layout.patches
        self.unit = member.campaign.game.combat.distance_unit

    @cached_property
    def _fight(self) -> Fight | None:
        fight = self._sight.fight
        return fight if fight and (self._member.is_gm or fight.plan.running) else None

    @property
    def picture_url(self) -> str:
        if not self._scene.picture:
            return ""
        edition = pictures.edition(self._scene, [] if self._member.is_gm else self.patches)
        return reverse("scene_picture", args=[self._member.campaign.slug, self.uid, edition])

    @property
    def markers(self) -> list[tuple[Marker, bool]]:
        """Each with whether the member may change it."""
        member, layout = self._member, self._scene.layout
        known = layout.markers if member.is_gm else layout.open_markers
        return [(each, member.is_gm or (member.plays and each.author == member.uid)) for each in known]

    @cached_property
    def pieces(self) -> list[Piece]:
        """Colours and bench places are given only to visible tokens, so that gaps do not reveal hidden ones."""
        places = self._sight.places
        seen = [each for each in self._sight.cast if self._sight.reaches(self._member, each, places.get(each.pk))]
        others = list(dict.fromkeys(side for side in map(self._side, seen) if side != PARTY))
        colours = {PARTY: 0} | {side: place % COLOURS + 1 for place, side in enumerate(others)}
        bench = map(self._seat, range(len(seen)))
        return [
            self._piece(each, places.get(each.pk) or next(bench), colours[self._side(each)], each.pk not in places)
            for each in seen
        ]

    @property
    def bench_height(self) -> int:
        """Of the strip below the board, where tokens wait."""
        waiting = sum(piece.waiting for piece in self.pieces)
        return round((ceil(waiting / self._seats_across) + 0.2) * self._seat_size) if waiting else 0

    @property
    def _seat_size(self) -> float:
        return max(self.grid.size * 1.6, self.width / 10)

    @property
    def _seats_across(self) -> int:
        return max(int(self.width / self._seat_size), 1)

    def _seat(self, number: int) -> Point:
        row, column = divmod(number, self._seats_across)
        return Point(round((column + 0.5) * self._seat_size), round(self.height + (row + 0.5) * self._seat_size))

    def _side(self, character: Character) -> str:
        one = self._fight.turns.find(character.uid) if self._fight else None
        return one.side if one else PARTY

    def _piece(self, character: Character, at: Point, colour: int, waiting: bool) -> Piece:
        member = self._member
        health = Health.of(member.campaign, character.sheet, character.summary, figures=False)
        active = character.status == Status.ACTIVE
        return Piece(
            uid=character.uid,
            name=character.name,
            portrait_url=self._portrait_url(character),
            side=self._side(character),
            colour=colour,
            state=health.state if active else character.status,
            statuses=health.statuses if active else (),
            down=health.down or not active,
            at=at,
            waiting=waiting,
            acting=character.uid in self._acting,
            hidden=member.is_gm and self._is_hidden(character),
            movable=character.answers_to(member),
        )

    def _is_hidden(self, character: Character) -> bool:
        if not (self._fight and self._sight.in_fight(character)):
            return False
        return not self._fight.shows(character.uid) if self._fight.plan.running else character.kind == CharacterKind.NPC

    @cached_property
    def _acting(self) -> set[str]:
        if not (self._fight and self._fight.plan.running):
            return set()
        turns = self._fight.turns
        return {each.id for each in turns.due if self._member.is_gm} or set(turns.acting)

    def _portrait_url(self, character: Character) -> str:
        parts = [self._member.campaign.slug, self.uid, character.uid, character.portrait]
        return reverse("token_portrait", args=parts) if character.portrait else ""
