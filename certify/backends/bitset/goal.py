"""One goal of the tree search: a node with its first few splits chosen."""

import numpy as np

from ...checker.accelerate import helper, popcount
from ...checker.table import Ints
from .cells import Cell, Workspace, cut, merge, survey
from .cube import NO, compact, exhaust
from .index import Index

_MOST_WORDS = 1 << 22


@helper
def candidates(
    index: Index, work: Workspace, space: Cell, chosen: Ints, missing: int, below: int, before: int
) -> tuple[Ints, int, list[int], list[Cell]]:
    """The sides that can still serve (as `merge` gives them), their number of points, and the cells that say so.

    chosen[i] is two sides and their sizes. Cells go smallest first; large ones rule out little, so they are left out
    until the node's last split.
    """
    share = np.ones(1 << len(chosen))
    for i in range(len(chosen)):
        for c in range(len(share)):
            share[c] *= chosen[i, 2 + (c >> i & 1)] / (chosen[i, 2] + chosen[i, 3])
    ranked = np.argsort(share)
    numbers, cells = [0][:0], [space][:0]
    known, points, smallest = np.empty((0, 2), np.int64), 0, 0
    for c in ranked:
        if cells and (
            points < missing or (missing > 1 and share[c] * smallest > share[ranked[0]] * (3 * smallest + 128))
        ):
            break
        cell = space
        # Stored sides first, since they are the short ones.
        for stored in (True, False):
            for i in range(len(chosen)):
                side = chosen[i, c >> i & 1]
                if (side != index.first[index.point[side]]) == stored:
                    cell = cut(index, work, cell, side)
        found = survey(index, work, cell, 1 << (missing - 1 + below), before, missing == 1 and below > 0)
        if not cells:
            known, smallest = found[:, :2].copy(), size(cell)
        known, points = merge(index.point, known if missing == 1 and below else known[:, :2].copy(), found)
        numbers.append(c)
        cells.append(cell)
    return known, points, numbers, cells


@helper
def size(cell: Cell) -> int:
    members = 0
    for mask in cell[1]:
        members += popcount(mask)
    return members


@helper
def exhausted(
    index: Index, work: Workspace, known: Ints, cells: list[Cell], missing: int, cost: int, stop: Ints
) -> bool:
    """Whether a search of the packed cells rules the goal out for less than branching would cost.

    `cost` is what this goal has taken, which each branch would take again.
    """
    bounds = np.zeros(len(cells) + 1, np.int64)
    for c in range(len(cells)):
        bounds[c + 1] = bounds[c] + size(cells[c]) // 64 + 1
    count, start = 0, 0
    for j in range(len(known)):
        start = start if index.point[known[j, 0]] == index.point[known[start, 0]] else j
        count += j - start
    # Packed, even the first two splits cost this much; branching packs each smaller cell anew.
    allowance = count * cost if bounds[1] > 2 else 1 << 62
    if count * bounds[-1] > _MOST_WORDS or 2 * count * count * bounds[1] > allowance:
        return False
    splits, count = np.empty((count, 2), np.int64), 0
    for j in range(len(known)):
        i = j - 1
        while i >= 0 and index.point[known[i, 0]] == index.point[known[j, 0]]:
            splits[count, 0], splits[count, 1] = known[i, 0], known[j, 0]
            count, i = count + 1, i - 1
    return exhaust(compact(index, work, cells, bounds, splits), bounds, missing, work.effort, allowance, stop) == NO


@helper
def best_first(point: Ints, known: Ints) -> Ints:
    """The candidates with the best balanced points first, and each point's smallest side first."""
    keys, start = np.empty(len(known), np.int64), 0
    while start < len(known):
        stop, largest, second = start, 0, 0
        while stop < len(known) and point[known[stop, 0]] == point[known[start, 0]]:
            second, largest = max(second, min(largest, known[stop, 1])), max(largest, known[stop, 1])
            stop += 1
        for i in range(start, stop):
            keys[i] = -(second << 31) + start
        start = stop
    by_size = np.argsort(known[:, 1].copy(), kind="mergesort")
    return known[by_size[np.argsort(keys[by_size], kind="mergesort")]]
