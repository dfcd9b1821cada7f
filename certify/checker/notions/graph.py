"""The graph dimension: one node of k splits, each a point and a label: other than it, or equal to it."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from .. import fields
from ..notion import TOTAL, Notion, always
from ..table import Table
from ..trees.rules import cube, lower_rules, upper_rules
from ..trees.witness import Sides


def _splits(table: Table) -> Callable[[Any], Sides]:
    """A split is [point, label]."""
    row = cache(table.row)

    def read(split: Any) -> Sides:
        name, label = fields.items(split, "a split", 2)
        x, code = table.point(name), table.label(label)
        return lambda h: int(row(h).get(x, 0) == code)

    return read


def _indicators(table: Table) -> Table:
    """A binary column for each split, by point and then by code: 1 where the hypothesis has that code there.

    For code 0 the sides are swapped, which keeps the table sparse and changes no tree's being shattered. A label
    that no hypothesis has at a point splits nothing, and is left out.
    """
    labels = len(table.labels)
    nonzero = table.columns * np.int64(labels)
    keys = np.stack([nonzero, nonzero + table.codes], axis=1).ravel()
    splits, columns = np.unique(keys, return_inverse=True)
    return Table(tuple(map(str, splits.tolist())), ("0", "1"), 2 * table.starts, columns, np.ones(len(columns)))


NOTION = Notion(
    definition="The graph dimension: the most points, each with a label, on which every pattern of agreeing occurs.",
    meaning=lambda quantity: (
        "the graph dimension (the most points with a label each that show every agreement pattern)"
    ),
    at_least=lower_rules(cube, _splits),
    at_most=upper_rules(cube, _indicators),
    needs=lambda quantity: (TOTAL,),
    hereditary=always,
    relabelable=always,
)
