"""Each instruction means the same compiled as in Python."""

import numpy as np
import pytest

from certify.checker.core.accelerators import compiling
from certify.checker.core.accelerators.instructions import (
    LANES,
    between,
    borrowed,
    no_counts,
    popcount,
    shift_in,
    tally,
)


def lanes_within(arguments, least, most):
    words, masks = borrowed(arguments)
    counts, size = no_counts(), 0
    for i in range(len(masks)):
        counts, size = tally(counts, words[i], masks[i]), size + popcount(masks[i])
    return between(counts, least, most), size


def ones(word):
    return sum(int(word) >> bit & 1 for bit in range(64))


def test_against_counting_bits():
    rng = np.random.default_rng(0)
    for _ in range(100):
        words, masks = (rng.integers(-(2**63), 2**63, shape) for shape in ((3, LANES), 3))
        least, most = sorted(rng.integers(38, 58, 2).tolist())
        counts = [sum(map(ones, column & masks)) for column in words.T]
        expected = sum((least <= count <= most) << i for i, count in enumerate(counts)), sum(map(ones, masks))
        for kernel in lanes_within, compiling.compiled(lanes_within):
            assert kernel((words, masks), least, most) == expected


def shifted(targets, words, bit):
    shift_in(targets, words, bit)


@pytest.mark.parametrize("bit", [0, 31, 63])
def test_shifting_a_bit_in(bit):
    start, words = np.random.default_rng(bit).integers(-(2**63), 2**63, (2, LANES))
    expected = [(2 * old + (word >> bit & 1)) % 2**64 for old, word in zip(start.tolist(), words.tolist())]
    for kernel in shifted, compiling.compiled(shifted):
        kernel(targets := start.copy(), words, bit)
        assert targets.view(np.uint64).tolist() == expected


def test_the_checker_does_not_read_past_a_short_row(monkeypatch):
    def short(words):
        return between(tally(no_counts(), words, 1), 1, 1)

    monkeypatch.setattr(compiling, "in_checker", lambda function: True)
    kernel = compiling.compiled(short)
    assert kernel(np.ones(LANES, np.int64)) == 2**LANES - 1
    with pytest.raises(IndexError):
        kernel(np.ones(LANES - 1, np.int64))
