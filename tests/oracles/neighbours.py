"""Pseudo-cubes and orientations, straight from their definitions."""

from itertools import combinations, product


def is_pseudo_cube(words, k=1):
    return bool(words) and all(_has_neighbours(word, words, k) for word in words)


def _has_neighbours(word, words, k):
    def differences(other):
        return [i for i in range(len(word)) if word[i] != other[i]]

    found = [differences(other) for other in words]
    return all(found.count([i]) >= k for i in range(len(word)))


def largest_pseudo_cube(rows, points, k=1):
    words = {word for word in (tuple(row[x] for x in points) for row in rows) if "*" not in word}
    while words and not is_pseudo_cube(words, k):
        words = {word for word in words if _has_neighbours(word, words, k)}
    return words


def ds(rows, k=1):
    points = range(len(rows[0]))
    return max(n for n in range(len(points) + 1) for s in combinations(points, n) if largest_pseudo_cube(rows, s, k))


def edges(rows):
    """Each edge of the one-inclusion hypergraph, as its point and its hypotheses."""
    return {
        (x, tuple(g for g, other in enumerate(rows) if other[:x] + other[x + 1 :] == row[:x] + row[x + 1 :]))
        for row in rows
        for x in range(len(row))
    }


def orientation(rows, k=1):
    """Tries every choice of picks, keeping the distinct vectors of out-degrees."""
    degrees = {(0,) * len(rows)}
    for _, edge in edges(rows):
        dropped = list(combinations(edge, max(0, len(edge) - k)))
        degrees = {tuple(d + (h in some) for h, d in enumerate(old)) for old, some in product(degrees, dropped)}
    return min(map(max, degrees))
