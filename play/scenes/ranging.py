"""What the scene at the table tells the rules: how far each target is, what is in the way, and whom a blast catches."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character, Status
from play.scenes.events import AlsoCaught, Pinged
from play.state.fights import conceals
from play.state.scenes import Scene
from play.state.sight import Figure, Sight
from play.state.table import TableState, table_in
from rules.geometry import Burst, Distance, Point

BEHIND_A_WALL, OUT_OF_SIGHT = "behind a wall", "out of sight"


@dataclass(frozen=True)
class Blast:
    at: Point
    range: Distance | None  # from whoever makes it
    distances: dict[str, Distance]  # from its centre, by uid
    caught: list[str]
    sheltered: list[str]  # near enough, but behind a wall
    obstacle: str  # between whoever makes it and its centre


def _distance_to(scene: Scene, start: Point, figure: Figure) -> Distance:
    assert figure.at
    grid = scene.layout.grid
    return grid.distance(start, grid.nearest_cell(figure.at, figure.size, start))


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

    def _is_placed(self, character: Character) -> bool:
        return bool((figure := self.sight.figures.get(character.uid)) and figure.at)

    def place_of(self, character: Character) -> Point | None:
        figure = self.sight.figures.get(character.uid)
        return figure.at if figure and self.sight.reaches(self.member, figure) else None

    def distance(self, actor: Character, target: Character, otherwise: Distance | None) -> Distance | None:
        """Between their nearest cells, or `otherwise` if either has no token on the board."""
        if not (self._is_placed(actor) and self._is_placed(target)):
            return otherwise
        if not ((start := self.place_of(actor)) and (end := self.place_of(target))):
            return None
        figures = self.sight.figures
        return _distance_to(
            self.scene, self.scene.layout.grid.nearest_cell(start, figures[actor.uid].size, end), figures[target.uid]
        )

    def from_spot(self, spot: Point, target: Character) -> Distance | None:
        return (
            _distance_to(self.scene, self.scene.settle(spot), self.sight.figures[target.uid])
            if self.place_of(target)
            else None
        )

    def gap(self, actor: Character, target: Character) -> Distance | None:
        """Their distance, unless it is unknown or they are side by side."""
        distance = self.distance(actor, target, None)
        return distance if distance and distance > self.scene.layout.grid.beside else None

    def obstacle(self, actor: Character, target: Character) -> str:
        """Why there is no clear line to the target. For one whom the member cannot see, it never tells more."""
        if not (self.scene.layout.limits_sight and (start := self.place_of(actor)) and self._is_placed(target)):
            return ""
        if self.place_of(target) is None:
            return OUT_OF_SIGHT
        return BEHIND_A_WALL if self.sight.shelters(self.sight.figures[target.uid], start) else ""

    def obstacle_at(self, actor: Character, spot: Point) -> str:
        if not (self.scene.layout.limits_sight and (start := self.place_of(actor))):
            return ""
        return BEHIND_A_WALL if self.scene.walls_off(start, self.scene.settle(spot)) else ""

    def shelters(self, spot: Point, target: Character) -> bool:
        """From unknown ground the answer would tell a player of its walls, so they get none."""
        at = self.scene.settle(spot)
        may_know = self.member.is_gm or self.sight.knows(at)
        return bool(may_know and self.place_of(target) and self.sight.shelters(self.sight.figures[target.uid], at))

    def blast(self, actor: Character, aimed_at: Point, radius: int) -> Blast:
        at, fight, start = self.scene.settle(aimed_at), self.sight.fight, self.place_of(actor)
        cast = (each.character for each in self.sight.figures.values() if each.character)
        seen = {each: distance for each in cast if (distance := self.from_spot(at, each)) is not None}
        # Hidden targets are not picked automatically, since one would make the whole move secret.
        fair = [each for each in seen if conceals(fight, actor) or not conceals(fight, each)]
        near = [each for each in sorted(fair, key=seen.__getitem__) if seen[each] <= radius]
        sheltered = [each.uid for each in near if self.shelters(at, each)]
        return Blast(
            at=at,
            range=self.scene.layout.grid.distance(start, at) if start else None,
            distances={each.uid: distance for each, distance in seen.items()},
            caught=[each.uid for each in near if each.uid not in sheltered],
            sheltered=sheltered,
            obstacle=self.obstacle_at(actor, at),
        )


def mark_blast(journal: Journal, at: Point, burst: Burst, targets: Collection[str], *, openly: bool) -> None:
    """Shows the blast's radius on the scene, and tells the GMs of anyone in it whom the players cannot pick."""
    if (sight := Sight.showing(table_in(journal))) is None:
        return
    scene, unit = sight.scene, journal.campaign.game.combat.distance_unit
    at = scene.settle(at)
    if openly and burst.reach:
        journal.record(Pinged(scene=scene.uid, at=at, label="", radius=burst.reach))
    unseen = [
        f"{each.name} ({distance:,} {unit} from it)"
        for each in sight.figures.values()
        if each.at and each.character and each.uid not in targets and each.character.status == Status.ACTIVE
        if not (sight.is_open(each) and (each.in_party or sight.in_fight(each.character)))
        if (distance := burst.distance(_distance_to(scene, at, each))) is not None and not sight.shelters(each, at)
    ]
    if unseen:
        text = f"Also in the blast, unseen and not rolled for: {', '.join(unseen)}."
        journal.record(AlsoCaught(text=text, icon="bomb"), Audience.SECRET)
