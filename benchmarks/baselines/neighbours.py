"""Pseudo-cubes by peeling, and orientations by augmenting paths."""

from collections import defaultdict
from itertools import combinations
from operator import itemgetter

from .trees import Rows

Word = tuple[int, ...]


def _has_pseudo_cube(words: set[Word], width: int, k: int) -> bool:
    while len(words) >= (k + 1) ** width:
        before = len(words)
        for i in range(width):
            lines = defaultdict(list)
            for word in words:
                lines[word[:i] + word[i + 1 :]].append(word)
            words = {word for line in lines.values() if len(line) > k for word in line}
        if len(words) == before:
            return True
    return False


def ds(rows: Rows, k: int = 1) -> int:
    """Level by level: every subset of a set of points with a pseudo-cube has one too."""
    points = range(len(rows[0]))
    level: set[Word] = {(x,) for x in points if len({row[x] for row in rows}) > k}
    width = 0
    while level:
        width += 1
        larger = ((*chosen, x) for chosen in level for x in points[chosen[-1] + 1 :])
        level = {
            chosen
            for chosen in larger
            if all(part in level for part in combinations(chosen, width))
            and _has_pseudo_cube(set(map(itemgetter(*chosen), rows)), width + 1, k)
        }
    return width


def orientation(rows: Rows, k: int = 1) -> int:
    """Each edge passes over all but k of its members. The allowed load rises when no path can relieve it."""
    edges: list[list[int]] = []
    for i in range(len(rows[0])):
        lines = defaultdict(list)
        for h, row in enumerate(rows):
            lines[row[:i] + row[i + 1 :]].append(h)
        edges += [line for line in lines.values() if len(line) > k]
    passed: list[set[int]] = [set() for _ in rows]

    def place(edge: int, most: int) -> bool:
        came_from: dict[int, tuple[int, int] | None] = {edge: None}
        queue = [edge]
        for e in queue:
            for h in sorted(edges[e], key=lambda h: len(passed[h])):
                if e in passed[h]:
                    continue
                if len(passed[h]) < most:
                    passed[h].add(e)
                    while step := came_from[e]:
                        passed[step[1]].remove(e)
                        e, h = step
                        passed[h].add(e)
                    return True
                for other in passed[h] - came_from.keys():
                    came_from[other] = e, h
                    queue.append(other)
        return False

    most = -(-sum(len(edge) - k for edge in edges) // len(rows))
    for e, edge in enumerate(edges):
        for _ in range(len(edge) - k):
            while not place(e, most):
                most += 1
    return most
