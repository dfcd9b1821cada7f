"""Where everything goes in a picture of a tree or a network. SVG and TikZ both draw the result.

Lengths are in ems of the labels' type, and y grows downwards.
"""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .kinds import Branch, Network, Tree
from .springs import spread

# Okabe and Ito's colours, which stay distinct for colour-blind readers.
COLOURS = ("0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9", "000000", "999999")
LINE = 1.25
SMALL = 0.85  # the size of the text on edges
_WIDEST = 52
_LINE_LENGTH = 36  # characters
Place = tuple[float, float]
Measure = Callable[[str], float]


class Label(NamedTuple):
    centre: Place
    lines: list[str]
    size: Place
    style: str  # "node", "leaf", or "edge" for small text without a frame


class Stroke(NamedTuple):
    """A line through the places; a `region` is closed and filled."""

    places: list[Place]
    colour: int | None = None
    region: bool = False


@dataclass
class Drawing:
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)  # drawn over the strokes

    def extent(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        corners = [np.add(label.centre, np.multiply(label.size, half)) for label in self.labels for half in (-0.5, 0.5)]
        places = np.array([*corners, *(place for stroke in self.strokes for place in stroke.places)] or [(0, 0)])
        return (*places.min(axis=0).tolist(), *places.max(axis=0).tolist())


def text_width(text: str) -> float:
    """A little more than common typefaces need, since the reader's own is not known."""

    def width(character: str) -> float:
        if unicodedata.combining(character):
            return 0
        if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%…→—":
            return 1
        return 0.33 if character in " .,:;'|()[]ijltfr" else 0.74 if character.isupper() else 0.58

    return sum(map(width, text))


def _wrap(text: str) -> list[str]:
    """Lines that break between the terms of a sum or a list, where they can."""
    terms = re.split(r"(?<=[,;]) | (?=\+ )", text)
    glued = " ".join(term.replace(" ", "\0") if len(term) <= _LINE_LENGTH else term for term in terms)
    return [line.replace("\0", " ") for line in textwrap.wrap(glued, _LINE_LENGTH, break_on_hyphens=False)]


@lru_cache(maxsize=1024)
def _label(text: str, style: str, measure: Measure, centre: Place = (0, 0)) -> Label:
    lines = [line for part in text.split("\n") for line in _wrap(part)] or [""]
    width, height = max(map(measure, lines)), LINE * len(lines)
    size = (SMALL * width + 0.3, SMALL * height) if style == "edge" else (max(width + 0.8, 1.7), height + 0.4)
    return Label(centre, lines, size, style)


def draw(figure: Tree | Network, measure: Measure = text_width) -> Drawing:
    if isinstance(figure, Network):
        return _network(figure, measure)
    drawing = _tree(figure.root, measure, sideways=False)
    left, _, right, _ = drawing.extent()
    return drawing if right - left <= _WIDEST else _tree(figure.root, measure, sideways=True)


def _tree(root: Branch, measure: Measure, sideways: bool) -> Drawing:
    """Leaves lie side by side, and a parent is centred on its children. The root is at the top, or at the left."""
    along, across = (0, 1) if sideways else (1, 0)
    drawing = Drawing()

    def node(branch: Branch) -> Label:
        if branch.children:
            return _label(branch.label, "node", measure)
        # A name above its value takes half the width.
        return _label(branch.label if sideways else branch.label.replace(" = ", "\n", 1), "leaf", measure)

    def place(depth: float, offset: float) -> Place:
        return (depth, offset) if sideways else (offset, depth)

    # For each level: where its nodes start, and where the edges to them fork and carry their text.
    starts, forks, level, position = [], [], [("", root)], 0.0
    while level:
        forks.append(position + 0.8)
        position += max(_label(edge, "edge", measure).size[along] for edge, _ in level) + 2.2
        starts.append(position)
        position += max(node(branch).size[along] for _, branch in level)
        level = [child for _, branch in level for child in branch.children]

    def breadth(edge: str, branch: Branch) -> float:
        own = max(node(branch).size[across], _label(edge, "edge", measure).size[across]) + (0.3 if sideways else 0.5)
        return max(own, sum(breadth(*child) for child in branch.children))

    def put(branch: Branch, depth: int, middle: float) -> None:
        label = node(branch)
        drawing.labels.append(label._replace(centre=place(starts[depth] + label.size[along] / 2, middle)))
        breadths = [breadth(*child) for child in branch.children]
        offsets = (middle - sum(breadths) / 2 + np.cumsum(breadths) - np.divide(breadths, 2)).tolist()
        for (edge, child), offset in zip(branch.children, offsets):
            start, fork, end = starts[depth] + label.size[along], forks[depth + 1], starts[depth + 1]
            # Straight edges read best, but the texts on a fan of many, or on steep ones, would collide.
            straight = not sideways and len(offsets) <= 2 and measure(edge) < 2
            bends = [] if straight else [place(fork, middle), place(fork, offset)]
            drawing.strokes.append(Stroke([place(start, middle), *bends, place(end, offset)]))
            centre = place((start + end) / 2, (middle + offset) / 2) if straight else place((fork + end) / 2, offset)
            if edge:
                drawing.labels.append(_label(edge, "edge", measure, centre))
            put(child, depth + 1, offset)

    put(root, 0, 0)
    return drawing


def _network(network: Network, measure: Measure) -> Drawing:
    """An edge of two vertices is a line, and a larger one is a shaded region. A key below names the colours."""
    labels = [_label(name, "node", measure) for name in network.vertices]
    if not labels:
        return Drawing()
    places = spread([members for _, members in network.edges], np.array([label.size for label in labels]))
    drawing = Drawing(labels=[label._replace(centre=tuple(place)) for label, place in zip(labels, places.tolist())])
    kinds = list(dict.fromkeys(kind for kind, _ in network.edges))
    # With more kinds than colours, a colour would suggest a likeness that is not there.
    colours = {kind: number for number, kind in enumerate(kinds)} if len(kinds) <= len(COLOURS) else {}
    for kind, members in sorted(network.edges, key=lambda edge: -len(edge[1])):
        corners = places[list(members)]
        x, y = (corners - corners.mean(axis=0)).T
        ring = [(a, b) for a, b in corners[np.argsort(np.arctan2(y, x))].tolist()]
        drawing.strokes.append(Stroke(ring, colours.get(kind), len(members) > 2))
    left, _, right, bottom = drawing.extent()
    x, y = left, bottom + 1.8
    for kind, colour in colours.items():
        label = _label(kind, "edge", measure)
        if x > left and x + 2 + label.size[0] > max(right, left + 20):
            x, y = left, y + 1.2 * LINE * len(label.lines)
        drawing.strokes.append(Stroke([(x, y), (x + 1.6, y)], colour))
        drawing.labels.append(label._replace(centre=(x + 1.9 + label.size[0] / 2, y)))
        x += 3.4 + label.size[0]
    return drawing
