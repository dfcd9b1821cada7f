"""Twins for the rules of shattered trees."""

from .batches import largest_trees
from .cases import check_cases, indicators, rehearse
from .orbits import check_roots
from .renaming import only_covers, require_symmetry
from .traces import check_merged

__all__ = [
    "check_cases",
    "check_merged",
    "check_roots",
    "indicators",
    "largest_trees",
    "only_covers",
    "rehearse",
    "require_symmetry",
]
