"""The rule `dominated`: a split whose sides lie within those of another is not needed, as that can take its place."""

from importlib import import_module
from types import SimpleNamespace

from ..core.acceleration import accelerated
from ..core.archive import Blob
from ..core.errors import require
from ..core.fields import record, typed
from ..core.table import STAR, Table
from .definitions import ShatteredTree


def dominated(table: Table, quantity: ShatteredTree, value: int, evidence: object) -> None:
    fields = record(evidence, "the evidence", "covers", "rule", "evidence")
    require(fields["rule"] in ("cases", "orbits", "traces"), "its rule must be one of: cases, orbits, traces")
    rule = getattr(import_module(f".refutation_{fields['rule']}", __package__), str(fields["rule"]))
    fewer = only_covers(quantity.splits(table), typed(fields["covers"], Blob, "the covers").integers())
    rule(table, SimpleNamespace(shape=quantity.shape, splits=lambda _: fewer), value, fields["evidence"])


@accelerated(lambda table, covers: table.size * len(covers))
def only_covers(table: Table, covers: tuple[int, ...]) -> Table:
    """Point covers[x] must dominate point x. The other points then get the code 0 throughout, and so have no split."""
    sides, kept = table.sides, set(covers)
    require(len(covers) == len(sides) and all(0 <= y < len(sides) for y in kept), "each point must have a cover")
    for x, y in enumerate(covers):
        meeting = {(a, b) for a in sides[x] for b in sides[y] if a != STAR and sides[x][a] & sides[y][b]}
        meeting.add((STAR, STAR))  # so that no label meets `*`
        one_to_one = len({a for a, _ in meeting}) == len(meeting) == len({b for _, b in meeting})
        require(one_to_one, f"the sides of point {x} do not lie within different sides of point {y}")
    return Table(table.points, table.labels, [{x: row[x] for x in row if x in kept} for row in table.rows])
