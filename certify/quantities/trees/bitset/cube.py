"""The innermost search: can these few cells be cut by some more splits in every way?"""

from typing import NamedTuple

import numpy as np

from ....classes.table import Ints
from ....kernels import LANES, Integer, between, helper, inner, no_counts, popcount, shift_in, tally


class _Stack(NamedTuple):
    """A *head* is the last of the splits still to choose, and its *partners* are those that can serve with it."""

    frames: Ints  # by depth, from 1: the tiles of the splits still possible
    length: Ints  # by depth: how many splits those are
    words: Ints  # by depth: how many words of each are in use
    tried: Ints  # by depth: how many tiles have supplied their heads
    left: Ints  # by depth: how many heads of the last such tile remain
    heads: Ints  # by depth: their lanes
    partners: Ints  # by depth, head's lane and tile: a bit for each lane
    entries: Ints  # (word, mask)
    runs: Ints  # cell c is the entries from runs[c, 0] up to runs[c, 1]; its halves are the cells 2c and 2c + 1
    order: Ints  # the cells of each depth, under their sizes
    part: Ints  # the entries of half a cell


@helper
def no_cube(
    tiles: Ints, occupied: Ints, bounds: Ints, total: int, wanted: int, effort: Ints, allowance: float, stop: Ints
) -> bool:
    """Whether `allowance` steps show that no `wanted` >= 2 of the `total` splits shatter every cell."""
    roots, words = len(bounds) - 1, len(occupied)
    stack = _Stack(
        np.empty((wanted - 2, len(tiles), tiles.shape[1], 2 * words, LANES), np.int64),
        np.zeros(wanted, np.int64),
        np.zeros(wanted, np.int64),
        np.zeros(wanted, np.int64),
        np.zeros(wanted, np.int64),
        np.empty((wanted, LANES), np.int64),
        np.empty((wanted, LANES, len(tiles)), np.int64),
        np.empty((words * wanted * min(64, 1 << wanted), 2), np.int64),
        np.empty((roots << (wanted - 1), 2), np.int64),
        np.empty(roots << (wanted - 1), np.int64),
        np.empty((words, 2), np.int64),
    )
    for c in range(roots, 2 * roots):
        stack.runs[c, 0], stack.runs[c, 1], stack.order[c] = bounds[c - roots], bounds[c - roots + 1], c
    for w in range(words):
        stack.entries[w, 0], stack.entries[w, 1] = w, occupied[w]
    stack.length[0], stack.words[0] = total, words
    return _descend(stack, tiles, roots, effort, allowance, stop)


@inner
def _descend(stack: _Stack, tiles: Ints, roots: int, effort: Ints, allowance: float, stop: Ints) -> bool:
    """The heads of one tile are sifted together, a cell at a time, since the processor then foresees most jumps."""
    length, tried, left, depth, steps, done = stack.length, stack.tried, stack.left, 0, 0, 0
    while depth >= 0:
        frame, more, first = stack.frames[depth - 1] if depth else tiles, len(length) - depth - 1, roots << depth
        heads, partners, t = stack.heads[depth], stack.partners[depth], tried[depth]
        # The work for a head grows at least with its place, so an overrun shows early.
        if (left[depth] and more == 1) or steps > allowance * ((done / length[0]) ** 2 + 0.05) or stop[0]:
            break
        if left[depth]:
            left[depth] -= 1
            head = heads[left[depth]]
            count = _gather(frame, partners[head, :t], stack.words[depth], stack.frames[depth])
            length[depth + 1], tried[depth + 1], stack.words[depth + 1] = count, 0, stack.words[depth]
            _halve(stack, frame[t - 1], head, first, depth + 1)
            steps += count * stack.words[depth] * tiles.shape[1] + 8 * first
            depth, done = depth + 1, done if depth else (t - 1) * LANES + head
        elif t * LANES >= length[depth]:
            depth -= 1
        else:
            count, turn = 0, first
            for head in range(min(LANES, length[depth] - t * LANES) - 1, max(0, more - t * LANES) - 1, -1):
                heads[count], count = head, count + 1
                for u in range(t + 1):
                    partners[head, u] = (1 << (head if u == t else LANES)) - 1
            while count and turn < 2 * first:
                c = stack.order[turn] & 0xFFFFFFFF
                cell, turn = stack.entries[stack.runs[c, 0] : stack.runs[c, 1]], turn + 1
                steps += 10 + count * (len(cell) + 2) * (t + 3) * tiles.shape[1] // 3
                if len(cell) <= 2 or t == 0:
                    count = _sift_short(frame[: t + 1], cell, more, heads[:count], partners)
                else:
                    count = _sift(frame[: t + 1], cell, more, heads[:count], partners, stack.part)
            tried[depth], left[depth], done = t + 1, count, done if depth or count else (t + 1) * LANES
    effort[0] += steps
    return depth < 0


@inner
def _on_side(tile: Ints, b: Integer, word: Integer, lane: Integer) -> int:
    return tile[b, word, lane] if b < len(tile) else ~tile[0, word, lane]


