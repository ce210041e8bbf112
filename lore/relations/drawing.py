"""The geometry of a drawing, in pixels: where each name, line, arrowhead and label goes."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, degrees, dist
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from lore.relations.seating import Honeycomb, Spot, seats

WIDE, NARROW = Honeycomb(5, 190, 170), Honeycomb(3, 122, 190)
RADIUS = 24
LINE_HEIGHT = 14
NAME_LETTERS, NAME_LETTER_WIDTH = 14, 7.2
LABEL_LETTERS, LABEL_LETTER_WIDTH = 13, 6.3
# By how many lines join the same two pages. Several are bent apart, to leave room for their labels.
BENDS = {1: (0, 44, -44, 88, -88, 140, -140), 2: (80, -80), 3: (0, 130, -130)}
STEPS = 40  # along a line
MARGIN = 4


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def about(cls, middle: Spot, width: float, height: float) -> "Box":
        return cls(round(middle[0] - width / 2, 1), round(middle[1] - height / 2, 1), round(width, 1), height)

    def holds(self, spot: Spot, margin: float = 0) -> bool:
        across, down = spot[0] - self.x, spot[1] - self.y
        return -margin < across < self.width + margin and -margin < down < self.height + margin

    def overlap(self, other: "Box") -> float:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)


class Words(NamedTuple):
    lines: list[str]
    box: Box


class Node(NamedTuple):
    at: Spot
    name: Words

    def covers(self, spot: Spot) -> bool:
        return dist(spot, self.at) < RADIUS + 4 or self.name.box.holds(spot, 3)


class Arrow(NamedTuple):
    path: str
    tip: Spot
    angle: int
    label: Words


class Geometry(NamedTuple):
    frame: Box
    nodes: list[Node]
    arrows: list[Arrow]


@lru_cache(256)
def geometry_of(comb: Honeycomb, titles: tuple[str, ...], links: tuple[tuple[int, int, str], ...]) -> Geometry:
    """A link has the numbers of its two titles, and its label."""
    pairs = tuple(sorted({(min(a, b), max(a, b)) for a, b, _ in links}))
    nodes = [_node(at, title) for at, title in zip(seats(comb, len(titles), pairs), titles, strict=True)]
    lines = _lines(nodes, links)
    taken = [box for node in nodes for box in (node.name.box, Box.about(node.at, 2 * RADIUS, 2 * RADIUS))]
    taken += (Box.about(line[-1], 18, 18) for line in lines)
    labels = {}
    for number in sorted(range(len(links)), key=lambda each: dist(lines[each][0], lines[each][-1])):
        others = [spot for line in lines if line is not lines[number] for spot in line[::2]]
        labels[number] = _label(links[number][2], lines[number], taken, others)
        taken.append(labels[number].box)
    arrows = [_arrow(line, labels[number]) for number, line in enumerate(lines)]
    return Geometry(_frame([*taken, *(Box(*spot, 0, 0) for line in lines for spot in line)]), nodes, arrows)


def _wrapped(text: str, letters: int, letter_width: float) -> tuple[list[str], float, int]:
    """Its lines, and the width and height that they take."""
    breadth = 1.8 if any(east_asian_width(letter) in "WF" for letter in text) else 1
    lines = wrap(text, int(letters / breadth)) or [""]
    lines = lines if len(lines) <= 2 else [lines[0], f"{lines[1][: int(letters / breadth) - 1]}…"]
    return lines, max(map(len, lines)) * letter_width * breadth + 8, len(lines) * LINE_HEIGHT + 4


def _node(at: Spot, title: str) -> Node:
    lines, width, height = _wrapped(title, NAME_LETTERS, NAME_LETTER_WIDTH)
    return Node(at, Words(lines, Box.about((at[0], at[1] + RADIUS + 2 + height / 2), width, height)))


def _lines(nodes: Sequence[Node], links: Sequence[tuple[int, int, str]]) -> list[list[Spot]]:
    """Each bends as little as will take it round other pages, and clear of other lines between the same two."""
    lines, used = [], set[tuple[int, int, int]]()
    between = Counter((min(a, b), max(a, b)) for a, b, _ in links)
    for source, target, _ in links:
        first, last = sorted((source, target))
        others = [node for number, node in enumerate(nodes) if number not in (first, last)]
        bends = (each for each in BENDS[between[first, last]] if (first, last, each) not in used)
        curves = {each: _curve(nodes[first], nodes[last], each) for each in bends}
        bend = min(curves, key=lambda it: abs(it) / 100 + sum(n.covers(at) for at in curves[it] for n in others))
        used.add((first, last, bend))
        lines.append(curves[bend] if source == first else curves[bend][::-1])
    return lines


def _curve(start: Node, end: Node, bend: int) -> list[Spot]:
    """Without the parts that its own two pages cover."""
    (x, y), across, down = start.at, end.at[0] - start.at[0], end.at[1] - start.at[1]
    swing = 2 * bend / dist(start.at, end.at)
    parts = [(step / STEPS, swing * step * (STEPS - step) / STEPS**2) for step in range(STEPS + 1)]
    spots = [(round(x + across * on - down * off, 1), round(y + down * on + across * off, 1)) for on, off in parts]
    first = max(step for step, spot in enumerate(spots) if start.covers(spot))
    last = min(step for step, spot in enumerate(spots) if end.covers(spot))
    return spots[first + 1 : last]


def _label(text: str, line: Sequence[Spot], taken: Sequence[Box], other_lines: Sequence[Spot]) -> Words:
    """On its line, as near the middle as leaves it clear of everything else."""
    lines, width, height = _wrapped(text, LABEL_LETTERS, LABEL_LETTER_WIDTH)
    middle = line[len(line) // 2]
    shifts = [(0, 0), (0, -height / 2), (0, height / 2), (-width / 2 + 4, 0), (width / 2 - 4, 0)]

    def trouble(choice: tuple[Spot, Spot]) -> float:
        box = box_at(*choice)
        hidden = sum(box.overlap(other) for other in taken) + 25 * sum(map(box.holds, other_lines))
        return hidden + dist(choice[0], middle) / 2 + 30 * any(choice[1])

    def box_at(spot: Spot, shift: Spot) -> Box:
        return Box.about((spot[0] + shift[0], spot[1] + shift[1]), width, height)

    return Words(lines, box_at(*min(((spot, shift) for spot in line[1::3] for shift in shifts), key=trouble)))


def _arrow(line: Sequence[Spot], label: Words) -> Arrow:
    (x, y), before = line[-1], line[-3]
    path = "M" + " ".join(f"{spot[0]:g},{spot[1]:g}" for spot in [*line[:-2:2], line[-2]])
    return Arrow(path, (x, y), round(degrees(atan2(y - before[1], x - before[0]))), label)


def _frame(boxes: Sequence[Box]) -> Box:
    left, top = min(box.x for box in boxes) - MARGIN, min(box.y for box in boxes) - MARGIN
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    return Box(round(left), round(top), round(right + MARGIN - left), round(bottom + MARGIN - top))
