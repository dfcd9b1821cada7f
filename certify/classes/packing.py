"""Rows of bits: bit x % 8 of byte x // 8 is the code at point x."""

import numpy as np

from ..certificates.blobs import Ints

_LEAST_CELLS, _LEAST_DENSITY = 1 << 20, 1 / 10


def worth_packing(hypotheses: int, points: int, ones: int) -> bool:
    return hypotheses > 1 and hypotheses * points >= _LEAST_CELLS and ones >= _LEAST_DENSITY * hypotheses * points


def pack(cells: Ints) -> Ints:
    return np.packbits(cells, axis=1, bitorder="little")


def unpack(bits: Ints) -> Ints:
    """A byte for each cell, and zeros up to a multiple of 8."""
    return np.unpackbits(bits, axis=1, bitorder="little")


def slices(hypotheses: int, points: int) -> list[slice]:
    """Runs of rows that stay in the cache when unpacked. Their length is a multiple of 64."""
    step = 64 * (4096 // points + 1)
    return [slice(first, first + step) for first in range(0, hypotheses, step)]


def ones_of(bits: Ints) -> Ints:
    """The points at which each row is 1, end to end."""
    width = 8 * bits.shape[1]
    places = (unpack(bits[rows]).view(bool).ravel().nonzero()[0] for rows in slices(len(bits), width))
    return np.concatenate([(some - some // width * width).astype(np.int32) for some in places])  # quicker than %


def as_texts(bits: Ints) -> Ints:
    """One value for each row, to sort them by."""
    return np.ascontiguousarray(bits).view(f"S{bits.shape[1]}")[:, 0]
