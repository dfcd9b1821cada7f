"""The twin of the search for a ladder.

pools[d] holds the candidates for choice d, as bits: rows for odd d, and columns for even d. pools[0] is every column.
"""

from contextlib import suppress

import numpy as np

from ..core.accelerators.compiling import helper
from ..core.accelerators.instructions import popcount
from ..core.accelerators.kernels import machine_code
from ..core.accelerators.tables import Ints, as_set, dense
from ..core.table import Table
from ..core.words import code_of_one
from .refutation_search import RIVALS, states

_FIRST_WORDS, _CACHE_WORDS = 1 << 16, 1 << 23
_PRIME = 70_368_744_177_643  # below 2^46, so that a step of the hash cannot overflow


def has_ladder(table: Table, transposed: bool, rungs: int) -> bool:
    """Nothing tells how long the search will be, so the plain one runs until it has shown that a kernel will pay."""
    cells = dense(table) == code_of_one(table)
    if transposed:
        cells = cells.T
    steps = next_try = 0
    for choices, pool, _ in states(list(map(as_set, ~cells)), list(map(as_set, cells.T)), rungs):
        if choices == 0:
            return True
        steps += 30 + 3 * pool.bit_count()
        if steps > next_try:
            next_try = 2 * steps
            with suppress(NotImplementedError):
                return _by_kernel(cells, rungs, next_try)
    return False


def _by_kernel(cells: Ints, rungs: int, steps: int) -> bool:
    search, rows, columns = machine_code(_search, steps), _words(~cells), _words(cells.T)
    pools = np.zeros((2 * rungs + 2, max(rows.shape[1], columns.shape[1])), np.int64)
    for d, count in enumerate(cells.shape[::-1]):
        pools[d, : (count + 63) // 64] = _words(np.ones((1, count), bool))
    options, width = np.empty((len(pools), max(cells.shape)), np.int32), 2 * pools.shape[1] + 1
    # Touching the pages of the full cache takes longer than a short search does, so a small one goes first.
    for words, patience in (_FIRST_WORDS, _FIRST_WORDS // width), (_CACHE_WORDS, 1 << 62):
        outcome = search(rows, columns, pools, options, np.zeros((words // width + 1, width), np.int64), patience)
        if outcome >= 0:
            break
    return outcome != 0


def _words(cells: Ints) -> Ints:
    padded = np.pad(cells, ((0, 0), (0, -cells.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little")).view("<i8")


def _search(rows: Ints, columns: Ints, pools: Ints, options: Ints, seen: Ints, patience: int) -> int:
    """1 if every choice can be made, 0 if not, and -1 after `patience` states without an answer."""
    last, d = len(pools) - 2, 1
    untried, tally = np.zeros(len(pools), np.int64), np.zeros(len(pools), np.int64)
    while d <= last:
        untried[d], patience = 0, patience - 1
        if patience < 0:
            return -1
        if _is_new(seen, pools, d):
            keeps = rows if d % 2 else columns
            untried[d] = _options(keeps, pools[d], pools[d - 1], last + 1 - d, options[d], tally)
        while not untried[d]:
            d -= 1
            if not d:
                return 0
        untried[d] -= 1
        keeps = rows if d % 2 else columns
        for w in range(keeps.shape[1]):
            pools[d + 1, w] = pools[d - 1, w] & keeps[options[d, untried[d]], w]
        d += 1
    return 1


@helper
def _is_new(seen: Ints, pools: Ints, d: int) -> bool:
    """False only if this very state was entered before. Its slot in `seen` then holds it."""
    words, mixed = pools.shape[1], np.int64(d)
    for w in range(2 * words):
        mixed = (mixed * 48271 + pools[d - w % 2, w // 2] % _PRIME) % _PRIME
    slot = mixed % len(seen)
    new, seen[slot, 2 * words] = seen[slot, 2 * words] != d, d
    for w in range(2 * words):
        new |= seen[slot, w] != pools[d - w % 2, w // 2]
        seen[slot, w] = pools[d - w % 2, w // 2]
    return new


@helper
def _options(keeps: Ints, pool: Ints, others: Ints, choices: int, out: Ints, tally: Ints) -> int:
    """Put in `out` the candidates that have to be tried. Returns how many."""
    need, found = choices // 2, 0
    tally[: need + 1] = 0
    for w in range(len(pool)):
        bits, one = np.uint64(pool[w]), np.uint64(1)
        while bits:
            candidate, kept = 64 * w + popcount(np.int64(~bits & bits - one)), 0
            bits &= bits - one
            for v in range(keeps.shape[1]):
                kept += popcount(keeps[candidate, v] & others[v])
            tally[min(kept, need)] += 1
            if kept >= need:
                out[found], found = candidate, found + 1
    # The choice from this pool that comes t turns later must keep all but t of the choices from the other.
    able = 0
    for t in range(choices - need):
        able += tally[need - t]
        if able <= t:
            return 0
    # A candidate that keeps only part of what another keeps can be replaced by that other.
    best = 0
    for i in range(found):
        candidate, j = out[i], 0
        while j < min(best, RIVALS) and not _within(keeps, candidate, out[j], others):
            if _within(keeps, out[j], candidate, others):
                best -= 1
                out[j] = out[best]
            else:
                j += 1
        if j >= min(best, RIVALS):
            out[best], best = candidate, best + 1
    return best


@helper
def _within(keeps: Ints, a: int, b: int, others: Ints) -> bool:
    v = 0
    while v < keeps.shape[1] and keeps[a, v] & ~keeps[b, v] & others[v] == 0:
        v += 1
    return v == keeps.shape[1]
