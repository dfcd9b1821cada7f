"""The d-VCL depth: k levels of d points each, in a tree that may have to be indifferent."""

from typing import Any

from .. import fields
from ..clauses import check_clauses
from ..errors import Rejected
from ..indifference import check_indifferent, indifferent_theory, slot_count
from ..language import Quantity
from ..notion import BINARY, SIGNED, TOTAL, Notion, always, count_parameter, flag_parameter
from ..table import Table
from ..trees.rules import lower_rules, upper_rules


def _shape(quantity: Quantity, k: int) -> list[int]:
    return [quantity["d"]] * k


def _tree(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    lower_rules(_shape)["tree"](table, quantity, value, evidence)
    if quantity["indifferent"]:
        check_indifferent(table, value, evidence["tree"])


def _require_indifferent(quantity: Quantity) -> None:
    if not quantity["indifferent"]:
        raise Rejected("this rule speaks of indifferent trees only")


def _distinct_points(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    _require_indifferent(quantity)
    fields.record(evidence, "the evidence")
    if slot_count(min(quantity["d"], len(table.points) + 1), min(value + 1, 33)) <= len(table.points):
        raise Rejected(f"{len(table.points)} points are enough for the nodes of a deeper tree")


def _indifferent_clauses(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    _require_indifferent(quantity)
    check_clauses(indifferent_theory(table, quantity["d"], value + 1), evidence)


def _meaning(quantity: Quantity) -> str:
    d = quantity["d"]
    if quantity["indifferent"]:
        return (
            f"the indifferent {d}-VCL depth (the most shattered levels, with nodes of size {d}, where one hypothesis "
            "can be chosen for each leaf so that those below a node agree on the points of all nodes before it, "
            "listed level by level with 0 before 1)"
        )
    return f"the {d}-VCL depth (the most shattered levels, with {d} points a node; * is no label)"


NOTION = Notion(
    definition=(
        "The d-VCL depth: the most levels of a shattered tree whose nodes hold d points. "
        "If indifferent, the hypotheses below each node also agree on all earlier nodes."
    ),
    meaning=_meaning,
    at_least={"tree": _tree},
    # An indifferent tree is a shattered tree, so the rules that refute those serve both variants.
    at_most=upper_rules(_shape) | {"distinct_points": _distinct_points, "indifferent_clauses": _indifferent_clauses},
    needs=lambda quantity: (SIGNED, TOTAL) if quantity["indifferent"] else (BINARY,),
    parameters=(count_parameter("d", 1), flag_parameter("indifferent", False)),
    hereditary=always,
    relabelable=lambda quantity: not quantity["indifferent"],
)
