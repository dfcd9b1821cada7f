"""A finite class as arrays, and the forms in which a certificate stores it."""

from functools import cached_property
from itertools import chain
from typing import Self, cast

import numpy as np

from ..certificates.ahead import deflate_ahead
from ..certificates.blobs import Ints, blob_of, integer_blob, json_blob
from ..checker.core import table as checked
from ..checker.core.archive import Blob
from ..checker.core.table import STAR, find
from ..errors import BadInput
from .packing import ones_of, slices, unpack

__all__ = ["MAX_DENSE_CELLS", "STAR", "Ints", "Table", "sparse_parts"]
MAX_DENSE_CELLS = 1 << 28
_MAX_WRITTEN_OUT = 20_000


class Table:
    """A row for each hypothesis and a column for each point. A cell holds a label's *code*, or STAR.

    A label's code is its position in `labels`. Only cells whose code is not 0 are stored: for i from starts[h] up to
    starts[h + 1], hypothesis h has code codes[i] at point columns[i].

    A large, dense, binary table is *packed*: it holds `bits`, and makes those arrays only if they are asked for.
    """

    bits: Ints | None = None  # bit x % 8 of bits[h, x // 8] is the code of hypothesis h at point x
    _stored: dict[str, object] | None = None

    def __init__(self, points: tuple[str, ...], labels: tuple[str, ...], starts: Ints, columns: Ints, codes: Ints):
        self.points, self.labels = points, labels
        self.starts, self.columns, self.codes = (_frozen(array) for array in (starts, columns, codes))
        self.size = len(starts) - 1

    @classmethod
    def packed(cls, points: tuple[str, ...], labels: tuple[str, ...], bits: Ints) -> Self:
        table = cls.__new__(cls)
        table.points, table.labels, table.bits, table.size = points, labels, np.ascontiguousarray(bits), len(bits)
        table.bits.flags.writeable = False
        return table

    @classmethod
    def of(cls, table: checked.Table) -> Self:
        """A table that the checker has read, with its numbering untouched. A large one already holds arrays."""
        if (bits := getattr(table, "bits", None)) is not None:
            return cls.packed(tuple(table.points), tuple(table.labels), bits)
        cells = getattr(table, "cells", None) or (
            np.cumsum([0, *map(len, table.rows)]),
            np.fromiter(chain.from_iterable(table.rows), np.int32),
            np.fromiter(chain.from_iterable(map(dict.values, table.rows)), np.int32),
        )
        return cls(tuple(table.points), tuple(table.labels), *cells)

    def __reduce__(self) -> tuple[object, ...]:
        points = _Names(self.points) if len(self.points) > 1000 else self.points
        if self.bits is not None:
            return type(self).packed, (points, self.labels, self.bits)
        return type(self), (points, self.labels, self.starts, self.columns, self.codes)

    @cached_property
    def starts(self) -> Ints:
        return _frozen(np.append(0, np.bitwise_count(cast(Ints, self.bits)).sum(axis=1, dtype=np.int64).cumsum()))

    @cached_property
    def columns(self) -> Ints:
        return _frozen(ones_of(cast(Ints, self.bits)))

    @cached_property
    def codes(self) -> Ints:
        return _frozen(np.ones(self.nonzero, np.int32))

    @property
    def nonzero(self) -> int:
        """How many cells have a code other than 0."""
        return int(self.starts[-1])

    @cached_property
    def nonzero_at(self) -> Ints:
        """The same for each point."""
        if self.bits is None:
            return np.bincount(self.columns, minlength=len(self.points))
        counts = [unpack(self.bits[rows]).sum(axis=0, dtype=np.uint32) for rows in slices(self.size, len(self.points))]
        return np.array(counts, np.int64).sum(axis=0)[: len(self.points)]

    @property
    def binary(self) -> bool:
        return len(self.labels) <= 2

    @cached_property
    def partial(self) -> bool:
        return self.bits is None and bool((self.codes == STAR).any())

    @cached_property
    def owners(self) -> Ints:
        """The hypothesis of each stored cell."""
        return _frozen(np.arange(self.size, dtype=np.int32).repeat(self.starts[1:] - self.starts[:-1]))

    @cached_property
    def dense(self) -> Ints:
        """All codes, by hypothesis and point. For small classes: a large sparse one is refused."""
        if self.size * len(self.points) > MAX_DENSE_CELLS:
            raise BadInput(
                f"this method needs the whole table of {self.size} hypotheses by {len(self.points)} points, "
                f"and its limit is {MAX_DENSE_CELLS} cells"
            )
        if self.bits is not None:
            cells = np.unpackbits(self.bits, axis=1, count=len(self.points), bitorder="little").view(np.int8)
        else:
            cells = np.zeros((self.size, len(self.points)), np.int8 if len(self.labels) < 100 else np.int32)
            cells[self.owners, self.columns] = self.codes
        cells.flags.writeable = False
        return cells

    def row(self, hypothesis: int) -> dict[int, int]:
        """The stored cells of one hypothesis, point to code. Every other point has code 0."""
        if self.bits is not None:
            return dict.fromkeys(ones_of(self.bits[hypothesis, None]).tolist(), 1)
        start, stop = self.starts[hypothesis : hypothesis + 2].tolist()
        return dict(zip(self.columns[start:stop].tolist(), self.codes[start:stop].tolist()))

    def codes_at(self, points: Ints) -> Ints:
        """The code of each hypothesis h at the point points[h]."""
        if self.bits is not None:
            return self.bits[np.arange(self.size), points >> 3] >> (points & 7) & 1
        cells = (self.columns == points.astype(np.int32).repeat(np.diff(self.starts))).nonzero()[0]
        codes = np.zeros(self.size, np.int32)
        codes[self.starts.searchsorted(cells.astype(np.int32), side="right") - 1] = self.codes[cells]
        return codes

    def row_keys(self) -> list[bytes]:
        """One string of bytes for each hypothesis, equal exactly when the rows are equal."""
        pairs = np.empty((len(self.columns), 2), np.int32)
        pairs[:, 0], pairs[:, 1] = self.columns, self.codes
        data, ends = pairs.tobytes(), self.starts.tolist()
        return [data[8 * start : 8 * stop] for start, stop in zip(ends, ends[1:])]

    def spell(self, code: int) -> str:
        return "*" if code == STAR else self.labels[code]

    @cached_property
    def _point_numbers(self) -> dict[str, int]:
        return dict(zip(self.points, range(len(self.points))))

    @cached_property
    def _label_codes(self) -> dict[str, int]:
        return dict(zip(self.labels, range(len(self.labels))))

    def point(self, name: object) -> int:
        """The number of the point that a certificate names."""
        return find(self._point_numbers, name, "point")

    def label(self, name: object) -> int:
        """The code of the label that a certificate names. `*` is not a label."""
        return find(self._label_codes, name, "label")

    def stored(self) -> Blob | dict[str, object]:
        """The form for a certificate's file: written out for people to read when small, and as arrays otherwise."""
        if self.size * len(self.points) <= _MAX_WRITTEN_OUT:
            rows = [[self.spell(code) for code in row] for row in self.dense.tolist()]
            return json_blob({"points": self.points, "labels": self.labels, "rows": rows})
        return self._stored or self._members()

    def store_ahead(self) -> None:
        """Start to compress a large table that is going to be saved."""
        self._stored = self._members()
        deflate_ahead(cast(dict[str, Blob], self._stored).values())

    def _members(self) -> dict[str, object]:
        return self.in_place() | {"points": json_blob(self.points), "labels": json_blob(self.labels)}

    def in_place(self) -> dict[str, object]:
        """The form that the checker reads most quickly."""
        if self.bits is not None:
            return {"points": list(self.points), "labels": list(self.labels), "bits": blob_of(self.bits.tobytes())}
        arrays = {name: integer_blob(getattr(self, name)) for name in ("starts", "columns", "codes")}
        return {"points": list(self.points), "labels": list(self.labels), **arrays}


class _Names:
    """Unpickled, this is the tuple of names. One text is far quicker to pickle than many."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names

    def __reduce__(self) -> tuple[object, ...]:
        text = "\0".join(self._names)
        return (_split, (text,)) if text.count("\0") < len(self._names) else (tuple, (self._names,))


def _split(text: str) -> tuple[str, ...]:
    return tuple(text.split("\0"))


def _frozen(values: Ints) -> Ints:
    array = np.ascontiguousarray(values, np.int32)
    array.flags.writeable = False
    return array


def sparse_parts(cells: Ints) -> tuple[Ints, Ints, Ints]:
    """The starts, columns and codes of a dense array of codes."""
    stored = cells != 0
    starts = np.zeros(len(cells) + 1, np.int64)
    stored.sum(axis=1).cumsum(out=starts[1:])
    return starts, stored.nonzero()[1], cells[stored]
