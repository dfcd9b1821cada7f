"""Rows of bits: bit x % 8 of byte x // 8 is the code at point x."""

import numpy as np

from ..certificates.blobs import Ints

_LEAST_CELLS, _LEAST_DENSITY = 1 << 20, 1 / 10


def worth_packing(hypotheses: int, points: int, ones: int) -> bool:
    return hypotheses > 1 and hypotheses * points >= _LEAST_CELLS and ones >= _LEAST_DENSITY * hypotheses * points


def pack(cells: Ints) -> Ints:
    return np.packbits(cells, axis=1, bitorder="little")


def pack_ones(starts: Ints, columns: Ints, points: int) -> Ints:
    """From the points at which each row is 1, end to end, and where each row starts among them."""
    blocks = []
    for rows in slices(len(starts) - 1, points):
        ends = starts[rows.start : rows.stop + 1]
        cells = np.zeros((len(ends) - 1, points), bool)
        cells.ravel()[np.arange(0, cells.size, points).repeat(np.diff(ends)) + columns[ends[0] : ends[-1]]] = True
        blocks.append(pack(cells))
    return np.concatenate(blocks)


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


def first_rows(bits: Ints) -> Ints:
    """The rows that equal no earlier one."""
    # Numbers sort ten times as fast as texts, and the first 64 points often tell all the rows apart.
    heads = np.zeros((len(bits), 8), np.uint8)
    heads[:, : bits.shape[1]] = bits[:, :8]
    if np.diff(np.sort(heads.view(np.uint64)[:, 0])).all():
        return np.arange(len(bits))
    return np.sort(np.unique(as_texts(bits), return_index=True)[1])


def as_texts(bits: Ints) -> Ints:
    """One value for each row, to sort them by."""
    return np.ascontiguousarray(bits).view(f"S{bits.shape[1]}")[:, 0]
