"""The eps-good quantities: list the majority labelings, then search over them as over points."""

import heapq
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from ortools.linear_solver import pywraplp

from .trees import Rows, by_label, largest, shatters

_TOLERANCE = 1e-9


def _columns(rows: Rows) -> list[int]:
    return [sets.get(1, 0) for sets in by_label(rows)]


def _good_sets(columns: Sequence[int], height: int, eps: Fraction, size: int) -> Iterator[int]:
    """The majority labeling of each eps-good set of `size` columns."""
    allowed, everyone = math.ceil(eps * size) - 1, (1 << height) - 1

    def grow(candidates: Sequence[int], missing: int, ones: list[int], zeros: list[int]) -> Iterator[int]:
        """ones[j] holds the rows with at least j ones so far."""
        if not missing:
            yield ones[-1]
            return
        no_more_ones, no_more_zeros = zeros[-1] & ones[-2], ones[-1] & zeros[-2]
        candidates = [c for c in candidates if not (c & no_more_ones or ~c & no_more_zeros)]
        for i in range(len(candidates) - missing + 1):
            c = candidates[i]
            more_ones = [everyone, *(high | low & c for low, high in zip(ones, ones[1:]))]
            more_zeros = [everyone, *(high | low & ~c for low, high in zip(zeros, zeros[1:]))]
            yield from grow(candidates[i + 1 :], missing - 1, more_ones, more_zeros)

    start = [everyone] + [0] * (allowed + 1)
    return grow(columns, size, start, start)


def _largest_set(columns: Sequence[int], height: int, eps: Fraction) -> int:
    sizes = range(len(columns), 0, -1)
    return next(size for size in sizes if next(_good_sets(columns, height, eps, size), None) is not None)


def _set_majorities(rows: Rows, eps: Fraction) -> list[int]:
    columns = _columns(rows)
    return sorted({m for size in range(len(columns)) for m in _good_sets(columns, len(rows), eps, size + 1)})


def _distribution_majorities(rows: Rows) -> Iterator[tuple[float, int | None]]:
    """Majority labelings by increasing eps, with None for a step that found none.

    Best first: a linear program finds the least eps for the labels fixed so far, and an unsettled row is branched on.
    """
    lp = pywraplp.Solver.CreateSolver("GLOP")
    weights, eps = [lp.NumVar(0, 1, "") for _ in rows[0]], lp.NumVar(0, 1, "")
    lp.Add(sum(weights) == 1)
    lp.Minimize(eps)
    wrong = [[lp.Add(sum(w for w, a in zip(weights, row) if a != b) - eps <= 0) for b in (0, 1)] for row in rows]
    for pair in wrong:
        for constraint in pair:
            constraint.SetUb(1)

    def solve(fixed: tuple[tuple[int, int], ...]) -> tuple[float, tuple[tuple[int, int], ...], list[float]]:
        for h, b in fixed:
            wrong[h][b].SetUb(0)
        lp.Solve()
        solution = eps.solution_value(), fixed, [w.solution_value() for w in weights]
        for h, b in fixed:
            wrong[h][b].SetUb(1)
        return solution

    heap = [solve(())]
    while heap and heap[0][0] < 0.5 - _TOLERANCE:
        least, fixed, solution = heapq.heappop(heap)
        support = [(x, w) for x, w in enumerate(solution) if w]
        mass = [sum(w for x, w in support if row[x]) for row in rows]
        free = sorted(set(range(len(rows))) - {h for h, _ in fixed}, key=lambda h: abs(mass[h] - 0.5))
        if free and min(mass[free[0]], 1 - mass[free[0]]) > least + _TOLERANCE:
            yield least, None
            branches = [(*fixed, (free[0], b)) for b in (0, 1)]
        else:
            yield least, sum(1 << h for h, m in enumerate(mass) if m > 0.5)
            agreed = [(h, int(mass[h] > 0.5)) for h in free]
            branches = [(*fixed, *agreed[:i], (h, 1 - b)) for i, (h, b) in enumerate(agreed)]
        for branch in branches:
            heapq.heappush(heap, solve(branch))


def _deep(rows: Rows, majorities: Sequence[int], levels: int) -> bool:
    return shatters(len(rows), [(m, ~m) for m in majorities], [1] * levels)


def depth(rows: Rows, eps: Fraction, nodes: str = "distributions") -> int:
    majorities = _columns(rows)
    if _deep(rows, majorities, most := len(rows).bit_length() - 1):
        return most
    if nodes == "sets":
        majorities = _set_majorities(rows, eps)
    else:
        for least, majority in _distribution_majorities(rows):
            if least > eps + _TOLERANCE:
                break
            majorities += [] if majority is None else [majority]
    return largest(lambda k: _deep(rows, majorities, k))


def least_eps(rows: Rows, depth: int) -> Fraction | float:
    if len(rows) < 1 << depth:
        return math.inf
    majorities, tried, latest = _columns(rows), 0, 0.0
    if _deep(rows, majorities, depth):
        return Fraction(0)
    for least, majority in _distribution_majorities(rows):
        if least > latest + _TOLERANCE and len(majorities) > tried:
            if _deep(rows, majorities, depth):
                break
            tried = len(majorities)
        if majority is not None:
            majorities.append(majority)
            latest = least
    return Fraction(latest).limit_denominator(10_000) if _deep(rows, majorities, depth) else math.inf


def good_set(rows: Rows, eps: Fraction) -> int:
    return _largest_set(_columns(rows), len(rows), eps)


def _transposed(columns: Sequence[int], height: int) -> list[int]:
    return [sum((column >> h & 1) << x for x, column in enumerate(columns)) for h in range(height)]


def excellent_set(rows: Rows, eps: Fraction) -> int:
    majorities = _set_majorities(rows, eps)
    return _largest_set(_transposed(majorities, len(rows)), len(majorities), eps)


def threshold(rows: Rows, eps: Fraction | None = None, nodes: str = "points") -> int:
    """Take a hypothesis and keep its zeros, then a point and keep its ones, and so on."""
    columns = _set_majorities(rows, eps) if eps and nodes == "sets" else _columns(rows)
    masks = _transposed(columns, len(rows))

    @cache
    def ladder(points: int, hypotheses: int, k: int) -> bool:
        if k == 0:
            return True
        choices = {points & ~mask for h, mask in enumerate(masks) if hypotheses >> h & 1}
        for zeros in sorted((c for c in choices if c.bit_count() >= k), key=int.bit_count, reverse=True):
            for x, column in enumerate(columns):
                if zeros >> x & 1:
                    ones = hypotheses & column
                    if ones.bit_count() >= k - 1 and ladder(zeros & ~(1 << x), ones, k - 1):
                        return True
        return False

    return largest(lambda k: ladder((1 << len(columns)) - 1, (1 << len(rows)) - 1, k))
