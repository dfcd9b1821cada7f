"""The quantities that the product ships as definitions."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, count, islice, product
from math import comb

from .trees import Rows, natarajan


def _words(rows: Rows) -> list[int]:
    return [sum(label << x for x, label in enumerate(row)) for row in rows]


def _shattered(words: list[int], points: int, chosen: int = 0) -> Iterator[int]:
    yield chosen
    for x in range(chosen.bit_length(), points):
        larger = chosen | 1 << x
        if len({word & larger for word in words}) == 1 << larger.bit_count():
            yield from _shattered(words, points, larger)


def maximum(rows: Rows) -> int:
    return int(len(rows) == sum(comb(len(rows[0]), i) for i in range(natarajan(rows) + 1)))


def extremal(rows: Rows) -> int:
    return int(len(rows) == sum(1 for _ in _shattered(_words(rows), len(rows[0]))))


def intersection_closed(rows: Rows) -> int:
    words = set(_words(rows))
    return int(all(a & b in words for a, b in combinations(words, 2)))


def hollow_star(rows: Rows) -> int:
    words, points = _words(rows), len(rows[0])
    for size in range(min(points, len(words)), 0, -1):
        for bits in combinations([1 << x for x in range(points)], size):
            mask = sum(bits)
            shown = {word & mask for word in words}
            if any(all(f ^ bit in shown for bit in bits) for f in {word ^ bits[0] for word in shown} - shown):
                return size
    return 0


def eluder(rows: Rows) -> int:
    def longest(centre: tuple[int, ...]) -> int:
        leaving = [sum(1 << h for h, row in enumerate(rows) if row[x] != label) for x, label in enumerate(centre)]

        @cache
        def among(left: int) -> int:
            return max((1 + among(left & ~gone) for gone in leaving if left & gone), default=0)

        return among((1 << len(rows)) - 1)

    return max(map(longest, rows))


def non_clashing(rows: Rows) -> int:
    from pysat.card import CardEnc
    from pysat.formula import IDPool
    from pysat.solvers import Cadical195

    def possible(size: int) -> bool:
        names, points = IDPool(), range(len(rows[0]))
        shown = {row: [names.id((row, x)) for x in points] for row in rows}
        clauses = [clause for own in shown.values() for clause in CardEnc.atmost(own, size, vpool=names).clauses]
        for g, h in combinations(rows, 2):
            clauses.append([variable for x in points if g[x] != h[x] for variable in (shown[g][x], shown[h][x])])
        with Cadical195(bootstrap_with=clauses) as solver:
            return solver.solve()

    return next(filter(possible, count()))


def disambiguation(rows: Rows) -> int:
    """The code of * is -1. Each set of points that a filling shatters is then made to miss some pattern."""
    from pysat.formula import IDPool
    from pysat.solvers import Cadical195

    points = len(rows[0])

    def possible(size: int) -> bool:
        names = IDPool()
        one = [{x: names.id((row, x)) for x in range(points) if row[x] < 0} for row in rows]

        def forbid(chosen: tuple[int, ...]) -> None:
            missing = {pattern: names.id((chosen, pattern)) for pattern in product((0, 1), repeat=size + 1)}
            solver.add_clause(missing.values())
            for row, own in zip(rows, one):
                for pattern in product(*((0, 1) if x in own else [row[x]] for x in chosen)):
                    other = [-own[x] if label else own[x] for x, label in zip(chosen, pattern) if x in own]
                    solver.add_clause([-missing[pattern], *other])

        with Cadical195() as solver:
            while solver.solve():
                true = set(solver.get_model())
                filled = [_filled(row, own, true) for row, own in zip(rows, one)]
                larger = (chosen for chosen in _shattered(_words(filled), points) if chosen.bit_count() == size + 1)
                if not (found := list(islice(larger, 100))):
                    return True
                for chosen in found:
                    forbid(tuple(x for x in range(points) if chosen >> x & 1))
            return False

    return next(filter(possible, count()))


def _filled(row: tuple[int, ...], one: dict[int, int], true: set[int]) -> tuple[int, ...]:
    return tuple(int(one[x] in true) if x in one else label for x, label in enumerate(row))
