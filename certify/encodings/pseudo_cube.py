"""Pseudo-cubes on n points, with k neighbours. See encodings/pseudo-cube.md."""

from collections import defaultdict
from itertools import combinations, islice
from math import comb
from typing import Any

import numpy as np

from ..backends.cpsat import new_model
from ..checker.table import STAR, Ints, Table
from .formula import Formula, Model, require_room

Points = tuple[int, ...]


def _first_with_each_word(table: Table, points: Points, hypotheses: Any) -> dict[Points, int]:
    first: dict[Points, int] = {}
    for h, word in zip(hypotheses, table.dense[:, list(points)][hypotheses].tolist()):
        if STAR not in word:
            first.setdefault(tuple(word), h)
    return first


class PseudoCubeFormula:
    """Satisfiable iff some n points carry a pseudo-cube.

    Variables: chosen[x], and word[S, h] for each set S of n points and the first hypothesis h with each word on S.
    Size: C(points, n) * n * hypotheses clauses. If `lazy`, the sets are added as `refine` meets them.
    """

    def __init__(self, formula: Formula, table: Table, n: int, k: int, lazy: bool) -> None:
        self.formula, self.table, self.n, self.k = formula, table, n, k
        points = len(table.points)
        self.chosen = formula.variables("chosen", (points,))
        self.words: dict[Points, dict[int, int]] = {}
        self._sets = combinations(range(points), min(n, points + 1))
        if n > points:
            formula.add("enough_points", [])
            return
        # At least n points are chosen.
        formula.add("enough_points", [formula.counter(self.chosen.tolist(), n)[n - 1]])
        if not lazy:
            require_room(comb(points, n) * n * table.size)
            for subset in self._sets:
                self._add(subset)

    def _add(self, points: Points) -> None:
        formula, k = self.formula, self.k
        first = _first_with_each_word(self.table, points, list(range(self.table.size)))
        word = self.words[points] = {h: formula.variable("word", points, h) for h in first.values()}
        # If these points are chosen, the pseudo-cube has a word.
        formula.add("some_word", [*(-self.chosen[list(points)]).tolist(), *word.values()])
        for i in range(self.n):
            lines = defaultdict(list)
            for labels, h in first.items():
                lines[labels[:i] + labels[i + 1 :]].append(word[h])
            # A line that holds one word of the pseudo-cube holds k + 1.
            clauses = []
            for line in lines.values():
                if len(line) <= k:
                    clauses += [[-own] for own in line]
                elif k == 1 and len(line) <= 8:
                    clauses += [[-own, *(other for other in line if other != own)] for own in line]
                else:
                    enough = formula.counter(line, k + 1)[k]
                    clauses += [[-own, enough] for own in line]
            formula.add_many("neighbours", clauses, i)

    def _points(self, model: Model) -> Points:
        return tuple(np.flatnonzero(model[self.chosen])[: self.n].tolist())

    def refine(self, model: Model) -> bool:
        points = self._points(model)
        if points in self.words:
            return False
        # A refutation needs every set, so doubling their number saves most of the calls to the solver.
        for subset in [points, *islice(self._sets, len(self.words))]:
            if subset not in self.words:
                self._add(subset)
        return True

    def pseudo_cube(self, model: Model) -> tuple[list[int], Ints]:
        points = self._points(model)
        return list(points), np.array([h for h, variable in self.words[points].items() if model[variable]])


class PseudoCubeProgram:
    """The same question for CP-SAT: two members are linked when they differ at exactly one chosen point."""

    def __init__(self, table: Table, n: int, k: int) -> None:
        cells, points = table.dense, len(table.points)
        require_room(table.size**2 * points, "terms")
        self.table, self.model = table, new_model()
        model = self.model
        self.chosen = chosen = [model.new_bool_var(f"chosen{x}") for x in range(points)]
        self.member = member = [model.new_bool_var(f"member{h}") for h in range(table.size)]
        model.add(sum(chosen) == min(n, points + 1))
        model.add(sum(member) >= min((k + 1) ** min(n, 33), table.size + 1))
        # For each hypothesis and point, its links by the label at their other end.
        links: dict[tuple[int, int], dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for h, g in combinations(range(table.size), 2):
            differing = np.flatnonzero(cells[h] != cells[g]).tolist()
            if points - len(differing) >= n - 1:
                link = model.new_bool_var(f"link{h}_{g}")
                model.add_bool_and(member[h], member[g]).only_enforce_if(link)
                model.add(sum(chosen[x] for x in differing) == 1).only_enforce_if(link)
                for x in differing:
                    links[h, x][cells[g, x]].append(link)
                    links[g, x][cells[h, x]].append(link)
        for (h, x), code in np.ndenumerate(cells):
            groups = [] if code == STAR else list(links[h, x].values())
            if k == 1:
                model.add_bool_or(~member[h], ~chosen[x], *(link for group in groups for link in group))
                continue
            shown = [model.new_bool_var("") for _ in groups]
            for label, group in zip(shown, groups):
                model.add_bool_or(~label, *group)
            model.add(sum(shown) >= k).only_enforce_if(member[h], chosen[x])

    def pseudo_cube(self, solver: Any) -> tuple[list[int], Ints]:
        points, members = ([i for i, v in enumerate(flags) if solver.value(v)] for flags in (self.chosen, self.member))
        return points, np.array(list(_first_with_each_word(self.table, tuple(points), members).values()))
