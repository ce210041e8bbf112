"""A system's map, checked against the book."""

from collections.abc import Iterator

from rules.games.twurps.props.computer_system.sheet import Component, ComponentType, System


def faults(system: System) -> list[str]:
    found = [*_of_the_whole(system)]
    reached = _reached_from_oms(system)
    for component in system.components:
        own = [*_of_lines(system, component)]
        if reached and not own and component.id not in reached:
            own.append(f"No data lines lead from the OMS to {component.name}.")
        if component.guarded and not component.ice_skill:
            own.append(f"The ICE on {component.name} needs a skill.")
        found += own
    return found


def _of_the_whole(system: System) -> Iterator[str]:
    if (count := len(system.of_type(ComponentType.OMS))) != 1:
        yield f"A system has exactly one OMS; this has {count or 'none'}."
    if (count := len(system.of_type(ComponentType.POWER))) > 1:
        yield f"A system has at most one power subsystem; this has {count}."
    ways_in = [each for each in system.components if each.opens]
    if not ways_in:
        yield "There is no way in. Add an I/O port, or a communications device that is switched on."
    elif not any(each.entrance for each in ways_in):
        yield "No run can start until you mark a port or a communications device as found by the characters."


def _of_lines(system: System, component: Component) -> Iterator[str]:
    name, neighbours = component.name, system.neighbours(component.id)
    hosts = [each for each in neighbours if each.type.controls]
    subsystems = [each for each in hosts if each.type is not ComponentType.OMS]
    if component.type in (ComponentType.SUBSYSTEM, ComponentType.POWER) and len(hosts) == len(subsystems):
        yield f"{name} is a subsystem, so it needs a data line to the OMS."
    match component.type:
        case ComponentType.POWER:
            for each in system.of_type(ComponentType.SUBSYSTEM):
                if each not in neighbours:
                    yield f"{name} powers every subsystem, so it needs a data line to {each.name}."
        case ComponentType.PORT if len(hosts) != 1:
            yield f"{name} is a port, so it needs a data line to just one subsystem, or to the OMS."
        case ComponentType.DATABASE if not subsystems:
            yield f"{name} is a database, which usually has a data line to a subsystem."
        case ComponentType.SLAVE | ComponentType.GATEWAY if len(subsystems) != 1:
            yield f"{name} is a slave device, which usually has a data line to just one subsystem."


def _reached_from_oms(system: System) -> list[str]:
    reached = [each.id for each in system.of_type(ComponentType.OMS)]
    for component_id in reached:
        reached.extend([each.id for each in system.neighbours(component_id) if each.id not in reached])
    return reached
