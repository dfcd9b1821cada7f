"""The rule `test`: the checker works the property out."""

from collections.abc import Iterator
from itertools import islice

from ..core.errors import require
from ..core.fields import record
from ..core.quantity import Quantity
from ..core.sets import as_set, members
from ..core.table import Table
from ..core.words import code_of_one, require_small


def holds(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    record(evidence, "the evidence")
    require(value <= 1, "a property is 0 or 1")
    require(_TESTS[quantity.name](table), f"the class is not {quantity}")


def fails(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    record(evidence, "the evidence")
    require(value >= 1 or not _TESTS[quantity.name](table), f"the class is {quantity}")


def _extremal(table: Table) -> bool:
    shattered = _shattered([table.everyone], [sides[0] for sides in table.sides])
    return sum(1 for _ in islice(shattered, table.size + 1)) == table.size


def _shattered(cells: list[int], sides: list[int]) -> Iterator[None]:
    """Once for a shattered set, whose patterns have those cells of hypotheses, and once for each that extends it."""
    yield
    for cell in cells:
        sides = [side for side in sides if 0 != cell & side != cell]
    for i, side in enumerate(sides):
        yield from _shattered([part for cell in cells for part in (cell & side, cell & ~side)], sides[i + 1 :])


def _intersection_closed(table: Table) -> bool:
    """Here an integer is a set of points. `closure` has all the intersections of the concepts tested so far."""
    require_small(table)
    flip = (1 << len(table.points)) - 1 if code_of_one(table) == 0 else 0  # A row lists the points of code 1.
    concepts, closure = {as_set(row) ^ flip for row in table.rows}, set[int]()
    whole: set[int] = set()  # Those whose subsets are all concepts need no test.
    for concept in sorted(concepts):
        if all(concept - (1 << x) in whole for x in members(concept)):
            whole.add(concept)
    # With the largest first, only those that are no intersection of others cost anything.
    for concept in sorted(concepts - whole, key=int.bit_count, reverse=True):
        if concept not in closure:
            added = {concept, *map(concept.__and__, closure)}
            if not added <= concepts:
                return False
            closure |= added
    return True


_TESTS = {"extremal": _extremal, "intersection_closed": _intersection_closed}
