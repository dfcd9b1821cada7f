"""A table as bit masks, for counting many hypotheses at once. Nothing here depends on a claim.

Points are renumbered by a given order. A *side* is the set of hypotheses with one code at one point. Sides are
numbered point by point: code 0, then the other codes that occur there in increasing order, then `*` if it occurs.
The sides of code 0 are not stored. A set of hypotheses is a list of blocks, each with a mask of its members.
"""

from typing import NamedTuple

import numpy as np

from ...core.accelerators.compiling import helper
from ...core.accelerators.instructions import popcount
from ...core.accelerators.packed import by_blocks
from ...core.accelerators.tables import Ints, cells_of
from ...core.errors import Rejected
from ...core.table import Table

MAX_DEPTH = 40
Cell = tuple[Ints, Ints]  # blocks, and masks


class Layout(NamedTuple):
    first: Ints  # for each point, and one past the last: its side of code 0
    point: Ints  # for each side
    is_label: Ints  # for each side: false for `*`
    reach: Ints  # no point from reach[i] on has a stored side of 2^i hypotheses
    blocks: Ints  # 0, 1, 2, ...
    everyone: Ints  # for each block: the mask of all its hypotheses
    side_start: Ints  # side s has the masks side_mask[e] in blocks side_block[e], for e from side_start[s]
    side_block: Ints
    side_mask: Ints
    block_start: Ints  # the same masks by block, with the sides in increasing order
    block_side: Ints
    block_mask: Ints
    grid: Ints  # the same once more as [block, side], code 0 included, if few masks are 0; otherwise it has no rows
    merged: bool = False  # `blocks` and `everyone` leave some hypotheses out, though the sides do not


class Scratch(NamedTuple):
    by_block: Ints  # all zero between uses
    by_side: Ints  # all zero between uses
    marks: Ints  # a bit for each side; all zero between uses
    touched: Ints


