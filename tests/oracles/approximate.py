"""The approximate Littlestone and threshold dimensions, straight from their definitions. Labels are 0 and 1."""

from functools import cache
from itertools import permutations
from math import comb, log


def has_approximate_tree(rows, eps, k):
    @cache
    def grows(mistakes, levels):
        if min(mistakes) >= eps * k or levels == 0:
            return min(mistakes) < eps * k
        return any(
            all(grows(tuple(m + (label != y) for m, label in zip(mistakes, column)), levels - 1) for y in (0, 1))
            for column in set(zip(*rows))
        )

    enough = len(rows) * sum(comb(k, i) for i in range(k + 1) if i < eps * k) >= 2**k
    return enough and grows((0,) * len(rows), k)


def approx_littlestone(rows, eps):
    cap = int(log(len(rows)) / (2 * (0.5 - eps) ** 2)) + 1
    return max((k for k in range(1, cap + 1) if has_approximate_tree(rows, eps, k)), default=0)


def has_approximate_ladder(rows, eps, k):
    return any(
        sum(h[x] != (i < j) for i, x in enumerate(points) for j, h in enumerate(hypotheses)) <= eps * k * k
        for points in permutations(range(len(rows[0])), k)
        for hypotheses in permutations(rows, k)
    )


def approx_threshold(rows, eps):
    return next(k for k in range(min(len(rows), len(rows[0])), -1, -1) if has_approximate_ladder(rows, eps, k))
