"""The number of hypotheses. A valid table repeats none."""

from typing import Any

from .. import fields
from ..errors import Rejected
from ..language import Quantity
from ..notion import Notion, always
from ..table import Table


def _at_least(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    fields.record(evidence, "the evidence")
    if table.size < value:
        raise Rejected(f"the class has only {table.size} hypotheses")


def _at_most(table: Table, quantity: Quantity, value: int, evidence: Any) -> None:
    fields.record(evidence, "the evidence")
    if table.size > value:
        raise Rejected(f"the class has {table.size} hypotheses")


NOTION = Notion(
    definition="The number of distinct hypotheses.",
    meaning=lambda quantity: "the number of distinct hypotheses",
    at_least={"rows": _at_least},
    at_most={"rows": _at_most},
    hereditary=always,
    relabelable=always,
)
