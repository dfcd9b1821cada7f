"""The strong VCL depth: levels of 1, 2, ..., k points."""

from ..language import Quantity
from ..notion import BINARY, Notion, always
from ..trees.rules import lower_rules, upper_rules


def _shape(quantity: Quantity, k: int) -> range:
    return range(1, k + 1)


NOTION = Notion(
    definition="The most levels of a shattered tree whose nodes on level i hold i points.",
    meaning=lambda quantity: (
        "the strong VCL depth (the most shattered levels, with i points a node on level i; * is no label)"
    ),
    at_least=lower_rules(_shape),
    at_most=upper_rules(_shape),
    needs=lambda quantity: (BINARY,),
    hereditary=always,
    relabelable=always,
)
