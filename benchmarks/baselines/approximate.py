"""Trees and ladders with errors. Neither is monotone, so the sizes are tried from the largest down."""

import math
from fractions import Fraction
from functools import cache

from .trees import Rows, by_label


def littlestone(rows: Rows, eps: Fraction) -> int:
    """A game on the sets of hypotheses that may still err 0, 1, ... times, pruned by the paths that they can cover."""
    columns = [sets.get(1, 0) for sets in by_label(rows)]

    @cache
    def covered(levels: int, errors: int) -> int:
        return sum(math.comb(levels, i) for i in range(errors + 1))

    def volume(state: tuple[int, ...], levels: int) -> int:
        return sum(members.bit_count() * covered(levels, errors) for errors, members in enumerate(state))

    @cache
    def wins(state: tuple[int, ...], levels: int) -> bool:
        if any(state[levels:]):
            return True
        if volume(state, levels) < 1 << levels:
            return False
        moves = []
        for column in columns:
            pair = [
                tuple(same & right | more & ~right for same, more in zip(state, (*state[1:], 0)))
                for right in (column, ~column)
            ]
            weaker, stronger = sorted((volume(after, levels - 1), after) for after in pair)
            if weaker[0] >= 1 << levels - 1:
                moves.append((weaker, stronger))
        return any(wins(a, levels - 1) and wins(b, levels - 1) for (_, a), (_, b) in sorted(moves, reverse=True))

    cap, everyone = int(math.log(len(rows)) / (2 * (0.5 - eps) ** 2)), (1 << len(rows)) - 1
    return next((k for k in range(cap, 0, -1) if wins((0,) * (math.ceil(eps * k) - 1) + (everyone,), k)), 0)


def threshold(rows: Rows, eps: Fraction) -> int:
    """Branch on the points in order. Each rung costs at least what its best hypothesis has got wrong so far."""
    columns = list(zip(*rows))

    def assign(costs: list[list[tuple[int, int]]], used: frozenset[int], spare: int) -> bool:
        if not costs:
            return True
        floor = sum(choices[0][0] for choices in costs[1:])
        for cost, h in costs[0]:
            if cost + floor > spare:
                break
            if h not in used and assign(costs[1:], used | {h}, spare - cost):
                return True
        return False

    def ladder(wrong: list[list[int]], free: frozenset[int], k: int, allowed: int) -> bool:
        """wrong[j][h] counts the errors of h as rung j. The last list serves all the rungs still to come."""
        if len(wrong) > k:
            return assign([sorted(zip(errors, range(len(rows)))) for errors in wrong[:k]], frozenset(), allowed)
        moves = []
        for x in free:
            after = [[w + a for w, a in zip(errors, columns[x])] for errors in wrong]
            later = [w + 1 - a for w, a in zip(wrong[-1], columns[x])]
            floor = sum(map(min, after)) + sum(sorted(later)[: k - len(wrong)])
            if floor <= allowed:
                moves.append((floor, x, [*after, later]))
        return any(ladder(after, free - {x}, k, allowed) for _, x, after in sorted(moves))

    sizes, points = range(min(len(rows), len(columns)), 0, -1), frozenset(range(len(columns)))
    return next((k for k in sizes if ladder([[0] * len(rows)], points, k, math.floor(eps * k * k))), 0)
