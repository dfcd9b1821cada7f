"""The table as the tree search reads it. Numbering follows the rule "cases" in encodings/trees.md."""

from typing import NamedTuple

import numpy as np

from ....classes.table import STAR, Ints, Table

# Blocks of 64 hypotheses pay when a cell of a few hundred still fills them; otherwise a block is one hypothesis.
_DENSE_ENOUGH = 1 / 10
_FEW_HYPOTHESES = 256


class Index(NamedTuple):
    first: Ints  # each point's side of code 0, which is not stored
    point: Ints  # each side's point
    sizes: Ints  # how many hypotheses each side has; 0 for `*`
    balance: Ints  # the size of each point's second largest side, which never increases
    full: Ints  # each block's mask
    column_start: Ints
    column_block: Ints
    column_mask: Ints
    row_start: Ints
    row_side: Ints
    row_mask: Ints
    grid: Ints  # the masks by block and side, code 0 included; with no rows if it would be mostly zeros
    blocks: Ints  # 0, 1, 2, ...


class Indexed:
    """The index, with the orders and the codes that tie it to the table."""

    # If it is known: for each r, how many traces the class has on the first r ranks. The first places show them all.
    traces: Ints | None = None

    def __init__(self, table: Table) -> None:
        size, points = table.size, len(table.points)
        dense = len(table.codes) >= _DENSE_ENOUGH * size * points or size <= _FEW_HYPOTHESES
        self.height, owners = 64 if dense else 1, table.owners
        columns, codes, counts, groups = _stored_sides(table)
        zeros, labelled = size - np.bincount(columns, counts, points).astype(np.int64), counts * (codes != STAR)
        stored = np.bincount(columns, minlength=points)
        balance = _second_largest(np.append(np.arange(points), columns), np.append(zeros, labelled), stored + 1)
        self.order = np.argsort(-balance, kind="stable")
        first, point = np.append(0, (stored[self.order] + 1).cumsum()), np.arange(points).repeat(stored[self.order] + 1)
        zero_side = first[self.order.argsort()]
        numbers = (zero_side - stored.cumsum() + stored)[columns] + np.arange(1, len(columns) + 1)
        self.codes, sizes = np.zeros(len(point), np.int64), np.zeros(len(point), np.int64)
        self.codes[numbers], sizes[numbers], sizes[zero_side] = codes, labelled, zeros

        sides, self.place = numbers.astype(np.int32)[groups], np.arange(size)
        if dense:
            # Sorting the hypotheses by the best points keeps the cells that those cut within few blocks.
            best = (sides < first[min(32, points)]).nonzero()[0]
            self.place = np.bincount(owners[best], 0.5 ** point[sides[best]], size).argsort(kind="stable").argsort()
            places = self.place[owners]
            full = _masks(0, np.arange(size) >> 6, np.arange(size) & 63, 1)[2]
            by_column = _masks(sides, places >> 6, places & 63, len(point))
            starts, row_side, row_mask = _masks(places >> 6, sides, places & 63, len(full))
        else:
            full, row_mask = np.ones(size, np.int64), np.ones(len(sides), np.int64)
            by_column = (
                np.append(0, np.bincount(numbers, counts, len(point))).cumsum(dtype=np.int64),
                _sorted(sides, owners),
                row_mask,
            )
            starts, row_side = table.starts, _sorted(owners, sides)
        blocks = np.arange(len(full), dtype=np.uint32)
        grid = np.zeros((len(full) * (dense and len(full) * len(point) <= 8 * len(row_side)), len(point)), np.int64)
        if len(grid):
            grid[blocks.repeat(np.diff(starts)), row_side] = row_mask
            grid[:, first[:-1]] = full[:, None] ^ np.bitwise_or.reduceat(grid, first[:-1], axis=1)
        by_row = starts.astype(np.uint32), row_side, row_mask
        self.index = Index(first, point, sizes, balance[self.order], full, *by_column, *by_row, grid, blocks)


def _stored_sides(table: Table) -> tuple[Ints, Ints, Ints, Ints]:
    """The point, code and size of each, by point and then by code with `*` last; and which one each cell is on."""
    slots = len(table.labels) + 1
    keys = np.multiply(table.columns, slots, dtype=np.int64)
    keys += np.where(table.codes == STAR, slots - 1, table.codes) if table.partial else table.codes
    if slots * len(table.points) > 4 * len(keys):
        distinct, groups, counts = np.unique(keys, return_inverse=True, return_counts=True)
    else:  # Counting is quicker than sorting.
        counts = np.bincount(keys)
        distinct, groups = counts.nonzero()[0], ((counts > 0).cumsum() - 1).take(keys, out=keys, mode="clip")
        counts = counts[distinct]
    columns, codes = np.divmod(distinct, slots)
    return columns, np.where(codes == slots - 1, STAR, codes), counts, groups


def _heads(ordered: Ints) -> Ints:
    """Where each run of equal values starts."""
    fresh = np.ones(len(ordered), bool)
    fresh[1:] = ordered[1:] != ordered[:-1]
    return fresh.nonzero()[0]


def _second_largest(groups: Ints, values: Ints, lengths: Ints) -> Ints:
    """The second largest value of each group, or 0. Group g has lengths[g] values."""
    return (np.sort(groups << 32 | values)[lengths.cumsum() - 2] & 0xFFFFFFFF) * (lengths > 1)


def _sorted(lists: Ints, entries: Ints) -> Ints:
    """The entries, in the order of their lists and then in their own."""
    keys = np.left_shift(lists, 32, dtype=np.int64)
    keys |= entries
    keys.sort()
    return keys.astype(np.uint32)


def _masks(lists: Ints | int, entries: Ints, bits: Ints, count: int) -> tuple[Ints, Ints, Ints]:
    """Where each of `count` lists starts, and its distinct entries, each with the mask of its bits."""
    keys = (np.left_shift(lists, 31, dtype=np.int64) | entries) << 6 | bits
    keys.sort()
    heads = _heads(keys >> 6)
    keys, masks = keys[heads] >> 6, np.bitwise_or.reduceat(1 << (keys & 63), heads)
    return keys.searchsorted(np.arange(count + 1) << 31), (keys & 0x7FFFFFFF).astype(np.uint32), masks