@inner
def _sift(tiles: Ints, cell: Ints, more: int, heads: Ints, partners: Ints, part: Ints) -> int:
    """Keep a head's partners that leave room in each quarter of the cell, and the heads that have `more` of them."""
    kept, need, own = 0, 1 << (more - 1), tiles[len(tiles) - 1]
    for head in heads:
        for a in range(2):
            length, size, count = np.uint64(0), 0, 0
            side, flip = own[min(a, len(own) - 1), :, head], -int(a == len(own))
            for e in range(len(cell)):
                mask = cell[e, 1] & (side[np.uint64(cell[e, 0])] ^ flip)
                part[length, 0], part[length, 1] = cell[e, 0], mask
                length, size = length + np.uint64(mask != 0), size + popcount(mask)
            for t in range(len(tiles)):
                alive = partners[head, t]
                for b in range(tiles.shape[1] if alive else 0):
                    counts = no_counts()
                    for e in range(length):
                        counts = tally(counts, tiles[t, b, np.uint64(part[e, 0])], part[e, 1])
                    alive &= between(counts, need, size - need)
                partners[head, t], count = alive, count + popcount(alive)
            if count < more:
                break
        heads[kept], kept = head, kept + int(count >= more)
    return kept


@inner
def _sift_short(tiles: Ints, cell: Ints, more: int, heads: Ints, partners: Ints) -> int:
    """The same in one pass, for when there are too few words or tiles to repay listing those that are not empty."""
    kept, need, own = np.uint64(0), 1 << (more - 1), tiles[len(tiles) - 1]
    for i in range(len(heads)):
        head, count = np.uint64(heads[i]), 0
        for t in range(len(tiles)):
            alive = partners[head, t]
            for b in range(min(2, tiles.shape[1])):
                ones, zeros, size1, size0 = no_counts(), no_counts(), 0, 0
                for e in range(len(cell)):
                    w = np.uint64(cell[e, 0])
                    mask1, mask0 = cell[e, 1] & own[0, w, head], cell[e, 1] & _on_side(own, 1, w, head)
                    ones, zeros = tally(ones, tiles[t, b, w], mask1), tally(zeros, tiles[t, b, w], mask0)
                    size1, size0 = size1 + popcount(mask1), size0 + popcount(mask0)
                alive &= between(ones, need, size1 - need) & between(zeros, need, size0 - need)
            partners[head, t], count = alive, count + popcount(alive)
        heads[kept], kept = head, kept + np.uint64(count >= more)
    return int(np.int64(kept))


@inner
def _gather(tiles: Ints, chosen: Ints, words: int, into: Ints) -> int:
    """Copy the chosen splits side by side, and count them."""
    count = 0
    for t in range(len(chosen)):
        rest = chosen[t]
        while rest:
            lane, source, target = np.uint64(popcount(~rest & (rest - 1))), tiles[t], into[count // LANES]
            for b in range(len(source)):
                for w in range(words):
                    target[b, w, count & (LANES - 1)] = source[b, w, lane]
            count, rest = count + 1, rest & (rest - 1)
    return count


@inner
def _halve(stack: _Stack, tile: Ints, lane: int, first: int, depth: int) -> None:
    """Cut the cells from `first` up to twice that by a split. Small cells rule out most, so three of them go first."""
    entries, runs, order, splits = stack.entries, stack.runs, stack.order, stack.length[depth]
    end, one, third = np.uint64(runs[2 * first - 1, 1]), np.uint64(1), np.uint64(2 * first + 3)
    for c in range(np.uint64(2 * first), np.uint64(4 * first)):
        runs[c, 0], size = end, 0
        for e in range(np.uint64(runs[c >> one, 0]), np.uint64(runs[c >> one, 1])):
            mask = entries[e, 1] & _on_side(tile, np.int64(c & one), np.uint64(entries[e, 0]), np.uint64(lane))
            entries[end, 0], entries[end, 1] = entries[e, 0], mask
            end, size = end + np.uint64(mask != 0), size + popcount(mask)
        # Each head reads each entry, and repacking reads each member about twice.
        needed, stop = (size + 63) >> 6, int(np.int64(end))
        if (stop - runs[c, 0] - needed) * splits > 2 * size and stack.words[depth] + needed <= stack.frames.shape[3]:
            end = np.uint64(_repack(stack, depth, runs[c, 0], stop))
        runs[c, 1], key = end, size << 32 | np.int64(c)
        for turn in range(np.uint64(2 * first), c if c < third else third):
            order[turn], key = min(key, order[turn]), max(key, order[turn])
        order[c] = key


@inner
def _repack(stack: _Stack, depth: int, start: int, stop: int) -> int:
    """Move the members of a cell that is thinly spread into words of their own. Returns where its entries now stop."""
    entries, tiles = stack.entries, stack.frames[depth - 1, : (stack.length[depth] - 1) // LANES + 1]
    fresh, moved, one = stack.words[depth], 0, np.uint64(1)
    for e in range(start, stop):
        rest, old = np.uint64(entries[e, 1]), np.uint64(entries[e, 0])
        while rest:
            bit, new = popcount((rest - one) & ~rest), np.uint64(fresh + (moved >> 6))
            for t in range(len(tiles)):
                for b in range(min(2, tiles.shape[1])):
                    shift_in(tiles[t, b, new], tiles[t, b, old], bit)
            moved, rest = moved + 1, rest & (rest - one)
    count, last = (moved + 63) >> 6, ~(np.int64(-1) << (moved & 63))
    for w in range(count):
        entries[start + w, 0], entries[start + w, 1] = fresh + w, -1 if w < moved >> 6 else last
    stack.words[depth] += count
    return start + count
