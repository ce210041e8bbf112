"""Where each component stands in a drawing. It is given only what its reader knows, so no gap betrays the rest."""

from dataclasses import dataclass

from rules.games.twurps.props.computer_system.sheet import Component, ComponentType, Runner, System
from rules.text.words import shortened

ICONS = dict(zip(ComponentType, ("cpu", "zap", "settings", "database", "monitor", "printer", "antenna"), strict=True))
HEIGHT, ROW, MARGIN, LANE = 46, 56, 16, 7
WIDE_BOX, COLUMN, LEAST_WIDTH = 206, 290, 860
TALL_BOX, INDENT, DEEPEST_INDENT, TALL_WIDTH = 232, 24, 3, 360
LONGEST_NAME = 20


@dataclass(frozen=True)
class Branch:
    """A component in the tree that the drawing follows."""

    component: Component
    parent: str
    depth: int


@dataclass(frozen=True)
class Node:
    component: Component
    x: int
    y: int
    runners: tuple[Runner, ...]  # who is here now
    accessed: bool

    @property
    def icon(self) -> str:
        return ICONS[self.component.type]

    @property
    def name(self) -> str:
        return shortened(self.component.name, LONGEST_NAME)


@dataclass(frozen=True)
class Wire:
    path: str
    crossing: bool  # not part of the tree


@dataclass(frozen=True)
class Network:
    shape: str  # "wide" or "tall"
    size: tuple[int, int]
    box: tuple[int, int]
    nodes: tuple[Node, ...]
    wires: tuple[Wire, ...]


def branches(system: System) -> list[Branch]:
    """In reading order, each component under the one by which the OMS, or else a way in, reaches it soonest."""
    ranked = sorted(system.components, key=lambda each: (list(ComponentType).index(each.type), each.name, each.id))
    placed: dict[str, Branch] = {}
    for root in sorted(ranked, key=lambda each: (each.type is not ComponentType.OMS, not each.entrance)):
        queue = [] if root.id in placed else [placed.setdefault(root.id, Branch(root, "", 0))]
        for branch in queue:
            near = {each.id for each in system.neighbours(branch.component.id)} - placed.keys()
            fresh = [Branch(each, branch.component.id, branch.depth + 1) for each in ranked if each.id in near]
            placed |= {each.component.id: each for each in fresh}
            queue.extend(fresh)

    def under(parent: str) -> list[Branch]:
        return [
            each for child in placed.values() if child.parent == parent for each in (child, *under(child.component.id))
        ]

    return under("")


def network(system: System, *, wide: bool) -> Network:
    tree = branches(system)
    places = _across(tree) if wide else _down(tree)
    accessed = {each for runner in system.runners for each in runner.accessed}
    nodes = {
        each.id: Node(each, *places[each.id], _runners_at(system, each), each.id in accessed)
        for each in (branch.component for branch in tree)
    }
    parents = {branch.component.id: branch.parent for branch in tree}
    wires = [
        _wire([nodes[end] for end in line.ends], parents, wide=wide)
        for line in system.lines
        if nodes.keys() >= {*line.ends}
    ]
    right, bottom = (max((place[axis] for place in places.values()), default=0) for axis in (0, 1))
    width = max(right + WIDE_BOX + MARGIN, LEAST_WIDTH) if wide else TALL_WIDTH
    box = (WIDE_BOX if wide else TALL_BOX, HEIGHT)
    return Network("wide" if wide else "tall", (width, bottom + HEIGHT + MARGIN), box, (*nodes.values(),), (*wires,))


def _runners_at(system: System, component: Component) -> tuple[Runner, ...]:
    return tuple(runner for runner in system.runners if runner.at == component.id)


def _across(tree: list[Branch]) -> dict[str, tuple[int, int]]:
    """A column for each depth. The leaves take a row each, and a parent stands level with the middle of its own."""
    parents = {branch.parent for branch in tree}
    leaves = [branch.component.id for branch in tree if branch.component.id not in parents]
    heights = {leaf: MARGIN + ROW * row for row, leaf in enumerate(leaves)}
    for branch in reversed(tree):
        if own := [heights[each.component.id] for each in tree if each.parent == branch.component.id]:
            heights[branch.component.id] = (min(own) + max(own)) // 2
    deepest = max((branch.depth for branch in tree), default=0)
    left = max(MARGIN, (LEAST_WIDTH - COLUMN * deepest - WIDE_BOX) // 2)
    return {each.component.id: (left + COLUMN * each.depth, heights[each.component.id]) for each in tree}


def _down(tree: list[Branch]) -> dict[str, tuple[int, int]]:
    return {
        branch.component.id: (MARGIN + INDENT * min(branch.depth, DEEPEST_INDENT), MARGIN + ROW * row)
        for row, branch in enumerate(tree)
    }


def _wire(ends: list[Node], parents: dict[str, str], *, wide: bool) -> Wire:
    near, far = sorted(ends, key=lambda node: (node.x, node.y))
    crossing = parents[far.component.id] != near.component.id
    start, end = near.y + HEIGHT // 2, far.y + HEIGHT // 2
    # Lines that leave one component share a lane, so that the power's do not tangle.
    lane = LANE * (1 + near.y // ROW % 3)
    if wide and near.x == far.x:
        return Wire(f"M{near.x} {start + 12}H{near.x - lane}V{end - 12}H{far.x}", True)
    if wide:
        middle = (near.x + WIDE_BOX + far.x) // 2
        return Wire(f"M{near.x + WIDE_BOX} {start}C{middle} {start} {middle} {end} {far.x} {end}", crossing)
    if crossing or near.x == far.x:
        return Wire(f"M{near.x + TALL_BOX} {start}H{TALL_WIDTH - lane}V{end}H{far.x + TALL_BOX}", crossing)
    return Wire(f"M{near.x + INDENT // 2} {near.y + HEIGHT}V{end}H{far.x}", False)
