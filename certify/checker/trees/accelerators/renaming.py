"""The twins of `refutation_orbits.require_symmetry` and `refutation_dominated.only_covers`."""

from collections.abc import Sequence

import numpy as np

from ...core.accelerators.tables import ArrayTable, Cells, Ints, cells_of, dense
from ...core.errors import Rejected, require
from ...core.table import STAR, Table

MAX_CELLS = 1 << 26


def require_symmetry(table: Table, points: Sequence[int], hypotheses: Sequence[int]) -> None:
    codes = _codes(table)
    for x in _not_renamed(codes, codes.take(hypotheses, axis=0).take(points, axis=1), len(table.labels)):
        raise Rejected(f"it does not take the sides of point {x} to those of point {points[x]}")


def only_covers(table: Table, covers: Sequence[int]) -> Table:
    codes, points = _codes(table), len(table.points)
    require(len(covers) == points and all(0 <= y < points for y in covers), "each point must have a cover")
    for x in _not_renamed(codes, np.where(codes == STAR, codes, codes.take(covers, axis=1)), len(table.labels)):
        raise Rejected(f"the sides of point {x} do not lie within different sides of point {covers[x]}")
    cells = cells_of(table)
    stay = np.isin(cells.columns, covers).nonzero()[0]
    starts = stay.searchsorted(cells.starts).astype(np.int32)
    return ArrayTable(table.points, table.labels, Cells(starts, cells.columns[stay], cells.codes[stay]))


def _codes(table: Table) -> Ints:
    if max(table.size, len(table.labels) + 1) * len(table.points) > MAX_CELLS:
        raise NotImplementedError
    return dense(table)


def _not_renamed(codes: Ints, images: Ints, labels: int) -> list[int]:
    """The columns in which the codes and their images do not match one to one, with `*` matching `*`."""
    wrong, points, slots = (codes == STAR) != (images == STAR), codes.shape[1], labels + 1
    for old, new in (codes, images), (images, codes):
        # If a code has several images at a point, whichever is written last disagrees with the others.
        renaming, keys = np.zeros(slots * points, codes.dtype), old + (np.arange(points) * slots + 1)
        renaming[keys] = new
        wrong |= renaming[keys] != new
    return np.flatnonzero(wrong.any(axis=0)).tolist()
