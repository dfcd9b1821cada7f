"""A finite class as a certificate stores it. Part of the format, so the product's class type builds on it."""

from functools import cached_property
from typing import Any

import numpy as np
import numpy.typing as npt

from . import fields
from .blob import Blob
from .errors import BadInput, Rejected

STAR = -1
MAX_DENSE_CELLS = 1 << 28
_MAX_WRITTEN_OUT = 20_000
Ints = npt.NDArray[Any]


class Table:
    """A row for each hypothesis and a column for each point. A cell holds a label's *code*, or STAR.

    A label's code is its position in `labels`. Only cells whose code is not 0 are stored: for i from starts[h] up to
    starts[h + 1], hypothesis h has code codes[i] at point columns[i].
    """

    def __init__(self, points: tuple[str, ...], labels: tuple[str, ...], starts: Ints, columns: Ints, codes: Ints):
        self.points, self.labels = points, labels
        self.starts, self.columns, self.codes = (_frozen(array) for array in (starts, columns, codes))
        self.size = len(starts) - 1

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.points, self.labels, self.starts, self.columns, self.codes)

    @property
    def binary(self) -> bool:
        return len(self.labels) <= 2

    @cached_property
    def partial(self) -> bool:
        return bool((self.codes == STAR).any())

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
        cells = np.zeros((self.size, len(self.points)), np.int8 if len(self.labels) < 100 else np.int32)
        cells[self.owners, self.columns] = self.codes
        cells.flags.writeable = False
        return cells

    def row(self, hypothesis: int) -> dict[int, int]:
        """The stored cells of one hypothesis, point to code. Every other point has code 0."""
        start, stop = self.starts[hypothesis : hypothesis + 2].tolist()
        return dict(zip(self.columns[start:stop].tolist(), self.codes[start:stop].tolist()))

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

    def point(self, name: Any) -> int:
        """The number of the point that a certificate names."""
        if fields.text(name, "a point's name") not in self._point_numbers:
            raise Rejected(f"the class has no point {fields.brief(name)}")
        return self._point_numbers[name]

    def label(self, name: Any) -> int:
        """The code of the label that a certificate names. `*` is not a label."""
        if fields.text(name, "a label") not in self._label_codes:
            raise Rejected(f"the class has no label {fields.brief(name)}")
        return self._label_codes[name]

    def stored(self) -> Any:
        """The JSON form: written out for people to read when small, and as arrays otherwise."""
        if self.size * len(self.points) <= _MAX_WRITTEN_OUT:
            rows = [[self.spell(code) for code in row] for row in self.dense.tolist()]
            return Blob.of_json({"points": self.points, "labels": self.labels, "rows": rows})
        arrays = {name: Blob.of_integers(getattr(self, name)) for name in ("starts", "columns", "codes")}
        return {"points": Blob.of_json(self.points), "labels": Blob.of_json(self.labels), **arrays}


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


def read_table(value: Any) -> Table:
    """The table that a certificate holds, validated."""
    if isinstance(value, Table):
        table = Table(value.points, value.labels, value.starts, value.columns, value.codes)
    else:
        table = _parse(value.json("the class") if isinstance(value, Blob) else value)
    _validate(table)
    return table


def _parse(value: Any) -> Table:
    written_out = type(value) is dict and "rows" in value
    parts = ("rows",) if written_out else ("starts", "columns", "codes")
    fields.record(value, "the class", "points", "labels", *parts)
    points, labels = (_names(value[name], f"the class's {name}") for name in ("points", "labels"))
    if not written_out:
        return Table(points, labels, *(fields.blob(value[name], name).integers(name) for name in parts))
    _require_distinct_texts(labels, "labels")
    codes = {label: code for code, label in enumerate(labels)} | {"*": STAR}
    rows = []
    for h, row in enumerate(fields.items(value["rows"], "the class's rows")):
        for cell in fields.items(row, f"row {h} of the class", len(points)):
            if fields.text(cell, f"a cell of row {h}") not in codes:
                raise Rejected(f"row {h} of the class has the unlisted label {fields.brief(cell)}")
        rows.append([codes[cell] for cell in row])
    return Table(points, labels, *sparse_parts(np.array(rows, np.int32).reshape(len(rows), len(points))))


def _names(value: Any, what: str) -> tuple[str, ...]:
    return tuple(fields.items(value.json(what) if isinstance(value, Blob) else value, what))


def _require_distinct_texts(names: tuple[Any, ...], what: str) -> None:
    if set(map(type, names)) - {str} or len(set(names)) < len(names):
        raise Rejected(f"the class's {what} must be distinct texts")


def _validate(table: Table) -> None:
    starts, columns, codes = table.starts, table.columns, table.codes
    _require_distinct_texts(table.points, "points")
    _require_distinct_texts(table.labels, "labels")
    if "*" in table.labels:
        raise Rejected("* means undefined and cannot be a label")
    if table.size < 1:
        raise Rejected("the class has no hypothesis")
    if starts[0] != 0 or (starts[1:] < starts[:-1]).any() or not starts[-1] == len(columns) == len(codes):
        raise Rejected("the class's row starts do not fit its cells")
    # Numbering the cells row by row shows at once that no row lists a point twice.
    places = table.owners * np.int64(len(table.points)) + columns
    if (columns.view(np.uint32) >= len(table.points)).any() or (places[1:] <= places[:-1]).any():
        raise Rejected("a row of the class lists points that are out of range or out of order")
    if ((codes < STAR) | (codes == 0) | (codes >= len(table.labels))).any():
        raise Rejected("a stored cell of the class has a code that is 0 or out of range")
    # Whether the class is binary is read from the list of labels, so that list must be exact.
    used = np.bincount(codes + 1, minlength=len(table.labels) + 2)[1:]
    used[0] = table.size * len(table.points) - len(codes)
    if np.count_nonzero(used) != len(table.labels):
        raise Rejected("the class must list exactly the labels that it uses")
    if len(set(table.row_keys())) < table.size:
        raise Rejected("the class repeats a hypothesis")
