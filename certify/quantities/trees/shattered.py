"""Quantities whose value is the largest k with a shattered tree of some shape."""

from functools import cached_property
from itertools import count

from ...checker.core.quantity import Quantity
from ...checker.core.terms import Interval
from ...checker.core.verdict import Fact
from ...classes.concept_class import ConceptClass
from ...classes.table import Ints, Table
from ...solving.formula import Encoding, Formula
from ...solving.solver import Solver
from .batch import depths
from .bitset.trees import TreeSearch
from .encoding import FlatTree, Split, TreeFormula
from .shapes import shape
from .witness import Node, ShatteredTree

# Resolution counts badly, so past this depth even the `sat` backend uses the counting bound.
_DEEPEST_BY_RESOLUTION = 4


class TreeSolver(Solver):
    cost, compiled = 2, True
    rule = "clauses"  # the checker's, for the clauses of `add_tree`
    reasons = {
        "count": "By counting: the class has too few hypotheses for more.",
        "cases": "By a case analysis, which the checker replays.",
        "orbits": "By a case analysis up to the class's symmetries, which the checker verifies and replays.",
        "dominated": "By a case analysis without the points that others can replace, which the checker verifies.",
        "traces": "By a case analysis in which equal traces count once, which the checker replays.",
    }

    @classmethod
    def takes_batches(cls, quantity: Quantity) -> bool:
        return quantity.name != "graph" and not getattr(quantity, "indifferent", False)

    @classmethod
    def batch(cls, quantity: Quantity, cells: Ints, sizes: Ints) -> Ints:
        return depths(quantity, cells, sizes)

    def shape(self, k: int) -> list[int]:
        return shape(self.quantity, k)

    @cached_property
    def table(self) -> Table:
        """A table with the class's hypotheses, in which a split is a point and two labels."""
        return self.concepts

    def write_split(self, split: Split) -> list[str]:
        x, a, b = split
        return [self.table.points[x], self.table.labels[a], self.table.labels[b]]

    @cached_property
    def _too_many(self) -> int:
        """The least k that counting rules out: a leaf needs its own hypothesis, and a split on a path its own point."""
        room = min(self.concepts.size.bit_length() - 1, len(self.table.points))
        return next(k for k in count(1) if sum(self.shape(k)) > room)

    @cached_property
    def _search(self) -> TreeSearch:
        return TreeSearch(self.table, self.options, self.shape(2), merging="traces" in self.quantity.at_most)

    def opening(self) -> list[Fact]:
        if self.options.backend == "sat" and sum(self.shape(self._too_many)) <= _DEEPEST_BY_RESOLUTION:
            return []
        return [Fact(self.at_most(self._too_many - 1), "count", {})]

    def tighten(self, known: Interval) -> Fact:
        if self.options.backend in ("sat", "cpsat"):
            return super().tighten(known)
        # Climb while trees come at once: only the last of them is worth writing out and checking.
        k, attempt = known.lower + 1, self._search.attempt
        while k < known.upper and attempt(self.shape(k)).found and attempt(self.shape(k + 1)).found:
            k += 1
        return self.decide(k)

    def decide(self, k: int) -> Fact:
        return super().decide(min(k, self._too_many))

    def by_best_method(self, k: int) -> Fact:
        if k >= self._too_many:
            return Fact(self.at_most(self._too_many - 1), "count", {})
        outcome = self._search.finish(self.shape(k))
        return self.found(k, outcome) if isinstance(outcome, FlatTree) else Fact(self.at_most(k - 1), *outcome)

    def found(self, k: int, tree: FlatTree) -> Fact:
        return Fact(self.at_least(k), "tree", {"tree": tree.nested(self.write_split)})

    def add_tree(self, formula: Formula, k: int) -> TreeFormula:
        return TreeFormula(formula, self.table, self.shape(k))

    def encoding(self, k: int, lazy: bool) -> Encoding:
        formula, claim = Formula(), str(self.at_least(k))
        tree = self.add_tree(formula, min(k, 64))
        return Encoding(
            formula, claim, lambda model: self.found(k, tree.tree(model)), self.at_most(k - 1), rule=self.rule
        )

    @classmethod
    def witness(cls, concepts: ConceptClass, fact: Fact) -> ShatteredTree | None:
        if fact.rule != "tree" or not fact.bound.value:
            return None
        return cls.exhibit(concepts, Node.read(fact.evidence["tree"]))

    @classmethod
    def exhibit(cls, concepts: ConceptClass, root: Node) -> ShatteredTree:
        return ShatteredTree(concepts, root)
