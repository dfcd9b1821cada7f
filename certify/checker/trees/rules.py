"""The rules of a quantity whose value is the largest k with a shattered tree of some shape."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from .. import fields
from ..clauses import check_clauses
from ..errors import Rejected
from ..language import Quantity
from ..notion import Rule
from ..table import Table
from .clauses import tree_theory
from .witness import Sides, check_tree

# The widths of the levels, for k >= 1. A tree for k + 1 must contain one for k, so that refuting k + 1 settles all.
Shape = Callable[[Quantity, int], Sequence[int]]
# Every class has fewer than 2^32 hypotheses, so larger k need not be told apart.
_BEYOND = 33


def point_splits(table: Table) -> Callable[[Any], Sides]:
    """A split is [point, label of side 0, label of side 1]."""
    row = cache(table.row)

    def read(split: Any) -> Sides:
        name, first, second = fields.items(split, "a split", 3)
        x, side_of = table.point(name), {table.label(first): 0, table.label(second): 1}
        if len(side_of) < 2:
            raise Rejected(f"the split {fields.brief(split)} has the same label on both sides")
        return lambda h: side_of.get(row(h).get(x, 0))

    return read


def lower_rules(shape: Shape, splits: Callable[[Table], Callable[[Any], Sides]] = point_splits) -> dict[str, Rule]:
    def tree(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
        fields.record(evidence, "the evidence", "tree")
        check_tree(table.size, shape(quantity, min(value, _BEYOND)) if value else [], evidence["tree"], splits(table))

    return {"tree": tree}


def upper_rules(shape: Shape, columns: Callable[[Table], Table] = lambda table: table) -> dict[str, Rule]:
    """`columns` gives a table with the same hypotheses, in which the splits are a point and two labels."""

    def next_shape(quantity: Quantity, value: int) -> Sequence[int]:
        return shape(quantity, min(value + 1, _BEYOND))

    def count(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
        fields.record(evidence, "the evidence")
        # The sides of a split are disjoint, so each leaf needs a hypothesis of its own. And no path splits twice on
        # one point: below the first split's side for one label, the second finds no other label.
        depth = sum(next_shape(quantity, value))
        if depth < table.size.bit_length() and depth <= len(columns(table).points):
            raise Rejected(f"the class has enough hypotheses and points for a tree with {depth} splits on a path")

    def cases(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
        from .cases import check_cases

        check_cases(columns(table), next_shape(quantity, value), evidence)

    def clauses(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
        check_clauses(tree_theory(columns(table), next_shape(quantity, value)), evidence)

    return {"count": count, "cases": cases, "clauses": clauses}


def cube(quantity: Quantity, k: int) -> list[int]:
    return [k]


def single_splits(quantity: Quantity, k: int) -> list[int]:
    return [1] * k
