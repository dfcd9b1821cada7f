"""The VC dimension: one node of k points."""

from ..notion import BINARY, Notion, always
from ..trees.rules import cube, lower_rules, upper_rules

NOTION = Notion(
    definition="The VC dimension: the most points on which the class shows every binary pattern.",
    meaning=lambda quantity: "the VC dimension (the most points that show every binary pattern; * is no label)",
    at_least=lower_rules(cube),
    at_most=upper_rules(cube),
    needs=lambda quantity: (BINARY,),
    hereditary=always,
    relabelable=always,
)
