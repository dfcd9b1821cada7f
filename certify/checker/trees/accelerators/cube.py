"""Trying every way to split some cells further, on a copy of the table that holds only what is still in play."""

from typing import NamedTuple

import numpy as np

from ...core.accelerators.compiling import helper, inner
from ...core.accelerators.instructions import LANES, Integer, between, no_counts, popcount, shift_in, tally
from ...core.accelerators.tables import Ints
from ...core.errors import Rejected
from .layout import Cell, Layout, Scratch, size_of

MAX_WORDS = 1 << 24


class Copy(NamedTuple):
    """bits[t, b, w, i] is word w of side b of split LANES * t + i, where side 0 is the later of its two sides.

    If every split is at a point that has only two sides, side 1 is left out: it is the rest.
    """

    bits: Ints
    splits: int
    bounds: Ints  # cell c has the words from bounds[c] up to bounds[c + 1]
    everyone: Ints  # the bits that are in use in each word


class Path(NamedTuple):
    """With d splits chosen, the next is some x, and those after it are among x's *mates*, which precede it."""

    bits: Ints  # [d - 1]: as in `Copy`, the splits that are still in play
    splits: Ints  # [d]: how many those are
    words: Ints  # [d]: how many words of each are in use
    rounds: Ints  # [d]: how many values of t have been taken for x
    waiting: Ints  # [d]: how many x of the last round are still to be chosen
    lanes: Ints  # [d]: their values of i
    mates: Ints  # [d, i, t]: a binary digit for each lane
    parts: Ints  # rows of (word, mask)
    ends: Ints  # cell c is parts[ends[c - 1] : ends[c]]. A split cuts it into the cells 2c and 2c + 1
    turns: Ints  # the cells, in the order in which to read them, each with its size in the upper 32 bits
    half: Ints  # room for the parts of one cell


