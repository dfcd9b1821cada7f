"""A few cells and splits, copied out of the index and packed tightly for the innermost search."""

import numpy as np

from ....classes.table import Ints
from ....kernels import LANES, helper, inner, popcount
from .cells import Cell, Workspace
from .index import Index


@helper
def compact(index: Index, work: Workspace, cells: list[Cell], bounds: Ints, splits: Ints) -> tuple[Ints, Ints]:
    """The members of cell c packed from word bounds[c] on, as tiles[t, b, w, i] and the bits in use in each word.

    That is word w of side 1 - b of split LANES * t + i. If each split's sides hold everyone, only side 1 is kept.
    """
    first, point, slot = index.first, index.point, work.tally
    row_start, row_side, row_mask = index.row_start, index.row_side, index.row_mask
    count, limit, steps = 1, first[point[splits[-1, 0]] + 1], 0
    for i in range(2 * len(splits)):
        side = splits[i >> 1, i & 1]
        if slot[side] == 0:
            slot[side], count = count, count + 1
    # The row of a side of code 0 collects its complement.
    packed, occupied = np.zeros((bounds[-1], count), np.int64), np.zeros(bounds[-1], np.int64)
    for c in range(len(cells)):
        (blocks, masks), at = cells[c], bounds[c] << 6
        for i in range(len(blocks)):
            mask, start, stop = masks[i], row_start[blocks[i]], row_start[blocks[i] + 1]
            steps += _copy(first, point, slot, row_side[start:stop], row_mask[start:stop], limit, mask, packed, at)
            at += popcount(mask)
        for w in range(bounds[c], bounds[c + 1]):
            occupied[w] = -1 if w < at >> 6 else ~(np.int64(-1) << (at & 63))
    tiles = _tiles(first, point, splits, slot, packed, occupied)
    for i in range(2 * len(splits)):
        slot[splits[i >> 1, i & 1]] = 0
    work.effort[0] += steps + tiles.size
    return tiles, occupied


@inner
def _copy(
    first: Ints, point: Ints, slot: Ints, sides: Ints, masks: Ints, limit: int, mask: int, packed: Ints, at: int
) -> int:
    """Enter one block's members, from bit `at` on, in the rows of its sides below `limit`. Returns the steps taken."""
    # A side often holds all of them, and they then go to these bits of two words.
    end = at + popcount(mask)
    low, high = packed[at >> 6], packed[max(at, end - 1) >> 6]
    head, tail = np.int64(-1) << (at & 63), ~(np.int64(-2) << (end - 1 & 63))
    head, tail = (head, tail) if at >> 6 < (end - 1) >> 6 else (head & tail, np.int64(0))
    for e in range(min(len(sides), len(masks))):
        if sides[e] >= limit:
            return 4 * e
        own, zero = np.uint64(slot[sides[e]]), np.uint64(slot[np.uint64(first[np.uint64(point[sides[e]])])])
        common = mask & masks[e]
        if common == mask:
            low[own] |= head
            low[zero] |= head
            if tail:
                high[own] |= tail
                high[zero] |= tail
            continue
        while common and own | zero:
            # The bits below the lowest. Signed, the top bit alone would overflow.
            below = np.int64((np.uint64(common) - np.uint64(1)) & ~np.uint64(common))
            p = at + popcount(mask & below)
            packed[p >> 6, own] |= np.int64(1) << (p & 63)
            packed[p >> 6, zero] |= np.int64(1) << (p & 63)
            common &= ~below << 1
    return 4 * len(sides)


@helper
def _tiles(first: Ints, point: Ints, splits: Ints, slot: Ints, packed: Ints, occupied: Ints) -> Ints:
    kept = 1
    for i in range(len(splits)):
        kept = max(kept, 1 + int(first[point[splits[i, 0]] + 1] - first[point[splits[i, 0]]] > 2))
    tiles = np.zeros(((len(splits) - 1) // LANES + 1, kept, len(occupied), LANES), np.int64)
    for i in range(len(splits)):
        for b in range(kept):
            side = splits[i, 1 - b]
            flip = -1 if side == first[point[side]] else 0
            for w in range(len(occupied)):
                tiles[i // LANES, b, w, i % LANES] = packed[w, slot[side]] ^ (occupied[w] & flip)
    return tiles
