"""A *split* is a point with two different labels, and its two *sides* are the hypotheses with each; `*` is on neither.
A node of width w has w splits, and a child for each of the 2^w choices of sides. A tree is *shattered* if every path
has a hypothesis on all of its sides. Its *shape* lists the widths of its levels.
"""

from collections.abc import Sequence

from ...core.quantity import Quantity
from ...core.table import Table

# A tree for k has at least 2^k leaves, and a class has fewer than 2^32 hypotheses. So larger k need not be told apart.
BEYOND = 33


class ShatteredTree(Quantity):
    """The largest k with a shattered tree of shape(k). A tree for k + 1 contains one for k."""

    at_least = {"tree": "trees.witness.tree"}
    at_most = {rule: f"trees.refutation_{rule}.{rule}" for rule in ("count", "cases", "orbits", "dominated", "clauses")}
    hereditary = relabelable = True

    def shape(self, k: int) -> Sequence[int]:
        raise NotImplementedError

    def splits(self, table: Table) -> Table:
        """A table with the same hypotheses, whose splits are those that the quantity allows."""
        return table
