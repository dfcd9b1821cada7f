"""All the methods for one size, taking turns with growing budgets: structure first, and SAT to refute."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

import numpy as np

from ...checker.certificate import Fact
from ...checker.language import quantity
from ...classes.concept_class import ConceptClass
from ...encodings.compression import SchemeFormula
from ...encodings.formula import Formula, Model, TooLarge
from ...errors import Unknown
from ...quantities import solver_type
from ...runtime.options import Options
from .. import sat
from .crowding import best_crowd, crowd_on
from .failures import failures
from .learners import learned
from .local import LocalSearch
from .orientation import oriented
from .problem import Problem, Scheme
from .symmetry import InvariantFormula, automorphisms, subgroups

# For each unit of effort.
_CONFLICTS = 3000
_CLAUSES = 50_000
_CELLS = 1_000_000
_LAST_EFFORT_WITHOUT_SAT = 4


class _Spent(Exception):
    """A turn's budget of clauses is used up."""


class Portfolio:
    def __init__(self, concepts: ConceptClass, problem: Problem, options: Options) -> None:
        self.concepts, self.problem, self.options = concepts, problem, options
        self._clauses = self._new_clauses()
        self._subgroups: list[InvariantFormula] = []
        self._rounds = self._play()
        self.started = False

    def glance(self) -> Fact | None:
        """The first round, which is short."""
        self.started = True
        return next(self._rounds)

    def finish(self) -> Fact:
        return next(filter(None, self._rounds))

    def _play(self) -> Iterator[Fact | None]:
        problem, seed = self.problem, self.options.seed
        start: Scheme = {}
        for candidate in self._structured():
            if not failures(problem, start := candidate, 1, np.random.default_rng(seed)):
                yield problem.found(candidate)
        search = LocalSearch(problem, start, seed)
        for effort in (4**i for i in count()):
            if scheme := search.run(effort):
                yield problem.found(scheme)
            if effort > 1 and (fact := self._by_counting(effort) or self._by_symmetry(effort)):
                yield fact
            yield self._by_sat(effort)

    def _structured(self) -> Iterator[Scheme]:
        if scheme := oriented(self.problem, self.options.seed, 10 * _CONFLICTS):
            yield scheme
        yield from learned(self.problem)

    def _by_sat(self, effort: int) -> Fact | None:
        clauses = self._clauses

        def refine(model: Model) -> bool:
            if clauses.formula.clause_count > effort * _CLAUSES:
                raise _Spent
            return clauses.refine(model)

        try:
            return sat.decide(replace(clauses.encoding(), refine=refine), self.options, effort * _CONFLICTS)
        except (_Spent, sat.GaveUp):
            return None
        except TooLarge:
            if effort > _LAST_EFFORT_WITHOUT_SAT:
                raise
            self._clauses = self._new_clauses()
            return None

    def _new_clauses(self) -> SchemeFormula:
        return SchemeFormula(Formula(), self.problem, self.options.seed)

    def _by_counting(self, effort: int) -> Fact | None:
        problem = self.problem
        crowd = best_crowd(problem, min(effort, 64) * _CELLS)
        # The beam can miss a shattered set, and SAT would drown in that set's pigeonhole problem.
        plain = not (problem.labeled or problem.bits or problem.ordered) and problem.size < problem.longest
        if not crowd and effort == 4 and plain and problem.labels == 2:
            vc = quantity("vc")
            solver = solver_type(vc)(self.concepts, vc, replace(self.options, backend="auto"))
            if (fact := solver.decide(problem.size + 1)).bound.relation == ">=":
                names = solver.witness(self.concepts, fact).points  # type: ignore[union-attr]
                crowd = crowd_on(problem, tuple(map(self.concepts.point, names[: problem.longest])))
        return crowd and crowd.fact()

    def _by_symmetry(self, effort: int) -> Fact | None:
        problem, seed = self.problem, self.options.seed
        if effort == 4:
            groups = subgroups(automorphisms(problem), seed)
            self._subgroups = [InvariantFormula(problem, moves, seed) for moves in groups]
        # Subgroups with no scheme drop out. The others share the budget, and most of it goes to the largest.
        waiting, self._subgroups = self._subgroups, []
        for formula in waiting:
            share, outcome = effort / (2 + len(self._subgroups)), True
            if share >= 0.5:
                with suppress(TooLarge):
                    outcome = formula.solve(int(share * _CONFLICTS), int(2 * share * _CLAUSES))
            if isinstance(outcome, dict):
                return problem.found(outcome)
            self._subgroups += [formula] * outcome
        return None
