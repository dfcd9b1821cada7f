"""Each quantity's own method. The backends `sat` and `cpsat`, and `encode`, go by its text instead."""

import math
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from ...checker.core.table import read_table
from ...checker.core.terms import Interval
from ...checker.core.verdict import Fact
from ...checker.trees.definitions.vc import Vc
from ...classes.concept_class import ConceptClass
from ...classes.table import MAX_DENSE_CELLS, STAR, Ints
from ...figures import Witness
from ...runtime.options import Options
from ...solving.bits import members, pack_rows
from ...solving.formula import Encoding, Formula, Model, require_room
from ...solving.solver import Solver
from .. import solver_type
from ..defined.solver import DefinedSolver
from . import searches, witness

_PATIENCE = 500  # cases of a search for a larger witness, before reporting the one in hand


class Direct(Solver):
    cost = 3
    reasons = DefinedSolver.reasons | {
        "search": "By an exhaustive search, which the checker repeats.",
        "test": "A property is 0 or 1, and the checker works out which.",
        "sauer": "A property is 0 or 1. The size and a certified bound on the VC dimension tell which.",
        "patterns": "By an LRAT refutation of clauses that say that a filling shatters none of some sets of points.",
    }

    def __new__(cls, concepts: ConceptClass, quantity: Any, options: Options) -> Solver:  # type: ignore[misc]
        if options.backend in ("sat", "cpsat"):
            return DefinedSolver.of(quantity)(concepts, quantity, options)
        return super().__new__(cls)

    @cached_property
    def cells(self) -> Ints:
        require_room(self.concepts.size * len(self.concepts.points), "cells", MAX_DENSE_CELLS)
        return self.concepts.dense

    @classmethod
    def witness(cls, concepts: ConceptClass, fact: Fact) -> Witness | None:
        if fact.rule == "sequence":
            return witness.EluderSequence(concepts, **fact.evidence)
        if fact.rule == "star":
            return witness.HollowStar(concepts, **fact.evidence)
        if fact.rule == "filling":
            return witness.Filling(ConceptClass.of(read_table(fact.evidence["filled"])), fact.bound.value)
        return DefinedSolver.witness(concepts, fact)


class Searched(Direct):
    @cached_property
    def sides(self) -> searches.Sides:
        return [pack_rows(column == np.unique(column)[:, None]) for column in self.cells.T]

    def find(self, k: int, budget: float) -> Fact | None:
        """A witness of at least k points."""
        raise NotImplementedError

    def found(self, rule: str, pairs: searches.Pairs, **more: int) -> Fact:
        evidence = {"points": [self.concepts.points[x] for x, _ in pairs], "hypotheses": [h for _, h in pairs]}
        return Fact(self.at_least(len(pairs)), rule, more | evidence)

    def opening(self) -> list[Fact]:
        return [Fact(self.at_most(min(len(self.concepts.points), self.concepts.size)), "search", {})]

    def decide(self, k: int) -> Fact:
        return self.find(k, math.inf) or Fact(self.at_most(k - 1), "search", {})

    def tighten(self, known: Interval) -> Fact:
        fact = self.decide(known.lower + 1)
        while fact.rule != "search" and (larger := self.find(fact.bound.value + 1, _PATIENCE)):
            fact = larger
        return fact


class Eluder(Searched):
    @cached_property
    def _ceilings(self) -> dict[int, int]:
        return {}

    def find(self, k: int, budget: float) -> Fact | None:
        found = searches.sequence(self.sides, (1 << self.concepts.size) - 1, k, self._ceilings, budget)
        return found and self.found("sequence", found[1], centre=found[0])


class HollowStar(Searched):
    def find(self, k: int, budget: float) -> Fact | None:
        pairs = searches.hollow_star(self.sides, (1 << self.concepts.size) - 1, k, budget)
        return self.found("star", pairs) if pairs else None


class Tested(Direct):
    cost = 2

    def opening(self) -> list[Fact]:
        return [Fact(self.at_most(1), "test", {})]

    def decide(self, k: int) -> Fact:
        return Fact(self.at_least(1) if self.holds() else self.at_most(0), "test", {})

    def holds(self) -> bool:
        raise NotImplementedError


