"""Maps a system that keeps to the book's rules. The book has no generator, so its tables are ours."""

from dataclasses import dataclass
from string import ascii_lowercase

from rules.dice import Dice, one_of, roll
from rules.games.twurps.props.computer_system import data
from rules.games.twurps.props.computer_system.sheet import (
    BEST_ICE,
    MOST_COMPONENTS,
    Component,
    ComponentType,
    Ice,
    System,
)
from rules.rulebook import Rulebook

MOST_SUBSYSTEMS = 12


def random_id(dice: Dice) -> str:
    return "".join(one_of(ascii_lowercase, dice) for _ in range(10))


@dataclass(frozen=True)
class Generator:
    book: Rulebook
    size: data.Size
    security: data.Security
    dice: Dice

    def system(self) -> System:
        system = System()
        controllers = [self._first(ComponentType.OMS), *self._subsystems()]
        if self._chance(self.size.power):
            controllers.append(self._first(ComponentType.POWER))
        hosts = {fitting.id: self._install(system, fitting) for fitting in controllers}
        for fitting in self.book[data.FITTINGS]:
            usual = fitting.host in hosts and not fitting.type.controls
            if usual and len(system.components) < MOST_COMPONENTS - 1 and self._chance(self.size.fitted):
                self._install(system, fitting, hosts[fitting.host])
        self._find_a_way_in(system, list(hosts.values()))
        return system

    def _first(self, component_type: ComponentType) -> data.Fitting:
        plain = data.Fitting(id=component_type, name=component_type.label, type=component_type)
        return next((each for each in self.book[data.FITTINGS] if each.type is component_type), plain)

    def _subsystems(self) -> list[data.Fitting]:
        left = [each for each in self.book[data.FITTINGS] if each.type is ComponentType.SUBSYSTEM]
        count = min(roll(self.size.subsystems, self.dice).total, len(left), MOST_SUBSYSTEMS)
        return [left.pop(one_of(range(len(left)), self.dice)) for _ in range(count)]

    def _install(self, system: System, fitting: data.Fitting, host: Component | None = None) -> Component:
        component = Component(id=random_id(self.dice), name=fitting.name, type=fitting.type, contents=fitting.contents)
        chance = self.security.iced // 2 if fitting.type.faces_outward else self.security.iced
        if fitting.type is ComponentType.OMS or self._chance(chance):
            component.ice = Ice.BLACK if self._chance(self.security.black) else Ice.ICE
            component.ice_skill = max(1, min(roll(self.security.skill, self.dice).total, BEST_ICE))
        system.install(component, host)
        return component

    def _find_a_way_in(self, system: System, hosts: list[Component]) -> None:
        """Not one that leads straight to the OMS, which would make for a short run."""
        oms, *others = hosts
        ways = [each for each in system.components if each.opens and oms not in system.neighbours(each.id)]
        if not ways:
            terminal = data.Fitting(id="terminal", name="Public terminal", type=ComponentType.PORT)
            ways = [self._install(system, terminal, others[0] if others else oms)]
        one_of(ways, self.dice).entrance = True

    def _chance(self, percentage: int) -> bool:
        return roll("1d100", self.dice).total <= percentage
