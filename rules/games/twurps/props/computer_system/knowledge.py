"""What runners know of a system. It copies in only what they have found, so a new field is secret by default."""

from dataclasses import dataclass

from rules.games.twurps.props.computer_system.sheet import Component, Runner, System
from rules.props import Onlooker


@dataclass(frozen=True)
class Findings:
    runners: frozenset[str]
    accessed: frozenset[str]
    charted: frozenset[str]
    met: frozenset[str]


def seen_by(system: System, onlooker: Onlooker) -> System:
    followed = onlooker.own | onlooker.party if system.watched else onlooker.own
    runners = [runner for runner in system.runners if runner.id in followed]
    found = _findings(system, runners)
    lines = [line for line in system.lines if found.accessed & {*line.ends} or found.charted >= {*line.ends}]
    sighted = found.accessed | found.charted | found.met | {end for line in lines for end in line.ends}
    components = [_as_known(each, found) for each in system.components if each.id in sighted or _is_entrance(each)]
    return System(
        # The GM's order would tell what was built first, and where the gaps are.
        components=sorted(components, key=lambda each: (each.name, each.id)),
        lines=sorted(lines, key=lambda line: line.id),
        runners=runners,
        alarm=system.alarm and any(runner.warned or system.holds_oms(runner) for runner in runners),
        crashed=system.crashed,
    ).model_copy(deep=True)


def _findings(system: System, runners: list[Runner]) -> Findings:
    monitored = [each.id for each in system.components] if any(map(system.holds_oms, runners)) else []
    return Findings(
        runners=frozenset(runner.id for runner in runners),
        accessed=frozenset(each for runner in runners for each in runner.accessed),
        charted=frozenset(each for runner in runners for each in runner.charted).union(monitored),
        met=frozenset(each for runner in runners for each in runner.met),
    )


def _is_entrance(component: Component) -> bool:
    return component.entrance and component.type.faces_outward


def _as_known(component: Component, found: Findings) -> Component:
    known = Component(id=component.id, name=component.name, type=component.type, ice_skill=0)
    if component.id in found.met | found.charted:
        known.ice, known.broken = component.ice, component.broken
        known.suspects = [each for each in component.suspects if each in found.runners]
    if component.id in found.met | found.accessed:
        known.looks = component.looks
    if component.id in found.accessed:
        known.contents = component.contents
    if component.id in found.accessed | found.charted or _is_entrance(component):
        known.active, known.entrance = component.active, _is_entrance(component)
    return known
