"""Eluder sequences and hollow stars. Each lists k points, and a hypothesis for each."""

from ..core.errors import require
from ..core.fields import items, record, whole
from ..core.numbers import wholes
from ..core.quantity import Quantity
from ..core.table import Table, find


def sequence(table: Table, quantity: Quantity, k: int, evidence: object) -> None:
    fields = record(evidence, "the evidence", "centre", "points", "hypotheses")
    centre, agreeing = table.rows[whole(fields["centre"], "the centre", table.size)], table.everyone
    for x, h in _pairs(table, k, fields):
        leaving = agreeing & ~table.sides[x][centre.get(x, 0)]
        require(leaving >> h & 1, f"hypothesis {h} does not first differ from the centre at its own point")
        agreeing -= leaving


def hollow_star(table: Table, quantity: Quantity, k: int, evidence: object) -> None:
    """The missing labeling gives each point the label that its hypothesis does not."""
    pairs = _pairs(table, k, record(evidence, "the evidence", "points", "hypotheses"))
    require(len({x for x, _ in pairs}) == k, "the points must be distinct")
    once = twice = 0  # the hypotheses that differ from the labeling at least so often
    for x, h in pairs:
        differing = table.sides[x][table.rows[h].get(x, 0)]
        once, twice = once | differing, twice | (once & differing)
    require(once == table.everyone, "some hypothesis gives the labeling")
    for _, h in pairs:
        require(not twice >> h & 1, f"hypothesis {h} does not differ from the labeling at its own point alone")


def _pairs(table: Table, k: int, fields: dict[str, object]) -> list[tuple[int, int]]:
    points = [find(table.points, name, "point") for name in items(fields["points"], "the points", k)]
    return list(zip(points, wholes(items(fields["hypotheses"], "the hypotheses", k), "the hypotheses", table.size)))
