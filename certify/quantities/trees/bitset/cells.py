"""Sets of hypotheses as sorted blocks with masks: cutting them by a side, and counting every side in them."""

from typing import NamedTuple

import numpy as np

from ....classes.table import Ints
from ....kernels import helper, popcount, position
from ....solving.hashing import mix
from .index import Index

Cell = tuple[Ints, Ints]


class Workspace(NamedTuple):
    spread: Ints  # by block, zero between uses
    tally: Ints  # by side, zero between uses
    digest: Ints  # by side, zero between uses
    marks: Ints  # a bit by side, zero between uses
    touched: Ints
    effort: Ints  # one number: the steps taken so far


@helper
def workspace(index: Index) -> Workspace:
    sides = len(index.point)
    spread, tally, digest = np.zeros(len(index.full), np.int64), np.zeros(sides, np.int64), np.zeros(sides, np.int64)
    marks = np.zeros(sides // 64 + 1, np.uint64)
    return Workspace(spread, tally, digest, marks, np.empty(sides + 1, np.uint32), np.zeros(1, np.int64))


@helper
def cut(index: Index, work: Workspace, cell: Cell, side: int) -> Cell:
    """The members of the cell that are on the side."""
    blocks, masks = cell
    x, start, grid = index.point[side], index.column_start, index.grid
    zero, direct = side == index.first[x], len(grid) > 0
    low, high = start[side], start[side if direct else index.first[x + 1] if zero else side + 1]
    others, other_masks = index.column_block[low:high], index.column_mask[low:high]
    if not direct and not zero and len(others) < len(blocks):
        blocks, masks, others, other_masks = others, other_masks, blocks, masks
    kept, kept_masks, length = np.empty(len(blocks), np.uint32), np.empty(len(blocks), np.int64), 0
    searched = len(others) > 16 * len(blocks) and (not zero or index.first[x + 1] == side + 2)
    whole = len(others) == len(index.full) and not zero
    spread, flip = other_masks if whole else work.spread, -1 if zero else 0
    scattered = 0 if searched or whole else len(others)
    for e in range(scattered):
        spread[others[e]] |= other_masks[e]
    for i in range(len(blocks)):
        if direct:
            theirs = grid[blocks[i], side]
        elif whole or not searched:
            theirs = spread[blocks[i]] ^ flip
        else:
            e = position(others, blocks[i])
            theirs = (other_masks[e] if e < len(others) and others[e] == blocks[i] else 0) ^ flip
        kept[length], kept_masks[length] = blocks[i], masks[i] & theirs
        length += int(masks[i] & theirs != 0)
    for e in range(scattered):
        spread[others[e]] = 0
    work.effort[0] += 50 + 2 * scattered + len(blocks) * (16 if searched and not whole else 1)
    return kept[:length], kept_masks[:length]


@helper
def survey(index: Index, work: Workspace, cell: Cell, need: int, before: int, hashed: bool) -> Ints:
    """A row (side, members, hash of those members) for each side with `need` members at a point below `before`.

    The hash adds up over hypotheses, so a side of code 0 gets its own by subtraction.
    """
    blocks, masks = cell
    first, point, sizes = index.first, index.point, index.sizes
    row_start, row_side, row_mask = index.row_start, index.row_side, index.row_mask
    tally, digest, marks, touched = work.tally, work.digest, work.marks, work.touched
    low, high = 0, before
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if index.balance[middle] >= need else (low, middle)
    limit, length, size, whole, steps = first[low], np.uint64(0), 0, np.int64(0), 50
    if len(index.grid):
        return _survey_grid(index, work, cell, need, limit, hashed)
    for i in range(len(blocks)):
        mask, start = masks[i], row_start[blocks[i]]
        lower = mix(np.int64(blocks[i])) if hashed else np.int64(0)
        upper = mix(lower) if hashed else lower
        size += popcount(mask)
        whole += (mask & 0xFFFFFFFF) * lower + (mask >> 32 & 0xFFFFFFFF) * upper
        for e in range(start, row_start[blocks[i] + 1]):
            s = row_side[e]
            if s >= limit:
                break
            common, steps = mask & row_mask[e], steps + 2
            touched[length] = s
            length += np.uint64((tally[s] == 0) & (common != 0))
            tally[s] += popcount(common)
            if hashed:
                digest[s] += (common & 0xFFFFFFFF) * lower + (common >> 32 & 0xFFFFFFFF) * upper
    # A bit for each side puts them in order without a sort.
    for s in touched[:length]:
        marks[s >> 6] |= np.uint64(1) << np.uint64(s & 63)
    found, count, zero, x = np.empty((2 * np.int64(length) + 1, 3), np.int64), np.uint64(0), np.uint64(0), -1
    one = np.uint64(1)
    for w in range((limit + 63) >> 6):
        rest, marks[w] = marks[w], 0
        while rest:
            s, rest = np.uint64(w << 6 | popcount((rest - one) & ~rest)), rest & (rest - one)
            if point[s] != x:
                x, zero, count = point[s], count, count + one
                found[zero, 0], found[zero, 1], found[zero, 2] = first[np.uint64(x)], size, whole
            found[count, 0], found[count, 1], found[count, 2] = s, tally[s], digest[s]
            found[zero, 1], found[zero, 2] = found[zero, 1] - tally[s], found[zero, 2] - digest[s]
            count, tally[s], digest[s] = count + one, 0, 0
    kept = np.uint64(0)
    for i in range(count):
        side, members = found[i, 0], found[i, 1]
        found[kept, 0], found[kept, 1], found[kept, 2] = side, members, found[i, 2]
        kept += np.uint64((members >= need) & (sizes[np.uint64(side)] > 0))
    work.effort[0] += steps + 8 * (len(blocks) + 2 * np.int64(length)) + limit // 64
    return found[:kept]


@helper
def _survey_grid(index: Index, work: Workspace, cell: Cell, need: int, limit: int, hashed: bool) -> Ints:
    """The same over whole rows of sides, in loops that compile to vector instructions."""
    (blocks, masks), tally, digest = cell, work.tally, work.digest
    for i in range(len(blocks)):
        mask, row = masks[i], index.grid[blocks[i]]
        for s in range(limit):
            tally[s] += popcount(mask & row[s])
        if hashed:
            lower = mix(np.int64(blocks[i]))
            upper = mix(lower)
            for s in range(limit):
                digest[s] += (mask & row[s] & 0xFFFFFFFF) * lower + ((mask & row[s]) >> 32 & 0xFFFFFFFF) * upper
    found, count = np.empty((limit + 1, 3), np.int64), 0
    for s in range(limit):
        found[count, 0], found[count, 1], found[count, 2] = s, tally[s], digest[s]
        count += int((tally[s] >= need) & (index.sizes[s] > 0))
        tally[s] = digest[s] = 0
    work.effort[0] += 50 + (len(blocks) // 4 + 4) * (limit + 16)
    return found[:count]


@helper
def merge(point: Ints, usable: Ints, known: Ints, columns: int, found: Ints) -> tuple[Ints, int]:
    """Add a cell's survey to the candidates, whose rows are (side, least members, a hash for each cell so far).

    Only their first `columns` columns are kept.
    Returns the `usable` sides in both that still have a partner at their point, and the number of those points.
    """
    both, count, points, j = np.empty((len(known) + 1, columns + 1), np.int64), 0, 0, 0
    run, previous, x, following = 0, -1, -1, point[known[0, 0]] if len(known) else -1
    for i in range(len(known)):
        previous, x, following = x, following, point[np.uint64(known[i + 1, 0])] if i + 1 < len(known) else -1
        if previous != x != following:
            continue
        while j < len(found) and found[j, 0] < known[i, 0]:
            j += 1
        if j == len(found) or found[j, 0] != known[i, 0] or usable[known[i, 0]] == 0:
            continue
        if run and point[both[count - 1, 0]] != x:
            count, run = count - int(run == 1), 0
        for column in range(columns):
            both[count, column] = known[i, column]
        both[count, 1], both[count, columns] = min(known[i, 1], found[j, 1]), found[j, 2]
        count, run = count + 1, run + 1
        points += int(run == 2)
    return both[: count - int(run == 1)], points
