"""The Daniely-Shalev-Shwartz dimension: the most points that carry a pseudo-cube.

A pseudo-cube cut down to fewer points is still one, so refuting value + 1 points settles all larger numbers.
"""

from typing import Any

from .. import fields
from ..errors import Rejected
from ..inclusion.words import check_pseudo_cube
from ..language import Quantity, parse_quantity
from ..notion import Notion, always, count_parameter, require_fit
from ..table import Table


def _words(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    check_pseudo_cube(table, value, quantity["k"], evidence)


def _count(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    """A pseudo-cube shows k + 1 labels at its first point, and under each lies a pseudo-cube on the other points."""
    fields.record(evidence, "the evidence")
    k = quantity["k"]
    if value < len(table.points) and k < len(table.labels) and (k + 1) ** min(value + 1, 33) <= table.size:
        raise Rejected("the class has enough points, labels and hypotheses for a larger pseudo-cube")


def _vc(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    """With two labels, a pseudo-cube holds every word."""
    fields.record(evidence, "the evidence", "rule", "evidence")
    vc = parse_quantity("vc")
    with fields.within(f"vc <= {value}"):
        require_fit(table, vc)
        if fields.text(evidence["rule"], "the rule") not in vc.notion.at_most:
            raise Rejected(f"no rule {fields.brief(evidence['rule'])} proves such a bound")
        vc.notion.at_most[evidence["rule"]](table, vc, value, evidence["evidence"])


def _peeling(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    from ..inclusion.peeling import check_peeling

    check_peeling(table, value + 1, quantity["k"], evidence)


def _clauses(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    from ..clauses import check_clauses
    from ..inclusion.clauses import pseudo_cube_theory

    check_clauses(pseudo_cube_theory(table, value + 1, quantity["k"]), evidence)


def _meaning(quantity: Quantity) -> str:
    k = quantity["k"]
    name, neighbours = ("DS", "a neighbour") if k == 1 else (f"{k}-DS", f"{k} neighbours")
    return (
        f"the {name} dimension (the most points with a nonempty set of words, free of *, "
        f"in which each word has {neighbours} at every point)"
    )


NOTION = Notion(
    definition="The DS dimension: the most points with a pseudo-cube (each word has k neighbours at every point).",
    meaning=_meaning,
    at_least={"words": _words},
    at_most={"count": _count, "vc": _vc, "peeling": _peeling, "clauses": _clauses},
    parameters=(count_parameter("k", 1, default=1),),
    hereditary=always,
    relabelable=always,
)
