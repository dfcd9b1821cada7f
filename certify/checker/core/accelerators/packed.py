"""Binary classes without `*`, as rows of bits: bit x % 8 of byte x // 8 is the code at point x."""

from functools import cached_property

import numpy as np

from ..archive import Blob
from ..errors import require
from ..table import Table
from .tables import ArrayTable, Cells, Ints, Rows, dense


class PackedTable(ArrayTable):
    partial = False

    def __init__(self, points: dict[str, int], labels: dict[str, int], bits: Ints) -> None:
        Table.__init__(self, points, labels, Rows(len(bits), self._row))
        self.bits = bits

    def _row(self, h: int) -> dict[int, int]:
        return dict.fromkeys(np.unpackbits(self.bits[h], bitorder="little").nonzero()[0].tolist(), 1)

    @cached_property
    def cells(self) -> Cells:  # type: ignore[override]
        ends = np.bitwise_count(self.bits).sum(axis=1, dtype=np.int64).cumsum()
        require(ends[-1] < 1 << 31, "the class is too large to unpack")
        starts, columns = np.append(0, ends).astype(np.int32), np.empty(ends[-1], np.int32)
        for rows in slices(self.bits):
            ones = np.unpackbits(self.bits[rows], bitorder="little").view(bool).nonzero()[0]
            columns[starts[rows.start] :][: len(ones)] = ones % (8 * self.bits.shape[1])
        return Cells(starts, columns, np.ones(len(columns), np.int32))


def packed_table(points: dict[str, int], labels: dict[str, int], member: Blob) -> Table:
    data, width = member.read(), (len(points) + 7) // 8
    require(width > 0 and len(data) % width == 0, "the class's bits do not divide into rows")
    bits = np.frombuffer(data, np.uint8).reshape(-1, width)
    if len(bits) < 2:
        raise NotImplementedError
    require(int(bits[:, -1].max()) >> (len(points) - 1) % 8 <= 1, "a row of the class has a bit beyond the last point")
    require(len(labels) == 2, "the class must list exactly the labels that it uses")  # as two different rows do
    # Numbers sort ten times as fast as texts, and the first 64 points often tell all the rows apart.
    heads = np.zeros((len(bits), 8), np.uint8)
    heads[:, :width] = bits[:, :8]
    require(_distinct(heads.view(np.uint64)[:, 0]) or _distinct(as_texts(bits)), "the class repeats a hypothesis")
    return PackedTable(points, labels, bits)


def _distinct(values: Ints) -> bool:
    ordered = np.sort(values)
    return bool((ordered[1:] != ordered[:-1]).all())


def bits_of(table: Table) -> Ints:
    return table.bits if isinstance(table, PackedTable) else np.packbits(dense(table), axis=1, bitorder="little")


def as_texts(bits: Ints) -> Ints:
    """Each row as one value. They compare byte by byte."""
    return np.ascontiguousarray(bits).view(f"S{bits.shape[1]}").ravel()


def slices(bits: Ints) -> list[slice]:
    """Runs of whole blocks of 64 rows, short enough to stay in the cache when unpacked."""
    step = 64 * (512 // bits.shape[1] + 1)
    return [slice(start, start + step) for start in range(0, len(bits), step)]


def by_blocks(bits: Ints, points: int) -> Ints:
    """The table turned over: bit i of word [b, x] is the code of row 64b + i at point x."""
    words = np.zeros((-(-len(bits) // 64), points, 8), np.uint8)
    for rows in slices(bits):
        part = words[rows.start // 64 : rows.stop // 64]
        # A byte for each cell, eight to a word. Shifting a word by less than 8 keeps each bit in its byte.
        cells = np.unpackbits(bits[rows], axis=1, bitorder="little").view("<u8")
        octets = np.zeros((8 * len(part), bits.shape[1]), "<u8")
        for i in range(8):
            octets[: len(cells[i::8])] |= cells[i::8] << np.uint64(i)
        for i in range(8):
            part[:, :, i] = octets.view(np.uint8)[i::8, :points]
    return words.view("<i8")[:, :, 0]
