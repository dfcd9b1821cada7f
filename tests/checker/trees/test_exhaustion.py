"""One cube among many points, which the innermost searches must find wherever it lies among their lanes and words."""

from bisect import bisect_left
from itertools import product
from math import comb

import numpy as np
import pytest
from support import accelerating, certificate_of, judge, verify

import certify
from certify.certificates.blobs import integer_blob
from certify.checker.trees.accelerators import cube

ROOT_EXHAUSTED, ROOT_BRANCHES, HALVES_EXHAUSTED = [0, 0, 1, 0, 1], [0, 0, 1, 0, 0], [2, 1, 0, 1]


def haystack(seed, points, size):
    """A dimension k, rows that leave a common centre at fewer than k points, and one more row that completes a cube."""
    rng = np.random.default_rng(seed)
    k, labels = 2 + seed % 4, 2 + seed // 4 % 2
    away = np.zeros((size + 2**k, points), int)
    for row in away[:size]:
        row[rng.choice(points, k - 1)] = rng.integers(1, labels, k - 1)
    away[size:, rng.choice(points, k, replace=False)] = list(product((0, 1), repeat=k)) * rng.integers(1, labels, k)
    rows = ((away + rng.integers(0, labels, points)) % labels).astype(str)
    if seed // 8 % 2:
        rows[:size][rng.random((size, points)) < 0.02] = "*"
    return k, rng.permutation(rows[:-1]).tolist(), rows[-1].tolist()


def exhausted(rows, k, height, branching=False):
    """A proof that exhausts the root, or else the two cells of each first split."""
    points, steps = len(rows[0]), ROOT_EXHAUSTED
    if branching:
        large = [sum(column.count(label) >= 2 ** (k - 1) for label in set(column) - {"*"}) for column in zip(*rows)]
        steps = ROOT_BRANCHES + HALVES_EXHAUSTED * sum(comb(count, 2) for count in large)
    piece = {"start": 0, "stop": points, "lemmas": integer_blob([0, len(steps)]), "steps": integer_blob(steps)}
    evidence = {"points": integer_blob(range(points)), "height": height, "pieces": [piece]}
    return certificate_of(rows, f"natarajan <= {k - 1}", "cases", evidence)


@pytest.mark.parametrize("seed", range(48))
def test_one_row_decides(seed):
    points, compiled = (15, 16, 17, 32, 33, 50, 21)[seed % 7], seed % 3 > 0
    k, rows, last = haystack(seed, points, (40, 130, 700)[seed % 3])
    assert verify(exhausted(rows, k, 64), compiled).claims == [f"natarajan <= {k - 1}"]
    assert certify.measure(rows, "natarajan").value == k - 1
    rows.insert(seed, last)
    with pytest.raises(certify.Rejected, match="every way"):
        verify(exhausted(rows, k, 1 + seed), compiled)
    assert certify.measure(rows, "natarajan").value == k


def accepted(certificate, compiled):
    try:
        with accelerating(compiled):
            return bool(judge(certificate.document, 1))
    except certify.Rejected:
        return False


def first_cube(seed):
    """A dimension k, and random rows up to the first that completes a cube."""
    rng = np.random.default_rng(seed)
    k, points, labels, share = [(6, 11, 2, 0.25), (5, 20, 2, 0.15), (4, 36, 2, 0.06), (5, 9, 3, 0.4)][seed % 4]
    away = (rng.random((4000, points)) < share) * rng.integers(1, labels, (4000, points))
    rows = ((away + rng.integers(0, labels, points)) % labels).astype(str)
    if seed // 4 % 2:
        rows[rng.random(rows.shape) < 0.03] = "*"
    rows = list(dict.fromkeys(map(tuple, rows.tolist())))
    # The twin only proposes the place. The plain rule then confirms it from both sides.
    size = bisect_left(range(len(rows)), True, 2**k, key=lambda n: not accepted(exhausted(rows[:n], k, 64), True))
    return k, rows[:size]


def crowded(seed):
    """The same, but every pattern except the last row's occurs often, and the first point has many near copies.

    So large cells meet many splits at every depth, and are worth moving. A last point tells the rows apart.
    """
    rng = np.random.default_rng(seed)
    k, copies = 5 + seed % 3, rng.integers(50, 150)
    last, *others = rng.permutation(list(product((0, 1), repeat=k)))
    patterns = np.vstack([rng.permutation(np.repeat(others, rng.integers(1, 2 + 1000 // 2**k, len(others)), 0)), last])
    first = patterns[:, :1].repeat(copies, 1)
    first[-1, np.arange(copies) != rng.integers(copies)] ^= 1
    rows = np.column_stack([first, patterns[:, 1:], np.arange(len(first))]).astype(str)
    if seed // 3 % 2:
        rows = np.vstack([["*"] * rows.shape[1], rows])
    return k, rows.tolist()


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("make", [first_cube, crowded])
def test_the_last_row_decides(make, seed):
    k, rows = make(seed)
    for branching in False, True:
        assert verify(exhausted(rows[:-1], k, 64, branching), True).claims == [f"natarajan <= {k - 1}"]
        with pytest.raises(certify.Rejected, match="every way"):
            verify(exhausted(rows[seed * 9 :][::-1] + rows[: seed * 9], k, 1 + seed, branching), True)
    assert [certify.measure(part, "natarajan").value for part in (rows[:-1], rows)] == [k - 1, k]


@pytest.mark.parametrize(("seed", "stored"), [(1, 1), (4, 2)])
def test_crowded_cells_move_twice_and_find_no_room(seed, stored, monkeypatch):
    (k, rows), cut, move, seen = crowded(seed), cube._cut, cube._move, set()

    def watched_move(bits, cell, first):
        assert bits.shape[1] == stored
        seen.add("again" if cell[0, 0] >= bits.shape[2] // 2 else "moved")
        move(bits, cell, first)

    def watched_cut(path, d, cells, tile, lane):
        cut(path, d, cells, tile, lane)
        if path.words[d] == path.bits.shape[3]:
            seen.add("full")

    monkeypatch.setattr(cube, "_move", watched_move)
    monkeypatch.setattr(cube, "_cut", watched_cut)
    assert accepted(exhausted(rows[:-1], k, 64), False)
    assert not accepted(exhausted(rows, k, 64), False)
    assert seen == {"moved", "again", "full"}