def lay_out(table: Table, rank: Ints, place: Ints, height: int) -> tuple[Layout, Ints, Ints]:
    """Point x gets the number rank[x], and hypothesis h is bit place[h] % height of block place[h] // height.

    Also returns the side and the place of each stored cell, sorted by side.
    """
    points, slots = len(table.points), len(table.labels) + 2
    if points * slots * (table.size + height) >= 1 << 63:
        raise Rejected("the class is too large for a case analysis")
    cells = cells_of(table)
    keys = (rank * slots)[cells.columns]
    keys += cells.codes % slots if table.partial else cells.codes  # `*` becomes the last
    keys *= table.size
    keys += place.repeat(np.diff(cells.starts))
    keys.sort()
    groups = keys // table.size
    heads = _run_starts(groups).nonzero()[0]
    stored, sizes = groups[heads], np.diff(heads, append=len(keys))
    groups *= table.size
    places, numbers = np.subtract(keys, groups, out=keys), np.arange(1, len(stored) + 1) + stored // slots
    sides = numbers.repeat(sizes)
    first = np.searchsorted(stored, np.arange(points + 1) * slots) + np.arange(points + 1)
    count, blocks = int(first[-1]), -(-table.size // height)
    point = np.arange(points).repeat(first[1:] - first[:-1])
    is_label = np.ones(count, bool)
    is_label[numbers] = stored % slots != slots - 1
    largest_from = np.maximum.accumulate(np.bincount(numbers, sizes, count)[::-1])
    reach = np.searchsorted(first, count - np.searchsorted(largest_from, 1 << np.arange(MAX_DEPTH)))
    everyone = _pack(np.arange(table.size), height, blocks, 1)[1:]
    if height == 1:  # The same as below, in half the time.
        ones, keys = np.ones(len(places), np.int64), np.left_shift(places, 32, out=groups)
        keys |= sides
        keys.sort()
        by_side = _starts(np.bincount(numbers, sizes, count)), places.astype(np.uint32), ones
        by_block = _starts(np.bincount(places, minlength=blocks)), keys.astype(np.uint32), ones
    else:
        by_side = _pack(sides * (blocks * height) + places, height, blocks, count)
        by_block = _pack(np.sort((places // height * count + sides) * height + places % height), height, count, blocks)
    grid = np.zeros((blocks if blocks * count <= 8 * len(by_side[1]) else 0, count), np.int64)
    if len(grid):
        grid[by_side[1], np.arange(count).repeat(np.diff(by_side[0]))] = by_side[2]
        grid[:, first[:-1]] = everyone[1][:, None] & ~np.bitwise_or.reduceat(grid, first[:-1], axis=1)
    return Layout(first, point, is_label, reach, *everyone, *by_side, *by_block, grid), sides, places


def lay_out_bits(bits: Ints, rank: Ints, place: Ints) -> Layout:
    """The same as `lay_out` with a height of 64, from the packed rows of a binary class without `*`."""
    size, points, blocks = len(bits), len(rank), -(-len(bits) // 64)
    ones = by_blocks(bits[place.argsort()], points).take(rank.argsort(), axis=1)
    sizes = np.bitwise_count(ones.view(np.uint64)).sum(axis=0, dtype=np.int64)
    first = np.append(0, (1 + (sizes > 0)).cumsum())
    count, point = int(first[-1]), np.arange(points).repeat(np.diff(first))
    reach = points - np.searchsorted(np.maximum.accumulate(sizes[::-1]), 1 << np.arange(MAX_DEPTH))
    everyone = _pack(np.arange(size), 64, blocks, 1)[1:]
    grid = ones.take(point, axis=1)
    stored = (grid != 0) & (np.arange(count) != first[point])
    by_side, by_block = _entries(grid.T, stored.T), _entries(grid, stored)
    grid ^= everyone[1][:, None] * (np.arange(count) == first[point])
    return Layout(first, point, np.ones(count, bool), reach, *everyone, *by_side, *by_block, grid)


def _entries(masks: Ints, stored: Ints) -> tuple[Ints, Ints, Ints]:
    """Where each row starts, and the column and the mask of each entry that is stored."""
    columns = np.broadcast_to(np.arange(masks.shape[1], dtype=np.uint32), masks.shape)
    return _starts(stored.sum(axis=1)), columns[stored], masks[stored]


def _starts(lengths: Ints) -> Ints:
    """Where each list starts. Compiled, an unsigned index needs no test for being negative."""
    return np.append(0, lengths).cumsum(dtype=np.uint32)


def _run_starts(keys: Ints) -> Ints:
    fresh = np.ones(len(keys), bool)
    fresh[1:] = keys[1:] != keys[:-1]
    return fresh


def _pack(keys: Ints, height: int, inner: int, outer: int) -> tuple[Ints, Ints, Ints]:
    """From sorted keys (i * inner + j) * height + bit: where each i starts, and each j with its mask."""
    pairs, masks = keys, np.ones(len(keys), np.int64)
    if height > 1:
        starts = _run_starts(keys // height).nonzero()[0]
        pairs, masks = keys[starts] // height, np.bitwise_or.reduceat(masks << keys % height, starts)
    outers = pairs // max(inner, 1)
    return _starts(np.bincount(outers, minlength=outer)), (pairs - outers * inner).astype(np.uint32), masks


@helper
def members(layout: Layout, scratch: Scratch, sides: Ints) -> Cell:
    """The hypotheses that are on all of the sides."""
    start, shortest, length = layout.side_start, -1, np.int64(len(layout.everyone) + 1)
    for s in sides:
        if s != layout.first[layout.point[s]] and start[s + 1] - start[s] < length and not layout.merged:
            shortest, length = s, np.int64(start[s + 1] - start[s])
    cell = layout.blocks, layout.everyone
    if shortest >= 0:
        low, high = start[shortest], start[shortest + 1]
        cell = layout.side_block[low:high], layout.side_mask[low:high]
    for s in sides:
        cell = cell if s == shortest else narrow(layout, scratch, cell, s)
    return cell


@helper
def narrow(layout: Layout, scratch: Scratch, cell: Cell, side: int) -> Cell:
    """The members of the cell that are on the side. Code 0 is what the point's stored sides leave."""
    (blocks, masks), x, spread, grid = cell, layout.point[side], scratch.by_block, layout.grid
    after, flip = (layout.first[x + 1], -1) if side == layout.first[x] else (side + 1, 0)
    low, high = layout.side_start[side], layout.side_start[side if len(grid) else after]
    its_blocks, its_masks = layout.side_block[low:high], layout.side_mask[low:high]
    for e in range(len(its_blocks)):
        spread[its_blocks[e]] |= its_masks[e]
    kept_blocks, kept_masks, kept = np.empty(len(blocks), np.uint32), np.empty(len(blocks), np.int64), 0
    for i in range(len(blocks)):
        mask = masks[i] & (grid[blocks[i], side] if len(grid) else spread[blocks[i]] ^ flip)
        kept_blocks[kept], kept_masks[kept] = blocks[i], mask
        kept += int(mask != 0)
    for e in range(len(its_blocks)):
        spread[its_blocks[e]] = 0
    return kept_blocks[:kept], kept_masks[:kept]


@helper
def size_of(masks: Ints) -> int:
    size = 0
    for mask in masks:
        size += popcount(mask)
    return size


@helper
def large_sides(layout: Layout, scratch: Scratch, cell: Cell, power: int, before: int) -> Ints:
    """In increasing order, the labels' sides that hold 2^power of these hypotheses, at points numbered below `before`.

    A side of code 0 may be left out if it is the only such side at its point.
    """
    (blocks, masks), first, point, tally, touched = cell, layout.first, layout.point, scratch.by_side, scratch.touched
    block_start, block_side, block_mask = layout.block_start, layout.block_side, layout.block_mask
    is_label, limit, length = layout.is_label, first[min(before, layout.reach[power])], 0
    if len(layout.grid):
        counts = np.zeros(limit, np.int64)
        for i in range(len(blocks)):
            mask, row = masks[i], layout.grid[blocks[i]]
            # With these bounds the compiler needs no checks, and counts several sides at once.
            for s in range(min(len(counts), len(row))):
                counts[s] += popcount(mask & row[s])
        for s in range(limit):
            touched[length] = s
            length += int((counts[s] >> power > 0) & is_label[s])
        return touched[:length].copy()
    for i in range(len(blocks)):
        mask = masks[i]
        for e in range(block_start[blocks[i]], block_start[blocks[i] + 1]):
            s = block_side[e]
            if s >= limit:
                break
            common = popcount(mask & block_mask[e])
            touched[length] = s
            length += int((tally[s] == 0) & (common > 0))
            tally[s] += common
    # A side of code 0 tallies the hypotheses that are not on it.
    for i in range(length):
        zero = first[point[touched[i]]]
        touched[length] = zero
        length += int(tally[zero] == 0)
        tally[zero] += tally[touched[i]]
    # Marking the large sides, a bit each, is quicker than sorting them.
    size, kept, marks, one = size_of(masks), 0, scratch.marks, np.uint64(1)
    for s in touched[:length]:
        held = size - tally[s] if s == first[point[s]] else tally[s]
        marks[s >> 6] |= np.uint64((held >> power > 0) & is_label[s]) << np.uint64(s & 63)
        tally[s] = 0
    for w in range((limit + 63) // 64):
        rest, marks[w] = marks[w], 0
        while rest:
            touched[kept] = 64 * w + popcount((rest - one) & ~rest)
            kept, rest = kept + 1, rest & (rest - one)
    return touched[:kept].copy()
