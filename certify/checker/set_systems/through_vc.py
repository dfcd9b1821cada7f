"""Rules whose evidence holds a bound on the VC dimension, with its own rule and evidence."""

from math import comb

from ..core.errors import require, within
from ..core.fields import record
from ..core.quantity import Quantity
from ..core.table import STAR, Table, read_table
from ..core.verdict import check_fact, read_fact
from ..core.words import words


def meets_sauer(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    """No class passes Sauer's bound, so one that reaches it for some d >= vc meets it for vc."""
    require(value <= 1, "a property is 0 or 1")
    most = _vc(table, "<=", record(evidence, "the evidence", "vc")["vc"])
    require(table.size >= _sauer(table, most), f"the size is below Sauer's bound for {most}")


def misses_sauer(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    if value >= 1:
        record(evidence, "the evidence")
        return
    least = _vc(table, ">=", record(evidence, "the evidence", "vc")["vc"])
    require(table.size < _sauer(table, least), f"the size reaches Sauer's bound for {least}")


def _sauer(table: Table, d: int) -> int:
    """Further terms would only add to a sum that is above every size."""
    return sum(comb(len(table.points), i) for i in range(min(d, 64) + 1))


def filling(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    """Each hypothesis can be filled in to one of a total class. A bound on vc needs it to be binary."""
    fields = record(evidence, "the evidence", "filled", "vc")
    filled = read_table(fields["filled"])
    require(
        filled.points == table.points and not filled.partial, "the filled class must have the same points, and no *"
    )
    require(_vc(filled, "<=", fields["vc"]) <= value, "the bound on the filled class is too large")
    codes = [filled.labels.get(label, STAR) for label in table.labels]
    for h, word in enumerate(words(table)):
        fitting = filled.everyone
        for sides, code in zip(filled.sides, word):
            if code != STAR:
                fitting &= sides.get(codes[code], 0)
        require(fitting, f"the filled class has nothing that agrees with hypothesis {h}")


def _vc(table: Table, relation: str, entry: object) -> int:
    bound = read_fact(entry).bound
    require((str(bound.quantity), bound.relation) == ("vc", relation), f"it needs a bound vc {relation}, not {bound}")
    with within("vc"):
        return check_fact(table, entry).bound.value
