"""One cube among many points, which the innermost searches must find wherever it lies among their lanes and words."""

from itertools import product

import numpy as np
import pytest
from support import certificate_of, verify

import certify
from certify.certificates.blobs import integer_blob

ROOT_EXHAUSTED = [0, 0, 1, 0, 1]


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


def exhausted(rows, k, height):
    points = len(rows[0])
    piece = {"start": 0, "stop": points, "lemmas": integer_blob([0, 5]), "steps": integer_blob(ROOT_EXHAUSTED)}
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
