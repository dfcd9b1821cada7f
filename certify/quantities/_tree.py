"""Quantities whose value is the largest k with a shattered tree of some shape."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Any

from ..checker.certificate import Fact
from ..checker.table import Table
from ..classes.concept_class import ConceptClass
from ..encodings.formula import Encoding, Formula, Program
from ..encodings.tree import FlatTree, Split, TreeFormula, TreeProgram
from ..solver import Solver
from ..witnesses.tree import Cube, Node, ShatteredTree

# Resolution counts badly, so past this depth even the `sat` backend uses the counting bound.
_DEEPEST_BY_RESOLUTION = 4


class TreeSolver(Solver):
    def shape(self, k: int) -> Sequence[int]:
        raise NotImplementedError

    @cached_property
    def table(self) -> Table:
        """A table with the class's hypotheses, in which a split is a point and two labels."""
        return self.concepts

    def write_split(self, split: Split) -> Any:
        x, a, b = split
        return [self.table.points[x], self.table.labels[a], self.table.labels[b]]

    def opening(self) -> list[Fact]:
        k = next(k for k in count(1) if sum(self.shape(k)) >= self.concepts.size.bit_length())
        if self.options.backend == "sat" and sum(self.shape(k)) <= _DEEPEST_BY_RESOLUTION:
            return []
        return [Fact(self.at_most(k - 1), "count", {})]

    def decide(self, k: int) -> Fact:
        if self.options.backend == "sat" and sum(self.shape(min(k, 64))) > _DEEPEST_BY_RESOLUTION:
            k = next((j for j in range(1, k) if sum(self.shape(j)) >= self.concepts.size.bit_length()), k)
        return super().decide(k)

    def found(self, k: int, tree: FlatTree) -> Fact:
        return Fact(self.at_least(k), "tree", {"tree": tree.nested(self.write_split)})

    def encoding(self, k: int, lazy: bool) -> Encoding:
        formula = Formula()
        variables = TreeFormula(formula, self.table, self.shape(min(k, 64)))
        return Encoding(
            formula, str(self.at_least(k)), lambda model: self.found(k, variables.tree(model)), self.at_most(k - 1)
        )

    def program(self, k: int, lazy: bool = True) -> Program:
        variables = TreeProgram(self.table, self.shape(min(k, 64)))
        return Program(variables.model, str(self.at_least(k)), lambda solver: self.found(k, variables.tree(solver)))

    @classmethod
    def witness(cls, concepts: ConceptClass, fact: Fact) -> ShatteredTree | None:
        if fact.rule != "tree" or not fact.bound.value:
            return None
        return cls.exhibit(concepts, Node.read(fact.evidence["tree"]))

    @classmethod
    def exhibit(cls, concepts: ConceptClass, root: Node) -> ShatteredTree:
        return ShatteredTree(concepts, root)


class CubeSolver(TreeSolver):
    def shape(self, k: int) -> list[int]:
        return [k]

    @classmethod
    def exhibit(cls, concepts: ConceptClass, root: Node) -> Cube:
        return Cube(concepts, root)
