"""The twins of the two searches, which take the same cases.

sets[g] is a set of points, in words of 64 bits. The case at depth d has the sets numbered live[d, : counts[d]], and
may still take the points usable[d].
"""

import numpy as np

from ..core.accelerators.compiling import helper
from ..core.accelerators.instructions import popcount
from ..core.accelerators.kernels import machine_code
from ..core.accelerators.tables import Ints, dense
from ..core.table import Table


def first_taught(table: Table, targets: list[int], among: list[int], size: int) -> int | None:
    can_meet = machine_code(_can_meet, len(targets) * len(among) << 2 * min(size, 15))
    digits, subclass = _digits(table), np.array(among)
    return next((h for h in targets if can_meet(_around(digits, h, subclass), size)), None)


def first_centre(table: Table, centres: list[int], k: int) -> int | None:
    has_star = machine_code(_has_star, len(centres) * table.size << 2 * min(k, 15))
    digits, everyone = _digits(table), np.arange(table.size)
    return next((h for h in centres if has_star(_around(digits, h, everyone), k)), None)


def _digits(table: Table) -> Ints:
    """By binary digit and hypothesis, the points whose code has that digit."""
    codes = np.pad(dense(table), ((0, 0), (0, 64 - len(table.points) % 64)))
    digits = [codes >> b & 1 for b in range(max(1, (len(table.labels) - 1).bit_length()))]
    return np.packbits(np.array(digits, bool), axis=2, bitorder="little").view("<i8")


def _around(digits: Ints, h: int, among: Ints) -> Ints:
    sets = np.bitwise_or.reduce(digits[:, among[among != h]] ^ digits[:, [h]], axis=0)
    return sets[np.bitwise_count(sets.view(np.uint64)).sum(axis=1).argsort(kind="stable")]


def _can_meet(sets: Ints, size: int) -> bool:
    number, words = sets.shape
    live, counts = np.empty((size + 1, number), np.uint32), np.zeros(size + 1, np.int64)
    usable, options = np.empty((size + 1, words), np.int64), np.empty((size + 1, words), np.int64)
    for g in range(number):
        live[0, g] = g
    counts[0], usable[0], d = number, -1, 0
    while True:
        if counts[d] == 0 or (d < size and _common(sets, live, d, counts[d], usable)):
            return True
        # options[d] are the points still to branch on. Until they are set, `_disjoint` works there.
        branches = size - d > 1 and _disjoint(sets, live, d, counts[d], usable, options) <= size - d
        smallest = _smallest(sets, live, d, counts[d], usable) if branches else 0
        for w in range(words):
            options[d, w] = sets[smallest, w] & usable[d, w] if branches else 0
        while d >= 0 and _first(options, d) < 0:
            d -= 1
        if d < 0:
            return False
        x = _first(options, d)
        word, bit, count = x >> 6, np.int64(1) << (x & 63), 0
        options[d, word] &= ~bit
        usable[d, word] &= ~bit
        for i in range(counts[d]):
            live[d + 1, count] = live[d, i]
            count += sets[live[d, i], word] & bit == 0
        for w in range(words):
            usable[d + 1, w] = usable[d, w]
        counts[d + 1], d = count, d + 1


@helper
def _first(points: Ints, d: int) -> int:
    """The least member of points[d], or -1. Unsigned, since taking 1 from the least signed word would overflow."""
    for w in range(points.shape[1]):
        if points[d, w]:
            return 64 * w + popcount(~np.uint64(points[d, w]) & (np.uint64(points[d, w]) - np.uint64(1)))
    return -1


@helper
def _common(sets: Ints, live: Ints, d: int, count: int, usable: Ints) -> bool:
    for w in range(sets.shape[1]):
        shared, i = usable[d, w], 0
        while shared and i < count:
            shared, i = shared & sets[live[d, i], w], i + 1
        if shared:
            return True
    return False


@helper
def _disjoint(sets: Ints, live: Ints, d: int, count: int, usable: Ints, used: Ints) -> int:
    """used[d] is room to work in."""
    used[d], found = 0, 0
    for i in range(count):
        w = 0
        while w < sets.shape[1] and sets[live[d, i], w] & used[d, w] == 0:
            w += 1
        if w == sets.shape[1]:
            found += 1
            for w in range(sets.shape[1]):
                used[d, w] |= sets[live[d, i], w] & usable[d, w]
    return found


@helper
def _smallest(sets: Ints, live: Ints, d: int, count: int, usable: Ints) -> int:
    best, least = 0, 1 << 62
    for i in range(count):
        points = 0
        for w in range(sets.shape[1]):
            points += popcount(sets[live[d, i], w] & usable[d, w])
        if points < least:
            best, least = live[d, i], points
    return best


def _has_star(sets: Ints, k: int) -> bool:  # noqa: C901
    """At depth d, a live set is in spoke number spoke[g] if that is below d, and otherwise among the rest."""
    number, words = sets.shape
    live, counts = np.empty((k + 1, number), np.uint32), np.zeros(k + 1, np.int64)
    usable, allowed = np.zeros((k + 1, words), np.int64), np.empty(k + 1, np.int64)
    spoke, avoided = np.empty(number, np.int64), np.zeros(number, np.int64)
    for g in range(number):
        live[0, g], spoke[g] = g, k
    counts[0], usable[0], d = number, -1, 0
    while 0 <= d < k:
        for w in range(words):
            for i in range(counts[d]):
                avoided[i] += popcount(usable[d, w] & ~sets[live[d, i], w])
        count = rest = left = 0
        for i in range(counts[d]):
            g = live[d, count] = live[d, i]
            stays, avoided[i] = avoided[i] + (spoke[g] >= d) >= k - d, 0
            count, rest = count + stays, rest + (stays & (spoke[g] >= d))
        counts[d] = count
        for w in range(words if rest >= k - d else 0):
            for s in range(d + 1):  # The rest count as spoke d. An empty spoke allows no point.
                allowed[s] = 0
            for i in range(count):
                g = live[d, i]
                allowed[min(spoke[g], d)] |= sets[g, w] if spoke[g] >= d else ~sets[g, w]
            for s in range(d + 1):
                usable[d, w] &= allowed[s]
            left += popcount(usable[d, w])
        if left < k - d:
            d -= 1
            continue
        x = _first(usable, d)
        word, bit, count = x >> 6, np.int64(1) << (x & 63), 0
        usable[d, word] &= ~bit
        for i in range(counts[d]):
            g = live[d + 1, count] = live[d, i]
            has, in_rest = sets[g, word] & bit != 0, spoke[g] >= d
            spoke[g] = (d if has else k) if in_rest else spoke[g]
            count += in_rest | (not has)
        for w in range(words):
            usable[d + 1, w] = usable[d, w]
        counts[d + 1], d = count, d + 1
    return d == k
