from pydantic import JsonValue

from campaigns.log.events import EventBody, Notice, Reader
from play.undo.events import Stepped
from rules.geometry import Distance, Point


class Moved(Stepped, frozen=True):
    """Carries the new place to open pages, so that they need not fetch the scene again."""

    kind = "token_moved"

    scene: str
    character: str
    at: Point | None
    via: dict[str, list[Point]] = {}  # by token, the waypoints of a walk, which taking it back must pass again

    def signal(self) -> JsonValue:
        return {"scene": self.scene, "token": self.character, "at": list(self.at)} if self.at else None


class Redrawn(Stepped, frozen=True):
    """Carries any other change to a scene, for its author to take back."""

    kind = "scene_redrawn"

    label: str = "the change to the map"


class Pinged(EventBody, frozen=True):
    kind = "pinged"

    scene: str
    at: Point
    label: str
    radius: Distance = 0  # of a blast

    def signal(self) -> JsonValue:
        return {"scene": self.scene, "ping": self.label, "at": list(self.at), "radius": self.radius}


class AlsoCaught(Notice, frozen=True):
    """Tells the GMs who else was in a blast: those whom the attacker left out, or could not see."""

    kind = "also_caught"

    def alert(self, reader: Reader) -> str:
        return "" if reader.is_author else self.text
