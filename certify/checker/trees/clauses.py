"""What clauses may say about a shattered tree whose splits are a point and two labels.

Take any such tree. Sort each node's splits by point, which only reorders its children; no node splits twice on one
point, since a child would need two labels there. In a binary class, put code 0 on side 0. Choose a hypothesis for
each leaf. Number the splits ("slots") level by level, and the leaves from left to right. Then:

point(s, x)      slot s splits on point x
label(s, b, a)   side b of slot s has the label with code a
side(s, b, h)    hypothesis h is on side b of slot s
leaf(l, h)       hypothesis h is the one chosen for leaf l
"""

from collections.abc import Sequence

from ..clauses import Clause, Theory
from ..errors import Rejected
from ..table import STAR, Table


def tree_theory(table: Table, shape: Sequence[int]) -> Theory:
    if sum(shape) > 40:
        raise Rejected("the tree is too large for a refutation by clauses")
    # For each level: its first slot, its width, and how many splits lie on a path above it.
    levels, slots, depth = [], 0, 0
    for width in shape:
        levels.append((slots, width, depth))
        slots, depth = slots + (width << depth), depth + width
    points, labels, cells = len(table.points), len(table.labels), table.dense

    def path(leaf: int) -> set[tuple[int, int]]:
        """The slots above a leaf, each with the side that leads to it."""
        return {
            (first + (leaf >> (depth - above)) * width + i, leaf >> (depth - above - i - 1) & 1)
            for first, width, above in levels
            for i in range(width)
        }

    def some_hypothesis(clause: Clause) -> None:
        chosen = clause.positive("leaf")
        if {h for leaf, h in chosen if leaf == chosen[0][0]} != set(range(table.size)):
            raise Rejected("it does not offer every hypothesis to one leaf")

    def on_path(clause: Clause) -> None:
        [(leaf, h)] = clause.premises("leaf", 1)
        if not any(other == h and (s, b) in path(leaf) for s, b, other in clause.positive("side")):
            raise Rejected(f"it names no side that leads to leaf {leaf}")

    def some_point(clause: Clause) -> None:
        offered = clause.positive("point")
        if set(range(points)) - {x for s, x in offered if s == offered[0][0]}:
            raise Rejected("it does not offer every point to one slot")

    def sorted_points(clause: Clause) -> None:
        [(s, x)] = clause.premises("point", 1)
        first, width, _ = max(level for level in levels if level[0] <= s)
        if (s - first) % width == width - 1:
            raise Rejected(f"slot {s} is the last of its node")
        if not {(s + 1, later) for later in range(x + 1, points)} <= set(clause.positive("point")):
            raise Rejected(f"it does not offer slot {s + 1} every later point")

    def cell(clause: Clause) -> None:
        [(s, b, h)], [(slot, x)] = clause.premises("side", 1), clause.premises("point", 1)
        code = int(cells[h, x])
        impossible = code == STAR or (table.binary and code != b)
        if slot != s or not (impossible or (s, b, code) in clause.positive("label")):
            raise Rejected(f"it does not follow from the label of hypothesis {h} at point {x}")

    def two_labels(clause: Clause) -> None:
        (s, b, a), other = clause.premises("label", 2)
        if other != (s, 1 - b, a):
            raise Rejected("it does not keep one label off the two sides of one slot")

    def one_label(clause: Clause) -> None:
        for least, counted in clause.counters(False):
            distinct = {meaning for sign, meaning in counted if sign and meaning[0] == "label"}
            if least >= 2 and len(distinct) == len(counted) and len({meaning[1:3] for meaning in distinct}) == 1:
                return
        raise Rejected("it does not say that one side has at most one label")

    variables = {
        "point": (slots, points),
        "label": (slots, 2, labels),
        "side": (slots, 2, table.size),
        "leaf": (1 << depth, table.size),
    }
    rules = some_hypothesis, on_path, some_point, sorted_points, cell, two_labels, one_label
    return Theory(variables, {rule.__name__: rule for rule in rules})
