"""Searches over plain integers. `sides` has for each point the sets of hypotheses that share a label there."""

from collections.abc import Iterator
from functools import reduce

from ...solving.bits import members

Sides = list[list[int]]
Pairs = list[tuple[int, int]]  # points, each with a hypothesis


def _first(hypotheses: int) -> int:
    return next(members(hypotheses))


def sequence(sides: Sides, everyone: int, k: int, ceilings: dict[int, int], budget: float) -> tuple[int, Pairs] | None:
    """A centre and an eluder sequence of at least k points, if one is found within `budget` cases.

    For sets of hypotheses that were searched before, `ceilings` has a length that their sequences do not pass.
    """

    def parts(space: int, missing: int) -> Iterator[tuple[int, int]]:
        cuts = {frozenset([space & side for side in own]) - {0}: x for x, own in enumerate(sides)}
        cuts.pop(frozenset([space]), None)
        point, tried = {part: x for cut, x in cuts.items() for part in cut}, list[int]()
        for part in sorted(point, key=int.bit_count, reverse=True) if len(cuts) >= missing else ():
            if part.bit_count() >= missing and all(part & ~other for other in tried):
                tried.append(part)
                if ceilings.get(part, missing) >= missing - 1:
                    yield point[part], part

    path = [(-1, everyone, parts(everyone, k))]
    while path and (budget := budget - 1) > 0:
        _, space, options = path[-1]
        if option := next(options, None):
            path.append((*option, parts(option[1], k - len(path))))
        elif len(path) > k:
            return _first(space), [(x, _first(before - after)) for (_, before, _), (x, after, _) in zip(path, path[1:])]
        else:
            ceilings[space] = k - len(path)
            path.pop()
    return None


def hollow_star(sides: Sides, everyone: int, k: int, budget: float) -> Pairs | None:
    """One of at least k points, if it is found within `budget` cases.

    It is a labeling that rules out every hypothesis, and in which each point alone rules out some: its *spoke*.
    """

    def cases(fitting: int, points: list[int], spokes: list[int], options: Pairs) -> Iterator[tuple]:
        missing = k - len(points)
        options = [(x, side) for x, side in options if missing - 1 <= (fitting & side).bit_count() and fitting & ~side]
        if len({x for x, _ in options}) < missing:
            return
        hardest = _commonest(fitting, [fitting & side for _, side in options])
        against = [(x, side) for x, side in options if not side >> hardest & 1]
        for x, side in sorted(against, key=lambda option: (fitting & option[1]).bit_count()):
            options.remove((x, side))
            usable, narrowed = [option for option in options if option[0] != x], [spoke & side for spoke in spokes]
            for spoke in {fitting & ~side, *narrowed}.difference(spokes):
                usable = [option for option in usable if option[1] & spoke]
            if len(usable) >= missing - 1:
                yield fitting & side, [*points, x], [*narrowed, fitting & ~side], usable

    path = [cases(everyone, [], [], [(x, side) for x, own in enumerate(sides) for side in (own[0], everyone - own[0])])]
    while path and (budget := budget - 1) > 0:
        if (case := next(path[-1], None)) is None:
            path.pop()
        elif case[0]:
            path.append(cases(*case))
        elif len(case[1]) >= k:
            return [*zip(case[1], map(_first, case[2]))]
    return None


def _commonest(hypotheses: int, subsets: list[int]) -> int:
    """The one that is in the most subsets. All are counted at once, with a set for each binary digit."""
    digits = [0] * len(subsets).bit_length()
    for carry in subsets:
        for i, digit in enumerate(digits):
            digits[i] = digit ^ carry
            if not (carry := digit & carry):
                break
    return _first(reduce(lambda best, digit: best & digit or best, reversed(digits), hypotheses))


def cubes(words: set[int], points: int) -> int:
    """How many subsets of those points are the directions of a whole cube of words. Here a word is a set of points."""
    ends: dict[int, set[int]] = {}
    for word in words:
        for x in members(word & points):
            if word ^ 1 << x in words:
                ends.setdefault(x, set()).add(word ^ 1 << x)
    return 1 + sum(cubes(lower, points & (1 << x) - 1) for x, lower in ends.items())


def tightest(chosen: int, filled: list[int], partial: list[tuple[int, int]], points: int) -> int:
    """A set that the filled words shatter, as they do `chosen`, with many patterns that need no * filled in.

    Each partial word is its ones and its stars. To forbid such a set leaves little choice, which shortens a refutation.
    """

    def shown(other: int) -> int:
        return len({ones & other for ones, stars in partial if not stars & other})

    while True:
        near = (chosen ^ 1 << x | 1 << y for x in members(chosen) for y in range(points))
        shattered = (other for other in near if len({word & other for word in filled}) == 1 << chosen.bit_count())
        if shown(best := max(shattered, key=shown)) == shown(chosen):
            return chosen
        chosen = best


def closed(words: set[int]) -> bool:
    """Whether they hold their intersections. Only words that lack a subset, and are no intersection, are tried."""
    reached, downward = set[int](), set[int]()
    for word in sorted(words):
        if downward.issuperset(word ^ 1 << x for x in members(word)):
            downward.add(word)
    for word in sorted(words - downward, reverse=True):  # A set comes before its subsets.
        if word not in reached:
            reached |= (meets := {word, *map(word.__and__, reached)})
            if not meets <= words:
                return False
    return True
