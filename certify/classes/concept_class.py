"""The class type."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np

from ..checker.core.mistakes import suggestion
from ..errors import BadInput
from .labels import label_order
from .limits import MAX_HINT, require_size
from .packing import first_rows, pack, pack_ones, slices, worth_packing
from .table import STAR, Ints, Table

if TYPE_CHECKING:
    from numpy.typing import DTypeLike
    from pandas import DataFrame

_BLOCK = 1 << 16
_ODD = np.uint32(0x9E3779B1)


class ConceptClass(Table):
    """A nonempty table of distinct hypotheses, in the order of their first appearance.

    `labels` are exactly those in use: numbers in increasing order, then words.
    """

    merged = 0  # how many repeated rows were dropped
    notes: tuple[str, ...] = ()  # how a file was understood
    expression: str | None = None  # the family that it was built as: a hint, never to be trusted

    @classmethod
    def from_codes(cls, cells: Ints, labels: Sequence[str], points: Sequence[str] | None = None) -> "ConceptClass":
        """From a row of positions in `labels` (or STAR) for each hypothesis.

        `labels` may repeat a label, hold unused ones, and hold "*".
        """
        size, width = cells.shape
        require_size(size, width, 0)
        used = _used(cells, len(labels))
        kept, recode = _tidy_labels(labels, used)
        names = numbered(width) if points is None else tuple(points)
        if len(kept) == 2 and worth_packing(size, width, size * width) and STAR not in recode[used]:
            one, *others = (recode == 1).nonzero()[0].tolist()
            blocks = (cells[rows] for rows in slices(size, width))
            bits = np.concatenate([pack(recode.take(block) if others else block == one) for block in blocks])
            return cls.from_bits(bits, names, kept)
        starts, columns, codes = [np.zeros(1, np.int32)], [], []
        # Block by block, so that the temporary arrays stay in the cache.
        step, stored = max(1, _BLOCK // max(1, width)), 0
        for first in range(0, max(size, 1), step):
            block = recode.take(cells[first : first + step])
            places = (block != 0).ravel().nonzero()[0]
            starts.append(stored + places.searchsorted(np.arange(1, len(block) + 1) * width))
            columns.append(places.astype(np.int32) % np.int32(max(1, width)))
            codes.append(block.take(places))
            stored += len(places)
            require_size(size, width, stored)
        return cls(names, kept, *map(np.concatenate, (starts, columns, codes)))._without_repeats()

    @classmethod
    def from_bits(cls, bits: Ints, points: tuple[str, ...], labels: tuple[str, ...] = ("0", "1")) -> "ConceptClass":
        """From packed rows, in which both labels occur. The class stays packed if that is worth it."""
        firsts = first_rows(bits)
        concepts = cls.packed(points, labels, bits if len(firsts) == len(bits) else bits[firsts])
        require_size(concepts.size, len(points), concepts.nonzero)
        if not worth_packing(concepts.size, len(points), concepts.nonzero):
            concepts = cls(points, labels, concepts.starts, concepts.columns, concepts.codes)
        concepts.merged = len(bits) - len(firsts)
        return concepts

    @classmethod
    def from_entries(
        cls, size: int, points: Sequence[str], labels: Sequence[str], owners: Ints, columns: Ints, codes: Ints
    ) -> "ConceptClass":
        """From cells in any order, each at most once; the cells not given have labels[0], which must sort first."""
        used = _used(codes, len(labels))
        used[0] |= len(codes) < size * len(points)
        kept, recode = _tidy_labels(labels, used)
        codes = recode.take(codes)
        if not codes.all():
            owners, columns, codes = (array[codes != 0] for array in (owners, columns, codes))
        require_size(size, len(points), len(codes))
        places = owners * np.int64(len(points)) + columns
        if (places[1:] < places[:-1]).any():
            order = places.argsort(kind="stable")
            owners, columns, codes = owners[order], columns[order], codes[order]
        starts = owners.searchsorted(np.arange(size + 1, dtype=np.int32))
        return cls(tuple(points), kept, starts, columns, codes)._without_repeats()

    @classmethod
    def from_members(cls, size: int, points: Sequence[str], owners: Ints, columns: Ints) -> "ConceptClass":
        """From pairs of a set and one of its points, in any order and perhaps repeated."""
        # The set is the high half of a number and the point its low half, which is what a cast keeps.
        places = np.left_shift(owners, 32, dtype=np.int64)
        places |= columns
        places.sort()
        fresh = np.ones(len(places), bool)
        np.not_equal(places[1:], places[:-1], out=fresh[1:])
        starts, columns = places.searchsorted(np.arange(size + 1) << 32), places.astype(np.int32)
        if not fresh.all():
            starts, columns = starts - (~fresh).nonzero()[0].searchsorted(starts), columns[fresh]
        if not 0 < len(columns) < size * len(points):  # so there are not two labels
            return cls.from_entries(size, points, ("0", "1"), places[fresh] >> 32, columns, np.ones_like(columns))
        require_size(size, len(points), len(columns))
        return cls(tuple(points), ("0", "1"), starts, columns, np.ones_like(columns))._without_repeats()

    def _without_repeats(self) -> "ConceptClass":
        if self.size == 0:
            raise BadInput("a class needs at least one hypothesis")
        if len(self.labels) == 2 and worth_packing(self.size, len(self.points), self.nonzero) and not self.partial:
            return self.from_bits(pack_ones(self.starts, self.columns, len(self.points)), self.points, self.labels)
        suspects = self._suspects() if self.size > 200 else np.ones(self.size, bool)
        keys = self._rows(suspects).row_keys()
        first = dict(zip(reversed(keys), suspects.nonzero()[0][::-1].tolist()))
        if len(first) == len(keys):
            return self
        stays = ~suspects
        stays[list(first.values())] = True
        distinct = self._rows(stays)
        distinct.merged = self.size - distinct.size
        return distinct

    def _suspects(self) -> Ints:
        """Which rows share a hash with another. Only those need comparing."""
        hashes = np.empty(self.size, np.uint32)
        step = max(1, _BLOCK * self.size // max(1, len(self.codes)))
        for first in range(0, self.size, step):
            ends = self.starts[first : first + step + 1]
            cells = slice(ends[0], ends[-1])
            mixed = (self.columns[cells].view(np.uint32) * _ODD + self.codes[cells].view(np.uint32)) * _ODD
            mixed ^= mixed >> 16
            mixed *= _ODD
            mixed ^= mixed >> 13
            sums = np.zeros(len(mixed) + 1, np.uint32)
            mixed.cumsum(dtype=np.uint32, out=sums[1:])
            hashes[first : first + step] = np.diff(sums[ends - ends[0]])
        order = hashes.argsort()
        same = (np.diff(hashes[order]) == 0).nonzero()[0]
        shared = np.zeros(self.size, bool)
        shared[order[same]] = shared[order[same + 1]] = True
        return shared

    def _rows(self, chosen: Ints) -> "ConceptClass":
        """The rows that are marked, with the labels left as they are."""
        if chosen.all():
            return self
        lengths = np.diff(self.starts)
        cells, starts = chosen.repeat(lengths), np.append(0, lengths[chosen].cumsum())
        return ConceptClass(self.points, self.labels, starts, self.columns[cells], self.codes[cells])

    def restrict(self, names: str | Iterable[str | int]) -> "ConceptClass":
        """H|S for the points with those names, in that order. One text holds names between commas."""
        names = [name.strip() for name in names.split(",")] if isinstance(names, str) else [*map(str, names)]
        numbers = self._point_numbers
        for name in names:
            if name not in numbers:
                hint = suggestion(name, self.points) if len(self.points) <= 30 else f"the first is {self.points[0]!r}"
                raise BadInput(f"the class has no point {name!r}; {hint}")
        if len(set(names)) < len(names):
            raise BadInput("the restriction names a point twice")
        position = np.full(len(self.points), -1)
        position[[numbers[name] for name in names]] = np.arange(len(names))
        columns = position[self.columns]
        inside = columns >= 0
        part = self.from_entries(
            self.size, names, self.labels, self.owners[inside], columns[inside], self.codes[inside]
        )
        if self.expression and len(text := f"restrict({self.expression}, {names})") <= MAX_HINT:
            part.expression = text
        return part

    def dual(self) -> "ConceptClass":
        """The table transposed: a hypothesis for each point, and points h0, h1, ... for the hypotheses."""
        return self._construct("dual")

    def product(self, *others: object) -> "ConceptClass":
        """Every way to take one hypothesis from each class, side by side."""
        return self._construct("product", *others)

    def union(self, *others: object) -> "ConceptClass":
        """The hypotheses of all the classes, which must have the same points."""
        return self._construct("union", *others)

    def fill(self) -> "ConceptClass":
        """Each * replaced by a label that only its own row uses."""
        return self._construct("fill")

    def quotient(self, *automorphisms: object) -> "ConceptClass":
        """Each label replaced by the least in its orbit. An automorphism has a list of cycles for each point."""
        return self._construct("quotient", *automorphisms)

    def _construct(self, name: str, *arguments: object) -> "ConceptClass":
        # The constructions are written in terms of this type, so they load by name.
        return import_module(".calls", __package__).construct(name, self, *arguments)

    def to_numpy(self) -> Ints:
        """A new array of labels, with a row for each hypothesis. Words or `*` make it an array of objects."""
        from .views import array_of

        return array_of(self)

    def to_pandas(self) -> "DataFrame":
        """As `to_numpy`, with the names of the points as columns. It loads again as the same class."""
        from .views import frame_of

        return frame_of(self)

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> Ints:
        if copy is False:
            raise ValueError("a class is stored sparsely, so its array is always a copy")
        return np.asarray(self.to_numpy(), dtype)

    def _repr_html_(self) -> str:
        from .views import html_of

        return html_of(self)

    def __reduce__(self) -> tuple[object, ...]:
        return *super().__reduce__(), {"expression": self.expression}

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        """Each hypothesis as its labels."""
        return [tuple(map(self.spell, row)) for row in self.dense.tolist()]

    def __len__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"<ConceptClass: {self.size} hypotheses, {len(self.points)} points, {len(self.labels)} labels>"


@lru_cache(maxsize=8)
def numbered(count: int, stem: str = "x") -> tuple[str, ...]:
    """The names of points that were given none."""
    return tuple([f"{stem}{x}" for x in range(count)])


def runs(firsts: Ints, lengths: Ints) -> Ints:
    """The ranges from each first, of each length, end to end."""
    values = (firsts - (lengths.cumsum() - lengths)).astype(np.int32).repeat(lengths)
    values += np.arange(len(values), dtype=np.int32)
    return values


def _used(codes: Ints, labels: int) -> Ints:
    """Which codes occur (STAR indexes the last entry)."""
    used = np.zeros(labels + 1, bool)
    if codes.size > 1000 and (high := int(codes.max())) - (low := int(codes.min())) <= 1:
        used[[low, high]] = True
    else:
        used[codes] = True
    return used


def _tidy_labels(labels: Sequence[str], used: Ints) -> tuple[tuple[str, ...], Ints]:
    """The labels in use, sorted, and the new code for each old one."""
    old = used[:-1].nonzero()[0].tolist()
    kept = tuple(sorted({labels[code] for code in old} - {"*"}, key=label_order))
    new = dict(zip(kept, range(len(kept))))
    recode = np.full(len(labels) + 1, STAR, np.int8 if len(kept) < 100 else np.int32)
    recode[old] = [new.get(labels[code], STAR) for code in old]
    return kept, recode