class Extremal(Tested):
    def holds(self) -> bool:
        """Just if the directions of its cubes are as many sets as its hypotheses (Bollobás and Radcliffe)."""
        return searches.cubes(set(pack_rows(self.cells)), -1) == self.concepts.size


class IntersectionClosed(Tested):
    def holds(self) -> bool:
        """In a class of two labels, the later one is 1. With one label there is one hypothesis."""
        return searches.closed(set(pack_rows(self.cells)))


def _vc(concepts: ConceptClass, k: int, options: Options) -> Fact:
    """The answer to whether the VC dimension is at least k."""
    solver = solver_type(Vc())(concepts, Vc(), options)
    settled = (fact for fact in solver.opening() if fact.bound.relation == "<=" and fact.bound.value < k)
    return next(settled, None) or solver.decide(k)


class Maximum(Direct):
    cost = 2

    def opening(self) -> list[Fact]:
        return [Fact(self.at_most(1), "sauer", {})]

    def decide(self, k: int) -> Fact:
        """It is maximum unless its VC dimension reaches the first d whose bound is above the size."""
        points = len(self.concepts.points)
        bounds = enumerate(accumulate(math.comb(points, d) for d in range(points + 1)))
        beyond = next((d for d, most in bounds if most > self.concepts.size), points + 1)
        fact = _vc(self.concepts, beyond, self.options)
        bound = self.at_most(0) if fact.bound.relation == ">=" else self.at_least(1)
        return Fact(bound, "sauer", {"vc": fact.stored()})


class Disambiguation(Direct):
    cost, witnessed = 4, "<="

    def decide(self, k: int) -> Fact:
        """A lazy formula for a filling. Whenever one shatters k points, those are made to lack some pattern."""
        from ...solving import sat

        formula, stars, found = Formula(), self.cells == STAR, list[Fact]()
        one = np.zeros(stars.shape, int)
        one[stars] = formula.listed("one", np.argwhere(stars))
        labels = [*dict.fromkeys([*self.concepts.labels, "0", "1"])]
        partial = [*zip(pack_rows(self.cells == 1), pack_rows(stars))]

        def shattered(concepts: ConceptClass) -> int:
            """A set of k points, or 0 if there is none."""
            found[:] = [fact := _vc(concepts, k, self.options)]
            splits = fact.evidence["tree"]["splits"][:k] if fact.bound.relation == ">=" else []
            return sum(1 << concepts.point(name) for name, _, _ in splits)

        def filled(model: Model) -> ConceptClass:
            return ConceptClass.from_codes(np.where(stars, model[one], self.cells), labels, self.concepts.points)

        def refine(model: Model) -> bool:
            if chosen := shattered(total := filled(model)):
                chosen = searches.tightest(chosen, pack_rows(total.dense), partial, len(total.points))
                self._forbid(formula, one, chosen)
            return bool(chosen)

        def witnessed(model: Model) -> Fact:
            evidence = {"filled": filled(model).stored(), "vc": found[0].stored()}
            return Fact(self.at_most(found[0].bound.value), "filling", evidence)

        if own := shattered(self.concepts):
            self._forbid(formula, one, own)
        return sat.decide(Encoding(formula, "", witnessed, self.at_least(k), refine, "patterns"), self.options)

    def _forbid(self, formula: Formula, one: Ints, chosen: int) -> None:
        """The points lack some pattern, and each hypothesis that may have that pattern is filled in otherwise."""
        points = [*members(chosen)]
        lacks = formula.variables("lacks", (2 ** len(points),), tuple(points)).tolist()
        formula.add("unshattered", lacks)
        for h, (codes, variables) in enumerate(zip(self.cells[:, points].tolist(), one[:, points].tolist())):
            ways = [(sum(1 << i for i, code in enumerate(codes) if code == 1), list[int]())]
            for i, variable in enumerate(variables):
                if variable:
                    departures = (0, variable), (1 << i, -variable)
                    ways = [(pattern + bit, [*rest, other]) for pattern, rest in ways for bit, other in departures]
            formula.add_many("differs", [[-lacks[pattern], *rest] for pattern, rest in ways], h)


SOLVERS = {
    "eluder": Eluder,
    "hollow_star": HollowStar,
    "extremal": Extremal,
    "intersection_closed": IntersectionClosed,
    "maximum": Maximum,
    "disambiguation": Disambiguation,
}
