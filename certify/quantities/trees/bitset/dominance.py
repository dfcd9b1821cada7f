"""Points that another point can replace in every tree, for the rule "dominated" in encodings/trees.md.

Points are named by their ranks here.
"""

from collections.abc import Sequence
from math import comb
from random import Random

import numpy as np

from ....classes.table import Ints, Table
from .index import Index, Indexed

_MOST_CELLS, _MOST_COMPARISONS = 1 << 26, 30_000_000
_SHARE = 1 / 2  # of the choices of points, at most, that must be left


def covers_of(table: Table, indexed: Indexed, shape: Sequence[int], usable: int) -> Ints | None:
    """For each point, one that dominates it. None unless that saves enough among the first `usable` ranks."""
    index, depth = indexed.index, min(sum(shape), usable)
    if max(table.size, len(table.labels) + 1) * len(table.points) > _MOST_CELLS or not usable:
        return None

    def by_rank(points: int) -> Ints:
        covers = _first_equal(index, points)
        comparable = table.partial and 0 < len(index.grid) * int(index.first[points]) ** 2 <= _MOST_COMPARISONS
        return _first_larger(index, points, covers) if comparable else covers

    if comb(len(np.unique(by_rank(usable))), depth) > _SHARE * comb(usable, depth):
        return None
    return indexed.order[by_rank(len(table.points))][indexed.order.argsort()]


def without_others(table: Table, covers: Ints) -> Table:
    """The table with code 0 at each point that covers none."""
    kept = np.bincount(covers, minlength=len(covers)) > 0
    if table.bits is not None:
        return Table.packed(table.points, table.labels, table.bits & np.packbits(kept, bitorder="little"))
    cells = kept[table.columns].nonzero()[0]
    return Table(table.points, table.labels, cells.searchsorted(table.starts), table.columns[cells], table.codes[cells])


def _first_equal(index: Index, points: int) -> Ints:
    """For each point, the first whose labels have the same sides. A side is known by a sum over its members."""
    first, sides = index.first[: points + 1], int(index.first[points])
    starts = index.column_start[: sides + 1]
    weights = np.frombuffer(Random(0).randbytes(16 * len(index.full)), np.int64).reshape(2, -1)

    def weigh(blocks: Ints, masks: Ints) -> Ints:
        return (masks & 0xFFFFFFFF) * weights[0].take(blocks) + (masks >> 32 & 0xFFFFFFFF) * weights[1].take(blocks)

    entries = weigh(index.column_block[: starts[-1]], index.column_mask[: starts[-1]])
    sums = np.diff(np.append(0, entries.cumsum())[starts])
    sums[first[:-1]] = weigh(index.blocks, index.full).sum() - np.add.reduceat(sums, first[:-1])
    sums *= index.sizes[:sides] > 0
    keys = np.add.reduceat((sums ^ sums >> 29) * sums, first[:-1])
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[groups]


def _first_larger(index: Index, points: int, covers: Ints) -> Ints:
    """The same covers, except that a point goes to the first whose sides strictly contain its own, if there is one."""
    first, sides = index.first[:points], int(index.first[points])
    labelled = index.sizes[:sides] > 0
    within = np.tile(labelled, (sides, 1))
    for masks in index.grid[:, :sides]:
        within &= masks[:, None] & ~masks == 0
    within &= labelled[:, None]
    # Each labelled side of x lies within one of y, and as many sides of y are used.
    placed = np.add.reduceat(np.logical_or.reduceat(within, first, axis=1), first, dtype=np.int64)
    used = np.add.reduceat(np.logical_or.reduceat(within, first), first, axis=1, dtype=np.int64)
    labels = np.add.reduceat(labelled, first, dtype=np.int64)[:, None]
    dominates = (placed == labels) & (used == labels)
    undominated = ~(dominates & ~dominates.T).any(axis=1)
    return covers[(dominates & undominated).argmax(axis=1)]
