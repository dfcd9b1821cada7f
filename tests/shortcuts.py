"""Small classes with symmetry, few traces or spare points, and a way to make the search use that."""

import random
from contextlib import ExitStack, contextmanager
from unittest import mock

from certify.classes import packing
from certify.classes.readers import objects
from certify.quantities.trees.bitset import dominance, orbits, packed, trees


@contextmanager
def forced(*rules):
    """No first attempt succeeds, and "orbits", "traces" or "dominated" is used wherever it applies."""
    with ExitStack() as patches:
        unfinished = trees.Attempt(trees.UNFINISHED, None, None)
        patches.enter_context(mock.patch.object(trees.TreeSearch, "attempt", lambda self, shape: unfinished))
        patches.enter_context(mock.patch.object(dominance, "_SHARE", 0.999 if "dominated" in rules else -1))
        if "orbits" in rules:
            patches.enter_context(mock.patch.multiple(orbits, _SHARE=1, _FEW_ORBITS=99, _BUDGET=2_000_000))
        else:
            patches.enter_context(mock.patch.object(orbits, "plan", lambda *arguments: None))
        if "traces" in rules:
            patches.enter_context(mock.patch.multiple(packing, _LEAST_CELLS=1, _LEAST_DENSITY=0))
            patches.enter_context(mock.patch.object(objects, "_SMALL", 0))
            patches.enter_context(mock.patch.multiple(packed, _TALL=0, _MERGED_SHARE=1))
        yield


def symmetric_class(seed, most_points=11):
    """The orbits of a few random rows under one or two random maps, which may rename each point's labels."""
    rng = random.Random(seed)
    points, labels = rng.randint(3, most_points), rng.choice([2, 2, 2, 2, 3, 4])
    stars, renames = rng.choice([0, 0, 0, 0.1]), rng.random() < 0.4
    while True:
        maps = [_random_map(rng, points, labels, renames) for _ in range(rng.choice([1, 1, 2]))]
        weights = [rng.choice([1, 1, 3]), *[1] * (labels - 1), stars * labels]
        rows = [tuple(rng.choices([*range(labels), "*"], weights, k=points)) for _ in range(rng.randint(1, 12))]
        rows, seen = list(dict.fromkeys(rows)), set(rows)
        for row in rows:
            images = {tuple(names.get(row[x], "*") for x, names in its_map) for its_map in maps} - seen
            seen |= images
            rows += sorted(images, key=str) if len(rows) <= 15 * most_points else []
        if len(rows) <= 15 * most_points:
            return rng.sample(rows, len(rows))


def _random_map(rng, points, labels, renames):
    """For each point, the point that it takes its label from, and how that is renamed."""
    factor, shift = rng.randrange(1, points), rng.randrange(points)
    sources = [(factor * x + shift) % points for x in range(points)]
    if len(set(sources)) < points or rng.random() < 0.3:
        sources = rng.sample(range(points), points)
    return [(x, dict(enumerate(rng.sample(range(labels), labels) if renames else range(labels)))) for x in sources]


def tall_class(seed, most_points=19):
    """Unions of a few intervals, with the points shuffled, and with some of them constant."""
    rng = random.Random(seed)
    points, ends = rng.randint(2, most_points), rng.randint(2, 4)
    order, rows = rng.choices(range(-1, points + 1), k=points), {(0,) * points, (1,) * points}
    for _ in range(rng.randint(1, 10 * most_points)):
        cuts = rng.choices(range(points + 1), k=ends)
        rows.add(tuple(sum(cut <= x for cut in cuts) % 2 for x in order))
    return [(*row, seed % 2) for row in rng.sample(sorted(rows), len(rows))]


def with_spare_points(rows, seed):
    """The class with some points repeated under other labels. If it is partial, the copies get more stars."""
    rng, columns = random.Random(seed), list(zip(*rows))
    labels = sorted({cell for row in rows for cell in row} - {"*"})
    stars = 0.15 * any("*" in row for row in rows)
    for column in rng.choices(columns, k=rng.randint(1, len(columns))):
        names = dict(zip(labels, rng.sample(labels, len(labels))))
        columns.append([names.get(cell, "*") if rng.random() >= stars else "*" for cell in column])
    return list(zip(*rng.sample(columns, len(columns))))
