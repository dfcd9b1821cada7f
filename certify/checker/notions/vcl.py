"""The d-VCL depth: k levels of d points each."""

from ..language import Quantity
from ..notion import BINARY, Notion, always, count_parameter
from ..trees.rules import lower_rules, upper_rules


def _shape(quantity: Quantity, k: int) -> list[int]:
    return [quantity["d"]] * k


NOTION = Notion(
    definition="The d-VCL depth: the most levels of a shattered tree whose nodes hold d points.",
    meaning=lambda quantity: (
        f"the {quantity['d']}-VCL depth (the most shattered levels, with {quantity['d']} points a node; * is no label)"
    ),
    at_least=lower_rules(_shape),
    at_most=upper_rules(_shape),
    needs=lambda quantity: (BINARY,),
    parameters=(count_parameter("d", 1),),
    hereditary=always,
    relabelable=always,
)
