"""The class type."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..checker.errors import BadInput
from ..checker.language import suggestion
from ..checker.table import STAR, Ints, Table, sparse_parts


class ConceptClass(Table):
    """A nonempty table of distinct hypotheses, in the order of their first appearance.

    `labels` are exactly those in use: numbers in increasing order, then words.
    """

    merged = 0  # how many repeated rows were dropped

    @classmethod
    def from_codes(cls, cells: Ints, labels: Sequence[str], points: Sequence[str] | None = None) -> "ConceptClass":
        """From a row of positions in `labels` (or STAR) for each hypothesis."""
        names = tuple(f"x{x}" for x in range(cells.shape[1])) if points is None else tuple(points)
        kept, recode = _tidy_labels(labels, cells.ravel(), False)
        return cls(names, kept, *sparse_parts(recode[cells]))._without_repeats()

    @classmethod
    def from_entries(
        cls, size: int, points: Sequence[str], labels: Sequence[str], owners: Ints, columns: Ints, codes: Ints
    ) -> "ConceptClass":
        """From cells in any order, each at most once; the cells not given have labels[0], which must sort first."""
        kept, recode = _tidy_labels(labels, codes, len(codes) < size * len(points))
        codes = recode[codes]
        places = owners * np.int64(len(points)) + columns
        order = np.flatnonzero(codes)
        order = order[np.argsort(places[order], kind="stable")]
        starts = np.searchsorted(owners[order], np.arange(size + 1))
        return cls(tuple(points), kept, starts, columns[order], codes[order])._without_repeats()

    @classmethod
    def of(cls, table: Table) -> "ConceptClass":
        """A certificate's table, with its numbering untouched."""
        return cls(table.points, table.labels, table.starts, table.columns, table.codes)

    def _without_repeats(self) -> "ConceptClass":
        if self.size == 0:
            raise BadInput("a class needs at least one hypothesis")
        keys = self.row_keys()
        first = dict(zip(reversed(keys), range(self.size - 1, -1, -1)))
        if len(first) == self.size:
            return self
        stays = np.zeros(self.size, bool)
        stays[list(first.values())] = True
        starts = np.concatenate(([0], np.diff(self.starts)[stays].cumsum()))
        cells = stays[self.owners]
        distinct = ConceptClass(self.points, self.labels, starts, self.columns[cells], self.codes[cells])
        distinct.merged = self.size - distinct.size
        return distinct

    def restrict(self, names: Sequence[str]) -> "ConceptClass":
        """H|S for the points with those names, in that order."""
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
        return self.from_entries(
            self.size, names, self.labels, self.owners[inside], columns[inside], self.codes[inside]
        )

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        """Each hypothesis as its labels."""
        return [tuple(map(self.spell, row)) for row in self.dense.tolist()]

    def __len__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"<ConceptClass: {self.size} hypotheses, {len(self.points)} points, {len(self.labels)} labels>"


def label_order(label: str) -> tuple[int, Fraction | int, str]:
    if label.isascii() and label.isdigit() and len(label) < 100:
        return 0, int(label), label
    try:
        return 0, Fraction(float(label)), label
    except (ValueError, OverflowError):
        return 1, 0, label


def _tidy_labels(labels: Sequence[str], codes: Ints, first_is_used: bool) -> tuple[tuple[str, ...], Ints]:
    """The labels in use, sorted, and the new code for each old one (STAR indexes the last entry)."""
    used = np.zeros(len(labels) + 1, bool)
    used[codes] = True
    used[0] |= first_is_used
    order = sorted(used[:-1].nonzero()[0].tolist(), key=lambda code: label_order(labels[code]))
    recode = np.full(len(labels) + 1, STAR, np.int8 if len(labels) < 100 else np.int32)
    recode[order] = range(len(order))
    return tuple(labels[code] for code in order), recode
