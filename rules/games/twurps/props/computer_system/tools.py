"""What the GM does to a computer system."""

from collections.abc import Sequence

from rules.games.twurps.props.computer_system.generator import random_id
from rules.games.twurps.props.computer_system.sheet import (
    BEST_ICE,
    MOST_COMPONENTS,
    MOST_LINES,
    Component,
    ComponentType,
    Ice,
    System,
)
from rules.inputs import Input, Number, Option, Pick, Text
from rules.props import Tool, Work, part_of, require_room
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import find


def _options(components: Sequence[Component]) -> list[Option]:
    return [Option(each.id, f"{each.name} ({each.type.label})") for each in components]


def _require_lines(system: System) -> None:
    if len(system.lines) > MOST_LINES:
        raise Refusal(f"There is room for at most {MOST_LINES} data lines. Cut one first.")


class AddComponent(Tool[System]):
    slug = "add"
    title = "Add a component"
    asks = True

    def inputs(self, book: Rulebook, sheet: System, subject: str) -> Sequence[Input]:
        hosts = [each for each in sheet.components if each.type.controls]
        usual = "database" if sheet.of_type(ComponentType.SUBSYSTEM) else "subsystem"
        return (
            Text("name", "Name", required=True),
            Pick("type", "Type", [Option(each, each.label) for each in ComponentType], default=usual),
            Pick(
                "host",
                "Linked to",
                _options(hosts),
                default=subject or (hosts[-1].id if hosts else ""),
                help="A subsystem is linked to the OMS and the power instead.",
            ),
            Pick("ice", "ICE", [Option(each, each.label) for each in Ice], default=Ice.NONE),
            Number("skill", "ICE’s skill, %", low=1, high=BEST_ICE, default=50),
        )

    def use(self, work: Work[System]) -> str:
        system, values = work.prop.sheet, work.values
        require_room(system.components, MOST_COMPONENTS, "components")
        component_type = ComponentType(values.text("type"))
        if component_type in (ComponentType.OMS, ComponentType.POWER) and (held := system.of_type(component_type)):
            raise Refusal(f"A system has only one of those, and this has {held[0].name}.", field="type")
        component = Component(
            id=random_id(work.dice),
            name=values.text("name"),
            type=component_type,
            ice=Ice(values.text("ice")),
            ice_skill=values.number("skill"),
            entrance=component_type.faces_outward and not any(each.entrance for each in system.components),
        )
        system.install(component, None if component_type.controls else find(system.components, values.text("host")))
        _require_lines(system)
        return f"Added {component.name}"


class RemoveComponent(Tool[System]):
    slug = "remove"
    title = "Remove"

    def use(self, work: Work[System]) -> str:
        system = work.prop.sheet
        system.components.remove(component := part_of(system.components, work.subject))
        system.lines = [line for line in system.lines if component.id not in line.ends]
        for runner in system.runners:
            if runner.at == component.id:
                system.put_out(runner)
        return f"Removed {component.name}"


class Link(Tool[System]):
    slug = "link"
    title = "Add a data line"
    asks = True

    def _candidates(self, sheet: System, subject: str) -> list[Component]:
        linked = sheet.neighbours(subject)
        return [each for each in sheet.components if each.id != subject and each not in linked]

    def inputs(self, book: Rulebook, sheet: System, subject: str) -> Sequence[Input]:
        name = part_of(sheet.components, subject).name
        if not (candidates := self._candidates(sheet, subject)):
            raise Refusal(f"{name} is already linked to everything.")
        return (Pick("other", f"From {name} to", _options(candidates)),)

    def use(self, work: Work[System]) -> str:
        system = work.prop.sheet
        one, other = (part_of(system.components, each) for each in (work.subject, work.values.text("other")))
        system.link(one, other)
        _require_lines(system)
        return f"Linked {one.name} to {other.name}"


class Cut(Tool[System]):
    slug = "cut"
    title = "Cut a data line"
    asks = True

    def inputs(self, book: Rulebook, sheet: System, subject: str) -> Sequence[Input]:
        name = part_of(sheet.components, subject).name
        if not (linked := sheet.neighbours(subject)):
            raise Refusal(f"{name} has no data lines.")
        return (Pick("other", f"From {name} to", _options(linked)),)

    def use(self, work: Work[System]) -> str:
        system = work.prop.sheet
        one, other = (part_of(system.components, each) for each in (work.subject, work.values.text("other")))
        system.lines = [line for line in system.lines if {*line.ends} != {one.id, other.id}]
        return f"Cut the line from {one.name} to {other.name}"


class Alarm(Tool[System]):
    slug = "alarm"
    title = "Raise or clear the alarm"

    def use(self, work: Work[System]) -> str:
        if work.subject == "raise":
            work.prop.sheet.alarm = True
            return "Raised the alarm"
        work.prop.sheet.clear_alarm()
        return "Cleared the alarm"


class Dump(Tool[System]):
    slug = "dump"
    title = "Dump"

    def use(self, work: Work[System]) -> str:
        work.prop.sheet.put_out(runner := part_of(work.prop.sheet.runners, work.subject))
        return f"Dumped {runner.name}"


class Restart(Tool[System]):
    slug = "restart"
    title = "Restart"
    told = True

    def use(self, work: Work[System]) -> str:
        work.prop.sheet.crashed = False
        work.prop.sheet.clear_alarm()
        return "is back up and running"


class Reset(Tool[System]):
    """Clears the runs, so that one map can be used again for another system."""

    slug = "reset"
    title = "Forget every run"

    def use(self, work: Work[System]) -> str:
        system = work.prop.sheet
        system.runners, system.alarm, system.crashed = [], False, False
        for component in system.components:
            component.broken, component.suspects = False, []
        return "Forgot every run and restored the ICE"


TOOLS = (AddComponent(), RemoveComponent(), Link(), Cut(), Alarm(), Dump(), Restart(), Reset())
