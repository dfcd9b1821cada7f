"""The eps-good quantities by brute force. Rows are tuples of 0 and 1."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations, product


def _solve(equations):
    """The one solution of a square system whose rows end in their constants, or None."""
    rows = [[Fraction(entry) for entry in row] for row in equations]
    for i in range(len(rows)):
        pivot = next((j for j in range(i, len(rows)) if rows[j][i]), None)
        if pivot is None:
            return None
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [entry / rows[i][i] for entry in rows[i]]
        rows = [row if j == i else [a - row[i] * b for a, b in zip(row, rows[i])] for j, row in enumerate(rows)]
    return [row[-1] for row in rows]


@cache
def _least_minorities(rows):
    """For each split below 1/2, the least possible largest minority.

    It is reached at a vertex, where as many hypotheses have exactly that minority as points have weight.
    """
    best = {}
    for size in range(1, len(rows[0]) + 1):
        for points in combinations(range(len(rows[0])), size):
            patterns = {tuple(row[x] ^ side for x in points) for row in rows for side in (0, 1)}
            patterns -= {(1,) * size}
            for tight in combinations(sorted(patterns), size):
                solution = _solve([[*[1] * size, 0, 1], *([*wrong, -1, 0] for wrong in tight)])
                if solution and min(solution) >= 0:
                    masses = [sum(w for x, w in zip(points, solution) if row[x]) for row in rows]
                    worst = max(min(mass, 1 - mass) for mass in masses)
                    split = tuple(int(2 * mass > 1) for mass in masses)
                    if 2 * worst < 1:
                        best[split] = min(worst, best.get(split, 1))
    return best


def distribution_splits(rows, eps):
    return {split for split, worst in _least_minorities(tuple(rows)).items() if worst <= eps}


def _good_sets(rows, width, eps):
    for flags in product((0, 1), repeat=width):
        size, ones = sum(flags), [sum(a & b for a, b in zip(row, flags)) for row in rows]
        if size and all(min(count, size - count) < eps * size for count in ones):
            yield size, tuple(int(2 * count > size) for count in ones)


def set_splits(rows, eps):
    return {split for _, split in _good_sets(rows, len(rows[0]), eps)}


def _depth(size, splits):
    @cache
    def depth(among):
        parts = ([tuple(h for h in among if split[h] == side) for side in (0, 1)] for split in splits)
        return max((1 + min(depth(a), depth(b)) for a, b in parts if a and b), default=0)

    return depth(tuple(range(size)))


def good(rows, eps, nodes="distributions"):
    return _depth(len(rows), set_splits(rows, eps) if nodes == "sets" else distribution_splits(rows, eps))


def least_eps(rows, depth):
    candidates = sorted({0, *_least_minorities(tuple(rows)).values()})
    return next((eps for eps in candidates if good(rows, eps) >= depth), math.inf)


def good_set(rows, eps):
    return max((size for size, _ in _good_sets(rows, len(rows[0]), eps)), default=0)


def excellent_set(rows, eps):
    return max(size for size, _ in _good_sets(set_splits(rows, eps), len(rows), eps))
