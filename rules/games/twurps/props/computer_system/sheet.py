"""The facts of a computer system, and of everyone who has made a run at it."""

from enum import StrEnum

from pydantic import Field

from rules.sheets import MOST_ENTRIES, Entry, Line, Part, Prose, Versioned, find

MOST_COMPONENTS = 60
MOST_LINES = 200
BEST_ICE = 200


class ComponentType(StrEnum):
    OMS = "oms"
    POWER = "power"
    SUBSYSTEM = "subsystem"
    DATABASE = "database"
    PORT = "port"
    SLAVE = "slave"
    GATEWAY = "gateway"

    @property
    def label(self) -> str:
        special = {"oms": "OMS", "power": "Power subsystem", "port": "I/O port", "slave": "Slave device"}
        return (special | {"gateway": "Comms device"}).get(self, self.capitalize())

    @property
    def controls(self) -> bool:
        return self in (ComponentType.OMS, ComponentType.POWER, ComponentType.SUBSYSTEM)

    @property
    def faces_outward(self) -> bool:
        return self in (ComponentType.PORT, ComponentType.GATEWAY)


class Ice(StrEnum):
    NONE = "none"
    ICE = "ice"
    BLACK = "black"

    @property
    def label(self) -> str:
        return {"none": "None", "ice": "ICE", "black": "Black ICE"}[self]


class Interface(StrEnum):
    TERMINAL = "terminal"
    VR = "vr"
    DIRECT = "direct"


class Component(Entry):
    """Its id is random, so that the ids which a player is sent say nothing of the others."""

    type: ComponentType
    ice: Ice = Field(Ice.NONE, title="ICE")
    ice_skill: int = Field(50, ge=0, le=BEST_ICE, title="ICE’s skill, %")
    broken: bool = Field(False, title="ICE broken")
    active: bool = Field(True, title="Switched on")
    entrance: bool = Field(False, title="The characters have found this way in")
    looks: Line = Field("", title="How it looks in VR")
    contents: Prose = Field("", title="What a runner finds inside")
    secret: Line = Field("", title="What only the GM knows")
    suspects: list[str] = []  # the runners whose sleaze has slipped here

    @property
    def guarded(self) -> bool:
        return self.ice is not Ice.NONE and not self.broken

    @property
    def opens(self) -> bool:
        return self.type.faces_outward and self.active


class DataLine(Part):
    id: str
    ends: tuple[str, str]


class Runner(Entry):
    """Its id is the character's. The others are the ids of components."""

    at: str = ""
    came_from: str = ""
    challenged: bool = False  # by the ICE of the component that they are at
    interface: Interface = Interface.TERMINAL
    rig: str = ""  # the id of the gear that they are using
    accessed: list[str] = []
    met: list[str] = []  # where they have come up against ICE
    charted: list[str] = []  # what they saw from the OMS
    warned: bool = False  # they know that the alarm is up


class System(Versioned):
    components: list[Component] = Field([], max_length=MOST_COMPONENTS, title="")
    lines: list[DataLine] = Field([], max_length=MOST_LINES)
    runners: list[Runner] = Field([], max_length=MOST_ENTRIES)
    alarm: bool = False
    crashed: bool = False
    watched: bool = Field(False, title="The whole table sees what any player’s character finds")

    def of_type(self, *types: ComponentType) -> list[Component]:
        return [each for each in self.components if each.type in types]

    def neighbours(self, component_id: str) -> list[Component]:
        near = {end for line in self.lines if component_id in line.ends for end in line.ends} - {component_id}
        return [each for each in self.components if each.id in near]

    def link(self, one: Component, other: Component) -> None:
        first, second = sorted((one.id, other.id))
        if first != second and all(line.ends != (first, second) for line in self.lines):
            self.lines.append(DataLine(id=f"{first}-{second}", ends=(first, second)))

    def install(self, component: Component, host: Component | None = None) -> None:
        """With the data lines that the rules demand of it."""
        self.components.append(component)
        owed = {
            ComponentType.OMS: (ComponentType.POWER, ComponentType.SUBSYSTEM),
            ComponentType.POWER: (ComponentType.OMS, ComponentType.SUBSYSTEM),
            ComponentType.SUBSYSTEM: (ComponentType.OMS, ComponentType.POWER),
        }
        for other in self.of_type(*owed.get(component.type, ())) + ([host] if host else []):
            self.link(component, other)

    def place_of(self, runner: Runner | None) -> Component | None:
        return find(self.components, runner.at) if runner else None

    def holds_oms(self, runner: Runner | None) -> bool:
        place = self.place_of(runner)
        return bool(runner and place and place.type is ComponentType.OMS and not runner.challenged)

    def access(self, runner: Runner, component: Component) -> None:
        runner.at, runner.challenged = component.id, False
        note(runner.accessed, component.id)
        component.suspects = [each for each in component.suspects if each != runner.id]
        if component.type is ComponentType.OMS:
            runner.charted = sorted(each.id for each in self.components)

    def put_out(self, runner: Runner) -> None:
        runner.at, runner.came_from, runner.challenged = "", "", False

    def clear_alarm(self) -> None:
        self.alarm = False
        for runner in self.runners:
            runner.warned = False


def note(known: list[str], one_more: str) -> None:
    if one_more not in known:
        known.append(one_more)
