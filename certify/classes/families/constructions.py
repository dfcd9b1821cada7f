"""New classes from old. An argument is a family, a construction, a file's name or a list of rows."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

import numpy as np

from ...errors import BadInput
from ..concept_class import ConceptClass, numbered, runs
from ..labels import is_number, label_order
from ..limits import require_size
from ..readers.options import FOR_FILES, Reading
from ..table import STAR
from .plan import Plan, listed, named, shown


def planned(value: object) -> Plan:
    if isinstance(value, Plan):
        return value
    if not isinstance(value, str | list | ConceptClass):
        raise BadInput(f"{shown(value)} is not a class")
    concepts = file(value) if isinstance(value, str) else value
    if isinstance(concepts, list):
        from ..readers.objects import read_object

        concepts = read_object(concepts, Reading())
    return Plan(concepts.size, len(concepts.points), concepts.nonzero, lambda: concepts)


def file(name: str, **options: object) -> ConceptClass:
    """A file with reading options of its own, as in file("h.csv", header=False)."""
    from ..readers.files import read_file

    if type(name) is not str:
        raise BadInput(f"name must be a file's name in quotes, not {shown(name)}")
    return read_file(name, FOR_FILES.get().changed(options))


def dual(concepts: object) -> ConceptClass:
    """The table transposed: a hypothesis for each point, and points h0, h1, ... for the hypotheses."""
    old = planned(concepts).build()
    points = numbered(old.size, "h")
    return ConceptClass.from_entries(len(old.points), points, old.labels, old.columns, old.owners, old.codes)


def product(first: object, *others: object) -> Plan:
    """Every way to take one hypothesis from each class, side by side. If names clash, the points become x0, x1, ..."""
    plans = [planned(factor) for factor in (first, *others)]
    size = math.prod(plan.hypotheses for plan in plans)

    def build() -> ConceptClass:
        factors = [plan.build() for plan in plans]
        names = [name for factor in factors for name in factor.points]
        joined = reduce(_pairs, _aligned(factors))
        points = names if len(set(names)) == len(names) else numbered(len(names))
        return ConceptClass(tuple(points), joined.labels, joined.starts, joined.columns, joined.codes)

    stored = sum(plan.stored * size // plan.hypotheses for plan in plans)
    return Plan(size, sum(plan.points for plan in plans), stored, build)


def _pairs(left: ConceptClass, right: ConceptClass) -> ConceptClass:
    require_size(left.size * right.size, 0, len(left.codes) * right.size + len(right.codes) * left.size)
    firsts, lengths = np.empty((2, left.size, right.size, 2), np.int32)
    firsts[..., 0], firsts[..., 1] = left.starts[:-1, None], len(left.codes) + right.starts[:-1]
    lengths[..., 0], lengths[..., 1] = np.diff(left.starts)[:, None], np.diff(right.starts)
    cells = runs(firsts.ravel(), lengths.ravel())
    columns = np.concatenate((left.columns, right.columns + len(left.points)))[cells]
    starts = np.append(0, lengths.cumsum()[1::2])
    return ConceptClass(
        left.points + right.points, left.labels, starts, columns, np.append(left.codes, right.codes)[cells]
    )


def union(first: object, *others: object) -> ConceptClass:
    """The hypotheses of all the classes, which must have the same points."""
    plans = [planned(part) for part in (first, *others)]
    require_size(sum(plan.hypotheses for plan in plans), 0, sum(plan.stored for plan in plans))
    parts = [plan.build() for plan in plans]
    points = parts[0].points
    for part in parts:
        if odd := set(part.points) ^ set(points):
            raise BadInput(f"the classes must have the same points, and only some have {min(odd)!r}")
    parts = _aligned([part if part.points == points else part.restrict(points) for part in parts])
    offsets = np.cumsum([0, *map(len, parts)]).tolist()
    entries = zip(*((part.owners + offset, part.columns, part.codes) for part, offset in zip(parts, offsets)))
    return ConceptClass.from_entries(offsets[-1], points, parts[0].labels, *map(np.concatenate, entries))


def _aligned(parts: Sequence[ConceptClass]) -> list[ConceptClass]:
    """The same tables over one list of labels."""
    labels = tuple(sorted({label for part in parts for label in part.labels}, key=label_order))
    numbers = dict(zip(labels, range(len(labels))))

    def recoded(part: ConceptClass) -> ConceptClass:
        recode, width = np.array([*map(numbers.get, part.labels), STAR], np.int32), len(part.points)
        if recode[0] == 0:
            return ConceptClass(part.points, labels, part.starts, part.columns, recode[part.codes])
        # This part lacks the least label, so all its cells are stored.
        require_size(part.size, width, part.size * width)
        starts, columns = np.arange(part.size + 1) * width, np.tile(np.arange(width), part.size)
        return ConceptClass(part.points, labels, starts, columns, recode[part.dense.ravel()])

    return [recoded(part) for part in parts]


def restrict(concepts: object, points: object) -> ConceptClass:
    """The class cut down to a list of points, by name."""
    names = points if type(points) is str else [named(name, "a point") for name in listed(points, "points")]
    if not names:
        raise BadInput("the restriction names no point")
    return planned(concepts).build().restrict(names)


def fill(concepts: object) -> ConceptClass:
    """Each * replaced by a label that only its own row uses."""
    old = planned(concepts).build()
    if all(map(is_number, old.labels)):
        first = math.floor(Fraction(old.labels[-1])) + 1 if old.labels else 0
        private = [str(first + h) for h in range(old.size)]
    else:
        # These extend the last label, so they are new and sort after it.
        private = [f"{old.labels[-1]}_{h}" for h in range(old.size)]
    codes = np.where(old.codes == STAR, len(old.labels) + old.owners, old.codes)
    return ConceptClass.from_entries(old.size, old.points, [*old.labels, *private], old.owners, old.columns, codes)
