"""Large tables and lists as arrays."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, overload

import numpy as np
import numpy.typing as npt

from ..archive import Blob
from ..errors import require
from ..fields import brief
from ..numbers import wholes
from ..table import STAR, Table
from ..words import require_small

Ints = npt.NDArray[Any]


class Cells(NamedTuple):
    """The cells whose code is not 0. Those of hypothesis h are from starts[h] up to starts[h + 1]."""

    starts: Ints
    columns: Ints
    codes: Ints

    def owners(self) -> Ints:
        return np.arange(len(self.starts) - 1, dtype=np.int32).repeat(np.diff(self.starts))

    def row(self, h: int) -> dict[int, int]:
        start, stop = self.starts[h : h + 2].tolist()
        return dict(zip(self.columns[start:stop].tolist(), self.codes[start:stop].tolist()))

    def row_keys(self) -> list[bytes]:
        """One string of bytes for each hypothesis, equal exactly when the rows are equal."""
        data, ends = np.stack([self.columns, self.codes], axis=1, dtype=np.int32).tobytes(), self.starts.tolist()
        return [data[8 * start : 8 * stop] for start, stop in zip(ends, ends[1:])]


class Rows(Sequence[dict[int, int]]):
    """Rows are made as they are asked for, since a witness reads only a few."""

    def __init__(self, size: int, make: Callable[[int], dict[int, int]]) -> None:
        self._size, self._make, self._made = size, make, dict[int, dict[int, int]]()

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, h: int) -> dict[int, int]: ...
    @overload
    def __getitem__(self, h: slice) -> list[dict[int, int]]: ...
    def __getitem__(self, h: int | slice) -> dict[int, int] | list[dict[int, int]]:
        if isinstance(h, slice):
            return [self[one] for one in range(len(self))[h]]
        if h not in self._made:
            self._made[h] = self._make(range(len(self))[h])
        return self._made[h]


class ArrayTable(Table):
    def __init__(self, points: dict[str, int], labels: dict[str, int], cells: Cells) -> None:
        super().__init__(points, labels, Rows(len(cells.starts) - 1, cells.row))
        self.cells = cells

    @cached_property
    def partial(self) -> bool:
        return bool((self.cells.codes == STAR).any())


def cells_of(table: Table) -> Cells:
    if isinstance(table, ArrayTable):
        return table.cells
    starts = np.cumsum([0, *map(len, table.rows)], dtype=np.int32)
    columns, codes = chain.from_iterable(table.rows), chain.from_iterable(map(dict.values, table.rows))
    return Cells(starts, np.fromiter(columns, np.int32), np.fromiter(codes, np.int32))


def dense(table: Table) -> Ints:
    """All codes, by hypothesis and point."""
    require_small(table)
    codes, cells = (
        np.zeros((table.size, len(table.points)), np.int8 if len(table.labels) < 100 else np.int32),
        cells_of(table),
    )
    codes[cells.owners(), cells.columns] = cells.codes
    return codes


def integers(member: Blob) -> Ints:
    data = member.read()
    require(len(data) % 4 == 0, f"the member {brief(member.name)} ends in the middle of a number")
    return np.frombuffer(data, "<i4")


def read_numbers(value: object, what: str, below: int = 1 << 31, distinct: bool = False) -> Ints:
    """A list, or a member of 32-bit integers. Either gives a read-only array, so that a kernel is compiled once."""
    if not isinstance(value, Blob):
        return np.frombuffer(np.array(wholes(value, what, below, distinct), np.int32).tobytes(), np.int32)
    numbers = integers(value)
    in_range = not len(numbers) or (numbers.min() >= 0 and int(numbers.max()) < below)
    require(in_range, f"an entry of {what} must be a whole number below {below}")
    require(not distinct or np.diff(np.sort(numbers)).all(), f"{what} has a repeated entry")
    return numbers


def as_set(flags: Ints) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def sparse_table(points: dict[str, int], labels: dict[str, int], members: list[Blob]) -> Table:
    starts, columns, codes = cells = Cells(*map(integers, members))
    in_order = len(starts) > 0 and starts[0] == 0 and (starts[1:] >= starts[:-1]).all()
    require(in_order and starts[-1] == len(columns) == len(codes), "the class's row starts do not fit its cells")
    require(codes.all(), "a stored cell of the class has the code 0")
    # Each cell is the first of its row, or has a later point than the cell before it.
    onward = np.ones(len(columns) + 1, bool)
    np.greater(columns[1:], columns[:-1], out=onward[1:-1])
    onward[starts] = True
    increasing = (columns.view(np.uint32) < len(points)).all() and onward.all()
    require(increasing, "a row of the class lists points that are out of range or out of order")
    table = ArrayTable(points, labels, cells)
    require(table.size > 0, "the class has no hypothesis")
    in_range = codes.min(initial=STAR) >= STAR and codes.max(initial=STAR) < len(labels)
    exact = in_range and _used(table.size * len(points), codes, len(labels)) == list(labels.values())
    require(exact, "the class must list exactly the labels that it uses")
    alike = [tuple(cells.row(h).items()) for h in _alike(cells).tolist()]
    require(len(set(alike)) == len(alike), "the class repeats a hypothesis")
    return table


def _alike(cells: Cells) -> Ints:
    """The hypotheses that share a hash with another. It is a sum over a row's cells, so equal rows do."""
    sums = np.zeros(len(cells.codes) + 1, np.uint32)
    mixed = sums[1:]
    for part in cells.columns, cells.codes:
        mixed += part.view(np.uint32)
        mixed *= np.uint32(0x9E3779B1)
        mixed ^= mixed >> 15
    hashes = np.diff(sums.cumsum(dtype=np.uint32, out=sums)[cells.starts])
    order = hashes.argsort()
    as_next = np.diff(hashes[order]) == 0
    return order[np.append(as_next, False) | np.append(False, as_next)]


