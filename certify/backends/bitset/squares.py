"""With many labels a point, few pairs of them lie in a square, and only those can be splits of a wide node."""

import numpy as np

from ...checker.table import STAR, Ints, Table
from .index import Indexed

_MOST_WEDGES = 1 << 26


def square_pairs(table: Table, indexed: Indexed) -> Ints | None:
    """-1, then sorted keys of the pairs of sides that form a square with an earlier point.

    None if trying all pairs is cheaper.
    """
    first, count, points = indexed.index.first, len(indexed.codes), len(table.points)
    labels = np.diff(first)
    pairs = int((labels * labels).sum()) // 2
    if pairs < 50 * points or table.size * points > min(_MOST_WEDGES, 10 * pairs // points):
        return None
    columns = []
    for rank, x in enumerate(indexed.order):
        side_of = np.zeros(len(table.labels) + 1, np.int64)
        side_of[indexed.codes[first[rank] : first[rank + 1]]] = np.arange(first[rank], first[rank + 1])
        columns.append(np.where(table.dense[:, x] == STAR, -1, side_of[table.dense[:, x]]))
    found, budget = [np.array([-1])], 10 * pairs
    for x in range(points):
        for y in range(x):
            edges = np.sort((columns[y] * count + columns[x])[(columns[x] >= 0) & (columns[y] >= 0)])
            centres, ends = np.divmod(edges[np.diff(edges, prepend=-1) > 0], count)
            # Two sides of x that meet one side of y are a wedge, and a wedge that occurs twice is a square.
            degrees = np.bincount(centres)
            wedges = int((degrees * (degrees - 1)).sum()) // 2
            budget -= wedges
            if budget < 0 or wedges > _MOST_WEDGES:
                return None
            keys, open_, gap = [ends[:0]], np.arange(len(ends)), 1
            while len(open_ := open_[open_ + gap < len(ends)]):
                open_ = open_[centres[open_] == centres[open_ + gap]]
                keys.append(ends[open_] * count + ends[open_ + gap])
                gap += 1
            ordered = np.sort(np.concatenate(keys))
            found.append(np.unique(ordered[1:][ordered[1:] == ordered[:-1]]))
    return np.unique(np.concatenate(found))
