"""What a capable researcher would write instead: pruned, single-threaded and uncertified.

The code is plain Python with integers as sets, PySAT where a question calls for SAT, and GLOP for linear programs.
A class is a list of distinct rows of labels 0, 1, ..., without `*` unless the quantity is about it.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from certify.checker.core.quantity import Quantity

from . import approximate, defined, good, neighbours, sat, teaching, trees

BASELINES: dict[str, Callable[..., Any]] = {
    "approx_littlestone": approximate.littlestone,
    "approx_threshold": approximate.threshold,
    "best_teaching": teaching.best_teaching,
    "compression": sat.compression,
    "disambiguation": defined.disambiguation,
    "ds": neighbours.ds,
    "eluder": defined.eluder,
    "excellent_set": good.excellent_set,
    "extremal": defined.extremal,
    "fat": trees.fat,
    "good": good.depth,
    "good_set": good.good_set,
    "graph": trees.graph,
    "hollow_star": defined.hollow_star,
    "intersection_closed": defined.intersection_closed,
    "least_eps": good.least_eps,
    "littlestone": trees.littlestone,
    "maximum": defined.maximum,
    "natarajan": trees.natarajan,
    "non_clashing": defined.non_clashing,
    "orientation": neighbours.orientation,
    "pseudo": trees.fat,
    "recursive_teaching": teaching.recursive_teaching,
    "size": lambda rows: len(set(rows)),
    "star": teaching.star,
    "strong_vcl": trees.strong_vcl,
    "teaching": teaching.teaching,
    "threshold": good.threshold,
    "vc": trees.natarajan,
    "vcl": lambda rows, d, indifferent=False: (sat.indifferent_vcl if indifferent else trees.vcl)(rows, d),
}


def baseline(quantity: Quantity) -> Callable[[trees.Rows], Any]:
    """The quantity as a function of the rows. A parameter that its baseline lacks is a TypeError."""
    given = {p.name: value for p in fields(quantity) if (value := getattr(quantity, p.name)) != p.default}
    return lambda rows: BASELINES[quantity.name](rows, **given)
