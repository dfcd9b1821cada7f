"""The twin of `refutation_orbits.check_roots`."""

from collections.abc import Sequence
from itertools import combinations, product
from math import comb, prod
from typing import TYPE_CHECKING

import numpy as np

from ...core.errors import within
from ...core.fields import items
from ...core.table import Table
from .cases import NO_PAIRS, layout_of, read_orders, read_pieces, replay_all

if TYPE_CHECKING:
    from ..refutation_orbits import Root


def check_roots(table: Table, shape: Sequence[int], evidence: dict[str, object], roots: "list[Root]") -> None:
    rank, place, height = read_orders(table, shape, evidence)
    layout, pieces = layout_of(table, rank, place, height), {}
    for number, root in enumerate(roots):
        with within(f"step {number}"):
            sides = [np.flatnonzero((layout.point == rank[x]) & layout.is_label) for x in root.given]
            proofs = items(root.proofs, "its proofs", prod(comb(len(at_point), 2) for at_point in sides))
            barred = np.flatnonzero(np.isin(layout.point, rank[list(root.barred)]))
            for i, splits in enumerate(product(*(combinations(at_point, 2) for at_point in sides))):
                given = np.array(splits, np.int64).reshape(-1, 2)
                for name, piece in read_pieces(proofs[i], len(rank)).items():
                    pieces[f"step {number}, proof {i}, {name}"] = piece._replace(given=given, barred=barred)
    # The first steps bar the least, and take the longest.
    replay_all(layout, shape, NO_PAIRS, dict(reversed(pieces.items())))
