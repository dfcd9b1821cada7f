"""Refutations by clauses.

Suppose that the object in question exists. Every variable has a declared meaning, so that object gives it a value.
Each clause is justified by a rule, which shows that it is true under those values. The LRAT proof shows that no
values make all the clauses true. So the object does not exist.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from . import fields
from .errors import Rejected
from .gates import GATE_RULES, Clause, Vocabulary
from .lrat import check_refutation

__all__ = ["Clause", "Theory", "check_clauses"]


class Theory(NamedTuple):
    """What variables may mean for one question, and which clauses follow from those meanings."""

    # For each name: the exclusive upper limits of its arguments, or a function that rejects bad arguments.
    variables: Mapping[str, tuple[int, ...] | Callable[[tuple[Any, ...]], None]]
    # Each rule rejects a clause unless it must be true. Extra literals can only make a true clause truer.
    rules: Mapping[str, Callable[[Clause], None]]


def check_clauses(theory: Theory, evidence: Any) -> None:
    """Reject unless the evidence justifies some clauses by the theory, and refutes them."""
    fields.record(evidence, "the evidence", "formula", "proofs")
    formula = fields.blob(evidence["formula"], "the formula").json("the formula")
    fields.record(formula, "the formula", "variables", "groups", "clauses")
    vocabulary = Vocabulary(formula["variables"], formula["groups"], theory.variables)
    rules = {**theory.rules, **GATE_RULES}
    clauses = []
    for number, entry in enumerate(fields.items(formula["clauses"], "the clauses"), 1):
        try:
            if type(entry) is not list or len(entry) not in (2, 3):
                raise Rejected("it must be [rule, literals] or [rule, literals, reason]")
            if fields.text(entry[0], "its rule") not in rules:
                raise Rejected(f"there is no rule {fields.brief(entry[0])}")
            rules[entry[0]](Clause(vocabulary, *entry[1:]))
        except Rejected as error:
            raise Rejected(f"clause {number}: {error}") from None
        clauses.append(entry[1])
    check_refutation(clauses, evidence["proofs"])
