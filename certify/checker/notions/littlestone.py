"""The Littlestone dimension: k levels of one split each."""

from ..notion import Notion, always
from ..trees.rules import lower_rules, single_splits, upper_rules

NOTION = Notion(
    definition="The Littlestone dimension: the most levels of a shattered tree with a point and two labels a node.",
    meaning=lambda quantity: "the Littlestone dimension (the most levels of a shattered tree; * is no label)",
    at_least=lower_rules(single_splits),
    at_most=upper_rules(single_splits),
    hereditary=always,
    relabelable=always,
)
