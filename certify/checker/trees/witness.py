"""A shattered tree, with a hypothesis at each leaf.

A node is {"splits": [...], "children": [...]}. Child number c lies on the sides given by the binary digits of c, the
first split's digit leading. A leaf is the number of a hypothesis, or null to have the checker look for one.
"""

from collections.abc import Callable, Sequence
from typing import Any

from .. import fields
from ..errors import Rejected

# The side of a split that a hypothesis is on: 0, 1, or None for neither.
Sides = Callable[[int], int | None]


def check_tree(size: int, shape: Sequence[int], tree: Any, read_split: Callable[[Any], Sides]) -> None:
    """Reject unless `tree` has that shape and is shattered by the hypotheses 0, ..., size - 1.

    `read_split` rejects a split that the quantity does not allow.
    """

    def visit(node: Any, level: int, path: list[tuple[Any, Sides, int]], place: str) -> None:
        if level == len(shape):
            _check_leaf(size, node, path, place)
            return
        fields.record(node, place, "splits", "children")
        written = fields.items(node["splits"], f"the splits of {place}", shape[level])
        with fields.within(place):
            splits = [read_split(split) for split in written]
        for number, child in enumerate(fields.items(node["children"], f"the children of {place}", 1 << shape[level])):
            digits = [number >> (len(splits) - 1 - i) & 1 for i in range(len(splits))]
            visit(child, level + 1, [*path, *zip(written, splits, digits)], f"{place}.children[{number}]")

    if sum(shape) >= size.bit_length():
        raise Rejected(f"such a tree has more leaves than the class has hypotheses ({size})")
    visit(tree, 0, [], "tree")


def _check_leaf(size: int, leaf: Any, path: list[tuple[Any, Sides, int]], place: str) -> None:
    if leaf is None:
        if not any(all(sides(h) == side for _, sides, side in path) for h in range(size)):
            raise Rejected(f"{place}: no hypothesis is on all the sides that lead here")
        return
    hypothesis = fields.whole(leaf, f"the leaf {place}", size)
    for written, sides, side in path:
        if sides(hypothesis) != side:
            raise Rejected(f"{place}: hypothesis {hypothesis} is not on side {side} of {fields.brief(written)}")
