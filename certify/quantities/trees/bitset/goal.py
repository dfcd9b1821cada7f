"""One goal of the tree search: a node with its first few splits chosen."""

import numpy as np

from ....classes.table import Ints
from ....kernels import helper, popcount, position, sort
from .cells import Cell, Workspace, cut, merge, survey
from .compact import compact
from .cube import no_cube
from .index import Index

_MOST_WORDS = 1 << 22


@helper
def candidates(
    index: Index, work: Workspace, space: Cell, chosen: Ints, usable: Ints, missing: int, below: int, before: int
) -> tuple[Ints, int, Ints, list[Cell], Ints]:
    """The sides that can still serve and their number of points, the cells that say so, and the last cell's survey.

    chosen[i] is two sides and their sizes. Cells go smallest first; large ones rule out little, so they are left out
    until the node's last split.
    """
    # Each cell's number, under an estimate of its share of the space in units of 2^-30.
    ranked = np.empty(1 << len(chosen), np.int64)
    for c in range(len(ranked)):
        share = float(1 << 30)
        for i in range(len(chosen)):
            share *= chosen[i, 2 + (c >> i & 1)] / (chosen[i, 2] + chosen[i, 3])
        ranked[c] = int(share) << 32 | c
    sort(ranked)
    numbers, cells = np.empty(len(ranked), np.int64), [space]
    known, points, smallest, hashed = np.empty((0, 2), np.int64), 0, 0, missing == 1 and below > 0
    found = known
    for turn in range(len(ranked)):
        c, large = ranked[turn] & 0xFFFFFFFF, (ranked[turn] >> 32) * smallest > (ranked[0] >> 32) * (3 * smallest + 128)
        if turn and (points < missing or (missing > 1 and large)):
            break
        cell = space
        # Stored sides first, since they are the short ones.
        for zeros in range(2):
            for i in range(len(chosen)):
                side = chosen[i, c >> i & 1]
                if int(side == index.first[index.point[side]]) == zeros:
                    cell = cut(index, work, cell, side)
        found = survey(index, work, cell, 1 << (missing - 1 + below), before, hashed)
        if turn:
            cells.append(cell)
        else:
            cells[0], known, smallest = cell, found, size(cell)
        known, points = merge(index.point, usable, known, 2 + turn * int(hashed), found)
        numbers[turn] = c
    return known, points, numbers[: len(cells)], cells, found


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

    `cost` is what reading the cells has taken.
    """
    bounds = np.zeros(len(cells) + 1, np.int64)
    for c in range(len(cells)):
        bounds[c + 1] = bounds[c] + size(cells[c]) // 64 + 1
    count, start, shares = 0, 0, 0.0
    for j in range(len(known)):
        start = start if index.point[known[j, 0]] == index.point[known[start, 0]] else j
        count, shares = count + j - start, shares + (j - start) * min(known[j, 1], known[start, 1])
    # A branch cuts the cells and reads its part of them twice; then it packs them into fewer words.
    cutting = 4 * len(cells[0][0]) if len(index.grid) else 0
    allowance = 4 * cost * shares / size(cells[0]) + count * (cutting + 2000) if bounds[1] > 2 else np.inf
    if count * bounds[-1] > _MOST_WORDS or count * (count * (4 + bounds[1]) // 40 + 4 * bounds[-1]) > allowance:
        return False
    splits, count = np.empty((count, 2), np.int64), 0
    for j in range(len(known)):
        i = j - 1
        while i >= 0 and index.point[known[i, 0]] == index.point[known[j, 0]]:
            splits[count, 0], splits[count, 1] = known[i, 0], known[j, 0]
            count, i = count + 1, i - 1
    tiles, occupied = compact(index, work, cells, bounds, splits)
    return no_cube(tiles, occupied, bounds, count, missing, work.effort, allowance, stop)


@helper
def contained(index: Index, work: Workspace, space: Cell, need: int, found: Ints, known: Ints, column: int) -> Ints:
    """The hashes in that column of the candidates that are hashes of their side's part of `space`.

    `found` is a survey of the space with hashes, or empty if there is none yet.
    """
    if len(known) and not len(found):
        found = survey(index, work, space, need, len(index.balance), len(known) > 0)
    hashes, count = np.empty(len(known), np.int64), 0
    for i in range(len(known)):
        j = position(found[:, 0], known[i, 0])
        hashes[count] = known[i, column]
        count += int(j < len(found) and found[j, 2] == known[i, column])
    return hashes[:count]


@helper
def best_first(point: Ints, known: Ints) -> Ints:
    """The candidates with the best balanced points first, and each point's smallest side first."""
    keys, ranked, start, count = np.empty(len(known), np.int64), np.empty(known.shape, np.int64), 0, 0
    while start < len(known):
        stop, largest, second = start, 0, 0
        while stop < len(known) and point[known[stop, 0]] == point[known[start, 0]]:
            second, largest = max(second, min(largest, known[stop, 1])), max(largest, known[stop, 1])
            stop += 1
        keys[count], start, count = -second << 31 | start, stop, count + 1
    sort(keys[:count])
    by_size, filled = np.empty(len(known), np.int64), 0
    for key in keys[:count]:
        start = stop = key & 0x7FFFFFFF
        while stop < len(known) and point[known[stop, 0]] == point[known[start, 0]]:
            by_size[stop], stop = known[stop, 1] << 31 | stop, stop + 1
        sort(by_size[start:stop])
        for entry in by_size[start:stop]:
            for column in range(known.shape[1]):
                ranked[filled, column] = known[entry & 0x7FFFFFFF, column]
            filled += 1
    return ranked
