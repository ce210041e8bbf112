from collections.abc import Sequence
from dataclasses import dataclass

from rules.clock import counted
from rules.dice import Dice, one_of
from rules.games.twurps.data import uses
from rules.games.twurps.props.computer_system import data, knowledge
from rules.games.twurps.props.computer_system.drawing import ICONS, Network, branches, network
from rules.games.twurps.props.computer_system.faults import faults
from rules.games.twurps.props.computer_system.generator import Generator
from rules.games.twurps.props.computer_system.moves import MOVES
from rules.games.twurps.props.computer_system.sheet import Component, ComponentType, Runner, System
from rules.games.twurps.props.computer_system.tools import TOOLS
from rules.inputs import Input, Option, Pick, Values
from rules.props import Named, Onlooker, PropKind
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class Listed:
    component: Component
    icon: str
    linked: tuple[str, ...]


@dataclass(frozen=True)
class Position:
    runner: Runner
    component: Component


@dataclass(frozen=True)
class Layout:
    networks: tuple[Network, Network]
    components: tuple[Listed, ...]
    positions: tuple[Position, ...]


class ComputerSystems(PropKind[System]):
    slug = "computer-system"
    title = "Computer system"
    plural = "Computer systems"
    blurb = "A network to break into, a component at a time. A runner sees only what they have found."
    icon = "cpu"

    sheet_type = System
    tools = TOOLS
    moves = MOVES

    def in_use(self, book: Rulebook) -> bool:
        return uses(book, "hacking")

    def generation_inputs(self, book: Rulebook) -> Sequence[Input]:
        return (
            Pick("size", "It runs", [Option(row.id, row.name) for row in book[data.SIZES]], default="office"),
            Pick("security", "Security", [Option(row.id, row.name) for row in book[data.SECURITY]], default="firm"),
        )

    def blank(self, book: Rulebook) -> System:
        return System(components=[Component(id="oms", name="Operations", type=ComponentType.OMS)])

    def generate(self, book: Rulebook, values: Values, dice: Dice) -> Named[System]:
        size, security = book[data.SIZES][values.text("size")], book[data.SECURITY][values.text("security")]
        return Named(one_of(book[data.OWNERS].rows, dice).name, Generator(book, size, security, dice).system())

    def faults(self, book: Rulebook, prop: Named[System]) -> Sequence[str]:
        return faults(prop.sheet)

    def seen_by(self, sheet: System, onlooker: Onlooker) -> System:
        return knowledge.seen_by(sheet, onlooker)

    def brief(self, book: Rulebook, prop: Named[System]) -> str:
        system = prop.sheet
        inside = [f"{runner.name} inside" for runner in system.runners if system.place_of(runner)]
        states = ["alarm raised"] * system.alarm + ["crashed"] * system.crashed
        return ", ".join([f"{counted(len(system.components), 'component')} mapped", *inside, *states])

    def layout(self, book: Rulebook, prop: Named[System]) -> Layout:
        system = prop.sheet
        return Layout(
            networks=(network(system, wide=True), network(system, wide=False)),
            components=tuple(_listed(system, branch.component) for branch in branches(system)),
            positions=tuple(Position(each, place) for each in system.runners if (place := system.place_of(each))),
        )

    def as_text(self, book: Rulebook, prop: Named[System]) -> str:
        system = prop.sheet
        return "\n".join("  " * each.depth + _line(_listed(system, each.component)) for each in branches(system))


def _listed(system: System, component: Component) -> Listed:
    linked = sorted(each.name for each in system.neighbours(component.id))
    return Listed(component, ICONS[component.type], tuple(linked))


def _line(listed: Listed) -> str:
    component = listed.component
    facts = [component.type.label, *["way in"] * component.entrance]
    if component.guarded:
        facts.append(f"{component.ice.label} {component.ice_skill}%" if component.ice_skill else component.ice.label)
    return f"{component.name} ({', '.join(facts)}): linked to {', '.join(listed.linked) or 'nothing'}."
