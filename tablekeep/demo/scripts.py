"""A sample campaign is a TOML file in `campaigns/`, played through the same actions as a real one."""

import tomllib
from datetime import time
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from campaigns.log.models import Audience
from campaigns.schedule.models import Reply
from lore.objectives.actions import NewObjective
from lore.progress_clocks.actions import Design
from play.state.props import Shown
from play.state.scene_layouts import DoorState
from rules.geometry import Point
from rules.inputs import Value


class Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Hero(Written):
    name: str
    seed: int
    gear: list[str] = []  # extra things, by name
    notes: str = ""
    gm_notes: str = ""


class Beat(Written):
    """One thing said or done."""

    by: str = ""  # a hero's name; by default the GM
    say: str = ""
    out_of_character: bool = False
    check: str = ""  # a subject of the game's first kind of check
    values: dict[str, Value] = {}
    audience: Audience = Audience.TABLE


class ScriptedSession(Written):
    title: str
    beats: list[Beat]


class Foes(Written):
    opponent: str
    count: int = 1
    hidden: bool = False


class Blow(Written):
    """Struck at the first of the foes."""

    by: str
    move: str
    subject: str
    distance: int | None = None


class Sign(Written):
    label: str
    at: Point
    secret: bool = False


class Ground(Written):
    """Places are counted in cells from the top left."""

    drawing: str  # a function in `maps.py`
    scale: int
    places: list[Point]  # of the party, and then of the foes
    markers: list[Sign] = []
    covered: list[tuple[Point, Point]] = []


class Lurkers(Written):
    opponent: str
    count: int
    at: Point


class Floor(Written):
    """A walled scene that is ready for later, in cells. A room is its two corners, and a door its two ends."""

    name: str
    way_in: Point  # on the fight's scene
    size: Point
    rooms: list[tuple[Point, Point]]
    doors: list[tuple[Point, Point, DoorState]]
    things: dict[str, Point]
    foes: list[Lurkers]
    start: Point


class Battle(Written):
    name: str
    foes: list[Foes]
    opening: Blow
    scene: Ground | None = None
    beyond: Floor | None = None


class Exhibit(Written):
    """A prop, generated from its seed."""

    kind: str
    name: str
    seed: int
    values: dict[str, Value] = {}
    shown: Shown = Shown.ON_TABLE
    notes: str = ""
    gm_notes: str = ""


class Prepared(Written):
    notes: str
    fights: dict[str, Foes] = {}  # made ready, by name
    handouts: dict[str, str] = {}  # pages that only the GM can read as yet
    at_hand: list[str] = []  # the names of the campaign's other fights, scenes, random tables and pages


class Coming(Written):
    """The next session."""

    title: str
    in_days: int
    time: str = "19:00"
    zone: str = "Europe/London"
    place: str = ""
    repeat: str = ""
    weeks: int = 1
    replies: list[Reply]  # the GM's, then the players'
    prepared: Prepared | None = None
    tonight: Prepared | None = None  # for the session that is still going on


class Pasted(Written):
    """A random table, as a GM would paste it."""

    text: str
    shared: bool = False


class Plots(Written):
    """Clues, objectives and progress clocks, as they stand when the last evening begins."""

    known_to_everyone: list[str] = []
    known_to_the_first_player: list[str] = []
    left_over: list[str] = []
    objectives: dict[str, list[NewObjective]] = {}  # by the title of their page, as the clocks are
    progress_clocks: dict[str, Design] = {}


class Script(Written):
    name: str
    blurb: str
    game: str
    setting: str = ""
    day: int = 1
    hour: time = time()
    party: list[Hero]  # one for each player
    ready_made: list[Hero] = []
    random_tables: list[Pasted] = []
    props: list[Exhibit] = []  # shown as the last evening begins
    evenings: list[ScriptedSession]  # the last is still going on
    fight: Battle | None = None  # in its first round, with the first hero to act
    plots: Plots = Plots()
    coming: Coming


def scripts() -> dict[str, Script]:
    """By the slug that each campaign gets, in the order of their files."""
    return {
        f"demo-{path.stem.partition('-')[2]}": Script.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted(Path(__file__).with_name("campaigns").glob("*.toml"))
    }