@helper
def tabulate(layout: Layout, scratch: Scratch, cells: list[Cell], sides: Ints) -> Copy:  # noqa: C901
    """The cells, and each split made of two of the `sides`."""
    first, point, row_of = layout.first, layout.point, scratch.by_side
    block_start, block_side, block_mask = layout.block_start, layout.block_side, layout.block_mask
    bounds = np.zeros(len(cells) + 1, np.int64)
    for i, (_, masks) in enumerate(cells):
        bounds[i + 1] = bounds[i] + size_of(masks) // 64 + 1
    splits, partners = 0, np.zeros(len(sides), np.int64)  # how many earlier sides share the point
    for i in range(1, len(sides)):
        partners[i] = partners[i - 1] + 1 if point[sides[i]] == point[sides[i - 1]] else 0
        splits += partners[i]
    if splits > MAX_WORDS // bounds[-1]:
        raise Rejected("the cells are too large to exhaust")

    # A side in play has a row, from 1 on. That of a side of code 0 collects the point's sides that are
    # not in play; it is then everyone less those and less the sides in play, all of which are disjoint.
    rows, limit = np.zeros((len(sides) + 1, bounds[-1]), np.int64), 0
    for i, s in enumerate(sides):
        limit = first[point[s] + 1]
        for other in range(s, limit if s == first[point[s]] else s + 1):
            row_of[other] = i + 1
    for i, (blocks, masks) in enumerate(cells):
        filled = 64 * bounds[i]
        for j in range(len(blocks)):
            held = popcount(masks[j])
            for e in range(block_start[blocks[j]], block_start[blocks[j] + 1]):
                if block_side[e] >= limit:
                    break
                row = row_of[block_side[e]]
                # Unsigned, since taking 1 from a signed word that holds only its top bit would overflow.
                rest, one = np.uint64(masks[j] & block_mask[e] if row else np.int64(0)), np.uint64(1)
                if held and rest == np.uint64(masks[j]):
                    # The side holds them all, so `held` ones follow each other, perhaps into the next word.
                    ones, shift = ~np.uint64(0) >> np.uint64(64 - held), filled & 63
                    rows[row, filled >> 6] |= np.int64(ones << np.uint64(shift))
                    if shift + held > 64:
                        rows[row, (filled >> 6) + 1] |= np.int64(ones >> np.uint64(64 - shift))
                    continue
                while rest:
                    bit = filled + popcount(masks[j] & np.int64((rest - one) & ~rest))
                    rows[row, bit >> 6] |= np.int64(1) << (bit & 63)
                    rest &= rest - one
            filled += held
        # Row 0 is everyone.
        for w in range(bounds[i], bounds[i + 1]):
            rows[0, w] = -1 if w < filled >> 6 else ~(np.int64(-1) << (filled & 63))
    for i, s in enumerate(sides):
        zero = s == first[point[s]]
        for other in range(s, first[point[s] + 1] if zero else s + 1):
            row_of[other] = 0
        has_zero = sides[i - partners[i]] == first[point[s]]
        for w in range(bounds[-1] if has_zero else 0):
            rows[i - partners[i] + 1, w] ^= rows[0 if zero else i + 1, w]
    stored = 1
    for s in sides:
        stored = stored if first[point[s] + 1] - first[point[s]] == 2 else 2
    bits, split = np.zeros((splits // LANES + 1, stored, bounds[-1], LANES), np.int64), 0
    for i in range(len(sides)):
        for j in range(i - partners[i], i):
            for b in range(stored):
                for w in range(bounds[-1]):
                    bits[split // LANES, b, w, split % LANES] = rows[j + 1 if b else i + 1, w]
            split += 1
    return Copy(bits, splits, bounds, rows[0])


@helper
def has_cube(copy: Copy, missing: int) -> bool:
    """Whether some `missing` splits cut each cell into 2^missing nonempty parts, given that each one splits it."""
    if copy.splits < missing or missing == 1:
        return copy.splits >= missing
    (tiles, stored, words, _), roots = copy.bits.shape, len(copy.bounds) - 1
    path = Path(
        np.empty((missing - 2, tiles, stored, 2 * words, LANES), np.int64),
        np.zeros(missing, np.int64),
        np.zeros(missing, np.int64),
        np.zeros(missing, np.int64),
        np.zeros(missing, np.int64),
        np.empty((missing, LANES), np.int64),
        np.empty((missing, LANES, tiles), np.int64),
        np.empty((missing * words * min(64, 1 << missing), 2), np.int64),
        np.empty(roots << (missing - 1), np.int64),
        np.empty(roots << (missing - 1), np.int64),
        np.empty((words, 2), np.int64),
    )
    path.splits[0], path.words[0], path.ends[roots - 1] = copy.splits, words, 0
    for c in range(roots):
        path.ends[roots + c], path.turns[roots + c] = copy.bounds[c + 1], roots + c
    for w in range(words):
        path.parts[w, 0], path.parts[w, 1] = w, copy.everyone[w]
    return _walk(path, copy.bits, roots, missing)


@inner
def _walk(path: Path, root_bits: Ints, roots: int, missing: int) -> bool:
    d = 0
    while d >= 0:
        bits, rest, cells = path.bits[d - 1] if d else root_bits, missing - d - 1, roots << d
        lanes, mates, t = path.lanes[d], path.mates[d], path.rounds[d]
        if path.waiting[d] and rest == 1:
            return True
        if path.waiting[d]:
            path.waiting[d] -= 1
            lane = lanes[path.waiting[d]]
            path.splits[d + 1] = _select(bits, mates[lane, :t], path.words[d], path.bits[d])
            path.words[d + 1], path.rounds[d + 1] = path.words[d], 0
            d += 1
            _cut(path, d, cells, bits[t - 1], lane)
        elif t * LANES < path.splits[d]:
            count = 0
            for lane in range(max(0, rest - t * LANES), min(LANES, path.splits[d] - t * LANES)):
                lanes[count], count = lane, count + 1
                for u in range(t + 1):
                    mates[lane, u] = (1 << (LANES if u < t else lane)) - 1
            for turn in range(cells, 2 * cells):
                if count == 0:
                    break
                c = path.turns[turn] & 0xFFFFFFFF
                cell = path.parts[path.ends[c - 1] : path.ends[c]]
                if len(cell) > 2 and t:
                    count = _quarter(bits[: t + 1], cell, rest, lanes[:count], mates, path.half)
                else:
                    count = _quarter_directly(bits[: t + 1], cell, rest, lanes[:count], mates)
            path.rounds[d], path.waiting[d] = t + 1, count
        else:
            d -= 1
    return False


@inner
def _side(tile: Ints, b: Integer, word: Integer, lane: Integer) -> int:
    return ~tile[0, word, lane] if b == len(tile) else tile[b, word, lane]


@inner
def _quarter(bits: Ints, cell: Ints, rest: int, lanes: Ints, mates: Ints, half: Ints) -> int:
    """A mate stays if it and x cut the cell into four parts that are large enough for the `rest` of the splits.

    The x are those `lanes` of the last tile. Those with `rest` mates left move to the front, and are counted.
    """
    kept, least, tile = 0, 1 << (rest - 1), bits[-1]
    for lane in lanes:
        for a in range(2):
            side, flip = tile[min(a, len(tile) - 1), :, lane], -1 if a == len(tile) else 0
            length, size, count = np.uint64(0), 0, 0
            for e in range(len(cell)):
                mask = cell[e, 1] & (side[np.uint64(cell[e, 0])] ^ flip)
                half[length, 0], half[length, 1] = cell[e, 0], mask
                length, size = length + np.uint64(mask != 0), size + popcount(mask)
            parts = half[:length]
            for t in range(len(bits)):
                its = mates[lane, t]
                for b in range(len(tile) if its else 0):
                    counts, words = no_counts(), bits[t, b]
                    for e in range(len(parts)):
                        counts = tally(counts, words[np.uint64(parts[e, 0])], parts[e, 1])
                    # The other side is disjoint from this one, and needs as many.
                    its &= between(counts, least, size - least)
                mates[lane, t], count = its, count + popcount(its)
            if count < rest:
                break
        lanes[kept] = lane
        kept += int(count >= rest)
    return kept


@inner
def _quarter_directly(bits: Ints, cell: Ints, rest: int, lanes: Ints, mates: Ints) -> int:
    """The same, without first listing the parts of each half. That is quicker for few parts, or a single tile."""
    kept, least, tile = np.uint64(0), 1 << (rest - 1), bits[-1]
    for i in range(len(lanes)):
        lane, count = np.uint64(lanes[i]), 0
        for t in range(len(bits)):
            its = mates[lane, t]
            for b in range(min(2, len(tile))):
                counts0, counts1, size0, size1, words = no_counts(), no_counts(), 0, 0, bits[t, b]
                for e in range(len(cell)):
                    w = np.uint64(cell[e, 0])
                    mask0, mask1 = cell[e, 1] & _side(tile, 0, w, lane), cell[e, 1] & _side(tile, 1, w, lane)
                    counts0, size0 = tally(counts0, words[w], mask0), size0 + popcount(mask0)
                    counts1, size1 = tally(counts1, words[w], mask1), size1 + popcount(mask1)
                its &= between(counts0, least, size0 - least) & between(counts1, least, size1 - least)
            mates[lane, t], count = its, count + popcount(its)
        lanes[kept] = lane
        kept += np.uint64(count >= rest)
    return int(np.int64(kept))


@inner
def _cut(path: Path, d: int, cells: int, tile: Ints, lane: int) -> None:
    """Make the cells of depth d by a split. Small cells rule out the most, so three of them get the first turns."""
    parts, ends, turns, one = path.parts, path.ends, path.turns, np.uint64(1)
    first, third = np.uint64(2 * cells), np.uint64(2 * cells + 3)
    top = np.uint64(ends[first - one])
    for c in range(first, first + first):
        size, start = 0, np.int64(top)
        for e in range(np.uint64(ends[(c >> one) - one]), np.uint64(ends[c >> one])):
            mask = parts[e, 1] & _side(tile, np.int64(c & one), np.uint64(parts[e, 0]), np.uint64(lane))
            parts[top, 0], parts[top, 1] = parts[e, 0], mask
            top, size = top + np.uint64(mask != 0), size + popcount(mask)
        # A cell that is thinly spread moves to words of its own, if there is room and enough splits will read it.
        spread, needed = np.int64(top) - start, (size + 63) >> 6
        if (spread - needed) * path.splits[d] > 2 * size and path.words[d] + needed <= path.bits.shape[3]:
            _move(path.bits[d - 1, : (path.splits[d] + LANES - 1) // LANES], parts[start:top], path.words[d])
            top, path.words[d] = np.uint64(start + needed), path.words[d] + needed
        ends[c], turn = top, size << 32 | np.int64(c)
        for earlier in range(first, c if c < third else third):
            turns[earlier], turn = min(turns[earlier], turn), max(turns[earlier], turn)
        turns[c] = turn


@inner
def _move(bits: Ints, cell: Ints, first: int) -> None:
    """Copy the cell's members to the words from `first` on, 64 to a word. Its first few parts then describe those."""
    moved, one = 0, np.uint64(1)
    for e in range(len(cell)):
        old, rest = np.uint64(cell[e, 0]), np.uint64(cell[e, 1])
        while rest:
            bit, new = popcount((rest - one) & ~rest), np.uint64(first + (moved >> 6))
            for t in range(len(bits)):
                for b in range(min(2, bits.shape[1])):
                    shift_in(bits[t, b, new], bits[t, b, old], bit)
            moved, rest = moved + 1, rest & (rest - one)
    for w in range((moved + 63) >> 6):
        cell[w, 0], cell[w, 1] = first + w, -1 if w < moved >> 6 else ~(np.int64(-1) << (moved & 63))


@inner
def _select(bits: Ints, mates: Ints, words: int, target: Ints) -> int:
    """Copy the mates to the front of `target`, and count them."""
    count = 0
    for t in range(len(mates)):
        its = mates[t]
        while its:
            lane, old, new = np.uint64(popcount((its & -its) - 1)), bits[t], target[count // LANES]
            for b in range(len(old)):
                for w in range(words):
                    new[b, w, np.uint64(count % LANES)] = old[b, w, lane]
            count, its = count + 1, its & (its - 1)
    return count
