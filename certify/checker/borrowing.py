"""An upper bound that comes from another quantity, which is never smaller."""

from typing import Any

from . import fields
from .errors import Rejected
from .language import Quantity
from .notion import require_fit
from .table import Table


def check_larger(table: Table, larger: Quantity, value: int, evidence: Any) -> None:
    """Reject unless the evidence, a rule of `larger` with its own evidence, proves `larger <= value`."""
    fields.record(evidence, "the evidence", "rule", "evidence")
    with fields.within(f"{larger} <= {value}"):
        require_fit(table, larger)
        rules = larger.notion.at_most
        if fields.text(evidence["rule"], "the rule") not in rules:
            raise Rejected(f"no rule {fields.brief(evidence['rule'])} proves such a bound")
        rules[evidence["rule"]](table, larger, value, evidence["evidence"])
