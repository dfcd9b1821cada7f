"""A shattered tree, with a hypothesis at each leaf.

A node is {"splits": [...], "children": [...]}. Child number c lies on the sides given by the binary digits of c, the
first split's digit leading. A leaf is the number of a hypothesis, or null to have the checker look for one.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from .. import fields
from ..errors import BadInput, Rejected

# The side of a split that a hypothesis is on: 0, 1, or None for neither.
Sides = Callable[[int], int | None]
_Path = tuple[tuple[Any, Sides, int], ...]  # each split as written and as read, with the side taken


def check_tree(size: int, shape: Sequence[int], tree: Any, read_split: Callable[[Any], Sides]) -> None:
    """Reject unless `tree` has that shape and is shattered by the hypotheses 0, ..., size - 1.

    `read_split` rejects a split that the quantity does not allow.
    """

    def visit(node: Any, level: int, path: _Path, place: str) -> None:
        if level == len(shape):
            _check_leaf(size, node, path, place)
            return
        fields.record(node, place, "splits", "children")
        written = fields.items(node["splits"], f"the splits of {place}", shape[level])
        try:
            choices = [
                ((split, sides, 0), (split, sides, 1)) for split, sides in zip(written, map(read_split, written))
            ]
        except (Rejected, BadInput) as error:
            raise Rejected(f"{place}: {error}") from None
        children = fields.items(node["children"], f"the children of {place}", 1 << shape[level])
        for number, taken in enumerate(product(*choices)):
            visit(children[number], level + 1, path + taken, f"{place}.children[{number}]")

    if sum(shape) >= size.bit_length():
        raise Rejected(f"such a tree has more leaves than the class has hypotheses ({size})")
    visit(tree, 0, (), "tree")


def _check_leaf(size: int, leaf: Any, path: _Path, place: str) -> None:
    if leaf is None:
        if not any(all(sides(h) == side for _, sides, side in path) for h in range(size)):
            raise Rejected(f"{place}: no hypothesis is on all the sides that lead here")
        return
    hypothesis = fields.whole(leaf, f"the leaf {place}", size)
    for written, sides, side in path:
        if sides(hypothesis) != side:
            raise Rejected(f"{place}: hypothesis {hypothesis} is not on side {side} of {fields.brief(written)}")
