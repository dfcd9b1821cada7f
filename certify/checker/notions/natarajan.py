"""The Natarajan dimension: one node of k points, each with two labels."""

from ..notion import Notion, always
from ..trees.rules import cube, lower_rules, upper_rules

NOTION = Notion(
    definition="The Natarajan dimension: the most points, each with two labels, that show every choice between them.",
    meaning=lambda quantity: (
        "the Natarajan dimension (the most points with two labels each that show every choice; * is no label)"
    ),
    at_least=lower_rules(cube),
    at_most=upper_rules(cube),
    hereditary=always,
    relabelable=always,
)