def _used(area: int, codes: Ints, labels: int) -> list[int]:
    """The labels' codes in a table of `area` cells, of which these are stored."""
    used = np.zeros(labels + 1, bool)  # The last entry is that of STAR.
    used[codes] = True
    return [0] * (area > len(codes)) + used[:-1].nonzero()[0].tolist()


def restrict(table: Table, points: list[int]) -> Table:
    cells, position = cells_of(table), np.full(len(table.points), -1)
    position[points] = np.arange(len(points))
    inside = position[cells.columns] >= 0
    owners, columns, codes = cells.owners()[inside], position[cells.columns[inside]], cells.codes[inside]
    used = _used(table.size * len(points), codes, len(table.labels))
    # If code 0 has gone then every cell is stored, so the next label can take its place.
    renumbered = np.full(len(table.labels) + 1, STAR)
    renumbered[used] = np.arange(len(used))
    distinct = distinct_rows(table.size, owners, columns, renumbered[codes])
    names, labels = list(table.points), list(table.labels)
    return ArrayTable({names[x]: i for i, x in enumerate(points)}, {labels[a]: i for i, a in enumerate(used)}, distinct)


def distinct_rows(size: int, owners: Ints, columns: Ints, codes: Ints) -> Cells:
    """From cells in any order. Of equal rows the first stays."""
    cells = _assemble(size, owners, columns, codes)
    first: dict[bytes, int] = {}
    for h, key in enumerate(cells.row_keys()):
        first.setdefault(key, h)
    number = np.full(size, -1)
    number[list(first.values())] = np.arange(len(first))
    owners = number[cells.owners()]
    return _assemble(len(first), owners[owners >= 0], cells.columns[owners >= 0], cells.codes[owners >= 0])


def _assemble(size: int, owners: Ints, columns: Ints, codes: Ints) -> Cells:
    stored = np.flatnonzero(codes)
    stored = stored[np.lexsort((columns[stored], owners[stored]))]
    parts = np.searchsorted(owners[stored], np.arange(size + 1)), columns[stored], codes[stored]
    return Cells(*(part.astype(np.int32) for part in parts))
