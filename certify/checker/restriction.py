"""H|S, and whether two tables are the same class."""

import numpy as np

from .errors import Rejected
from .table import STAR, Ints, Table


def restrict(table: Table, points: list[int]) -> Table:
    """The table cut down to `points`, in that order. Of equal rows the first stays, and unused labels go."""
    if len(set(points)) < len(points):
        raise Rejected("the restriction repeats a point")
    position = np.full(len(table.points), -1)
    position[points] = np.arange(len(points))
    inside = position[table.columns] >= 0
    owners, columns, codes = table.owners[inside], position[table.columns[inside]], table.codes[inside]

    used = set(np.unique(codes).tolist()) - {STAR}
    if len(codes) < table.size * len(points):
        used.add(0)
    # If code 0 has gone then every cell is stored, so the next label can take its place.
    recode = np.full(len(table.labels) + 1, STAR)
    recode[sorted(used)] = np.arange(len(used))
    names = tuple(table.points[x] for x in points), tuple(table.labels[code] for code in sorted(used))
    cut = _assemble(*names, table.size, owners, columns, recode[codes])

    first: dict[bytes, int] = {}
    for h, key in enumerate(cut.row_keys()):
        first.setdefault(key, h)
    number = np.full(cut.size, -1)
    number[list(first.values())] = np.arange(len(first))
    stays = number[cut.owners] >= 0
    return _assemble(*names, len(first), number[cut.owners[stays]], cut.columns[stays], cut.codes[stays])


def _assemble(
    points: tuple[str, ...], labels: tuple[str, ...], size: int, owners: Ints, columns: Ints, codes: Ints
) -> Table:
    stored = np.flatnonzero(codes != 0)
    stored = stored[np.lexsort((columns[stored], owners[stored]))]
    return Table(points, labels, np.searchsorted(owners[stored], np.arange(size + 1)), columns[stored], codes[stored])


def check_same_class(table: Table, expected: Table) -> None:
    """Reject unless both have the same named points, labels and hypotheses, in whatever order."""
    if (table.points, table.labels) == (expected.points, expected.labels) and table.row_keys() == expected.row_keys():
        return
    for what, ours, theirs in ("point", table.points, expected.points), ("label", table.labels, expected.labels):
        if odd := set(ours) ^ set(theirs):
            raise Rejected(f"the certificate is about another class: only one of the two has the {what} {min(odd)!r}")
    position = np.array([table.point(name) for name in expected.points], np.int64)
    recode = np.array([*map(table.label, expected.labels), STAR])
    if recode[0] != 0:
        # The two leave different labels unstored, so every cell has to be compared.
        owners, columns = np.indices(expected.dense.shape).reshape(2, -1)
        codes = expected.dense.ravel()
    else:
        owners, columns, codes = expected.owners, expected.columns, expected.codes
    aligned = _assemble(table.points, table.labels, expected.size, owners, position[columns], recode[codes])
    if odd_rows := set(table.row_keys()) ^ set(aligned.row_keys()):
        raise Rejected(f"the certificate is about another class: hypotheses in only one of the two: {len(odd_rows)}")
