"""With many labels a point, few pairs of them lie in a square, and only those can be splits of a wide node."""

import numpy as np

from ...checker.accelerate import runner
from ...checker.table import Ints
from .index import Index, Indexed

_MOST_WEDGES = 1 << 26


def square_pairs(indexed: Indexed) -> Ints | None:
    """Sorted keys of the pairs of sides that form a square with an earlier point; None if trying all pairs is cheaper."""
    index, size = indexed.index, indexed.size
    labels, points = np.diff(index.first), len(index.balance)
    pairs = int((labels * labels).sum()) // 2
    if pairs < 50 * points or size * points > _MOST_WEDGES:
        return None
    # Two sides of one point that meet a side of another are a wedge.
    degrees = np.minimum(index.sizes, labels.max())
    wedges = np.add.reduceat(degrees * degrees, index.first[:-1]) // 2
    steps = points * (int(wedges.sum()) + size * points)
    if wedges.max() > _MOST_WEDGES or steps > 50 * pairs:
        return None
    return np.unique(runner(_scan, steps)(index, size, indexed.height))


def _scan(index: Index, size: int, height: int) -> Ints:
    count, first = len(index.point), index.first
    side_at = np.empty((len(index.balance), size), np.int64)
    for side in range(count):
        x = index.point[side]
        if side == first[x]:
            side_at[x] = side
        for e in range(index.column_start[side], index.column_start[side + 1]):
            for bit in range(height):
                if index.column_mask[e] >> bit & 1:
                    side_at[x, index.column_block[e] * height + bit] = side
    found, met = [np.int64(-1)], np.zeros(count, np.int64)
    for x in range(len(side_at)):
        for y in range(x):
            forward = np.unique(side_at[x] * count + side_at[y])
            back = np.sort(forward % count * count + forward // count)
            ends, stamp = back % count, 0
            for edge in range(len(forward)):
                a, centre = forward[edge] // count, forward[edge] % count
                if edge == 0 or forward[edge - 1] // count != a:
                    stamp = 2 * ((x * len(side_at) + y) * count + a) + 2
                for e in range(
                    np.searchsorted(back, centre * count + a + 1), np.searchsorted(back, (centre + 1) * count)
                ):
                    if met[ends[e]] == stamp:
                        found.append(a * count + ends[e])
                    met[ends[e]] = stamp + 1 if met[ends[e]] >= stamp else stamp
    return np.array(found)
