"""What the scene at the table tells the rules: how far away each target is, and whom a blast catches."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character, Status
from play.scenes.events import AlsoCaught, Pinged
from play.state.fights import conceals
from play.state.scenes import Scene
from play.state.sight import Sight
from play.state.table import TableState, table_in
from rules.geometry import Burst, Distance, Point


@dataclass(frozen=True)
class Blast:
    at: Point
    range: Distance | None  # from whoever makes it
    distances: dict[str, Distance]  # from its centre, by uid
    caught: list[str]


@dataclass(frozen=True)
class Ruler:
    """Measures only to the tokens that the member can see."""

    member: Member
    sight: Sight

    @classmethod
    def on_table(cls, table: TableState, member: Member) -> Self | None:
        return cls(member, sight) if (sight := Sight.showing(table)) else None

    @property
    def scene(self) -> Scene:
        return self.sight.scene

    @cached_property
    def _places(self) -> dict[int, Point]:
        return self.sight.places

    def place_of(self, character: Character) -> Point | None:
        at = self._places.get(character.pk)
        return at if self.sight.reaches(self.member, character, at) else None

    def distance(self, actor: Character, target: Character, otherwise: Distance | None) -> Distance | None:
        """The distance on the board, or `otherwise` if either has no token there."""
        if actor.pk not in self._places or target.pk not in self._places:
            return otherwise
        start, end = self.place_of(actor), self.place_of(target)
        return self.scene.layout.grid.distance(start, end) if start and end else None

    def gap(self, actor: Character, target: Character) -> Distance | None:
        """Their distance, unless it is unknown or they are side by side."""
        distance = self.distance(actor, target, None)
        return distance if distance and distance > self.scene.layout.grid.beside else None

    def blast(self, actor: Character, aimed_at: Point, radius: int) -> Blast:
        grid, at, fight = self.scene.layout.grid, self.scene.settle(aimed_at), self.sight.fight
        seen = {each: grid.distance(at, place) for each in self.sight.cast if (place := self.place_of(each))}
        # Hidden targets are not picked automatically, since one would make the whole move secret.
        fair = [each for each in seen if conceals(fight, actor) or not conceals(fight, each)]
        start = self.place_of(actor)
        return Blast(
            at=at,
            range=grid.distance(start, at) if start else None,
            distances={each.uid: distance for each, distance in seen.items()},
            caught=[each.uid for each in sorted(fair, key=seen.__getitem__) if seen[each] <= radius],
        )


def mark_blast(journal: Journal, at: Point, burst: Burst, targets: Collection[str], *, openly: bool) -> None:
    """Shows the blast's radius on the scene, and tells the GMs of anyone in it whom the players cannot see."""
    if (sight := Sight.showing(table_in(journal))) is None:
        return
    scene = sight.scene
    at, places, unit = scene.settle(at), sight.places, journal.campaign.game.combat.distance_unit
    if openly and burst.reach:
        journal.record(Pinged(scene=scene.uid, at=at, label="", radius=burst.reach))
    unseen = [
        f"{each.name} ({distance:,} {unit} from it)"
        for each in sight.cast
        if each.pk in places and each.uid not in targets and each.status == Status.ACTIVE
        if not sight.is_open(each, places[each.pk])
        if (distance := burst.distance(scene.layout.grid.distance(at, places[each.pk]))) is not None
    ]
    if unseen:
        text = f"Also in the blast, unseen and not rolled for: {', '.join(unseen)}."
        journal.record(AlsoCaught(text=text, icon="bomb"), Audience.SECRET)
