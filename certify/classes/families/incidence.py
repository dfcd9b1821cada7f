"""Planes and graphs."""

import math
from functools import reduce

import numpy as np

from ...errors import BadInput
from ..concept_class import ConceptClass, numbered
from ..limits import require_size
from ..readers.graphs import is_closed, neighbourhoods_of
from ..table import STAR, Ints
from .plan import Plan, listed, named, whole


class _Field:
    """The field of q elements. An element is the number whose digits in base p are a polynomial's coefficients."""

    def __init__(self, q: int) -> None:
        self.q, self.p = q, next(p for p in range(2, q + 1) if q % p == 0)
        self.weights = [self.p**i for i in range(round(math.log(q, self.p)))]
        if self.weights[-1] * self.p != q:
            raise BadInput(f"order must be a prime power, not {q}")
        # Try each value for t^degree until the powers of t are all the nonzero elements.
        candidates = (self._powers(top) for top in range(1, q) if top % self.p)
        self.powers = np.array(next(powers for powers in candidates if len(powers) == q - 1))

    def _powers(self, top: int) -> list[int]:
        lead, shifted = np.divmod(np.arange(self.q) * self.p, self.q)
        reduced = sum(lead * (top // weight) % self.p * weight for weight in self.weights)
        times_t, powers = self.add(shifted, np.asarray(reduced)).tolist(), [1]
        while times_t[powers[-1]] != 1:
            powers.append(times_t[powers[-1]])
        return powers

    def add(self, a: Ints, b: Ints) -> Ints:
        return reduce(np.add, ((a // weight + b // weight) % self.p * weight for weight in self.weights))

    def products(self) -> Ints:
        table, logs = np.zeros((self.q, self.q), np.int32), np.arange(self.q - 1)
        table[np.ix_(self.powers, self.powers)] = self.powers[np.add.outer(logs, logs) % (self.q - 1)]
        return table


def projective_plane(order: int) -> Plan:
    """The lines of the projective plane over the field of that order, a prime power."""
    q = whole(order, "order", 2)
    n = q * q + q + 1

    def build() -> ConceptClass:
        field, xs = _Field(q), np.arange(q, dtype=np.int32)
        # The point (x, y) is number qx + y. Then come the q slopes, and the vertical direction.
        heights = field.add(field.products()[:, None, :], xs[None, :, None]).reshape(q * q, q)
        sloped = np.column_stack((q * xs + heights, q * q + xs.repeat(q)))
        vertical = np.column_stack((np.arange(q * q).reshape(q, q), np.full(q, n - 1)))
        lines = np.vstack((sloped, vertical, np.arange(q * q, n)))
        return ConceptClass.from_members(n, numbered(n), np.arange(n).repeat(q + 1), lines.ravel())

    return Plan(n, n, n * (q + 1), build)


def paley(order: int, neighbourhoods: str = "closed") -> Plan:
    """The neighbourhoods of the Paley graph: two elements of the field of that order, a prime power that is 1 mod 4,
    are adjacent when they differ by a nonzero square."""
    q, closed = whole(order, "order", 5), is_closed(neighbourhoods)
    if q % 4 != 1:
        raise BadInput(f"order must be 1 mod 4, not {q}")

    def build() -> ConceptClass:
        field = _Field(q)
        steps = np.append(field.powers[::2], [0] * closed).astype(np.int32)
        around = field.add(np.arange(q, dtype=np.int32)[:, None], steps)
        return ConceptClass.from_members(q, numbered(q), np.arange(q).repeat(len(steps)), around.ravel())

    return Plan(q, q, q * (q // 2 + closed), build)


def grid_graph(width: int, height: int, neighbourhoods: str = "closed") -> Plan:
    """The neighbourhoods of the square grid graph."""
    n, closed = whole(width, "width") * whole(height, "height"), is_closed(neighbourhoods)

    def build() -> ConceptClass:
        at = np.arange(n, dtype=np.int32).reshape(width, height)
        ends = [np.stack(pair, axis=-1).reshape(-1, 2) for pair in ((at[:-1], at[1:]), (at[:, :-1], at[:, 1:]))]
        return neighbourhoods_of(numbered(n), np.concatenate(ends), closed)

    return Plan(n, n, 5 * n, build)


def bicliques(parts: object) -> ConceptClass:
    """The partial class of a graph cut into edge-disjoint bicliques [(left, right), ...]: a hypothesis for each vertex
    and a point for each biclique, with 0 on its left side, 1 on its right side and * elsewhere."""
    sides = [
        [[named(vertex, "a vertex") for vertex in listed(side, "a side")] for side in listed(part, "a biclique", 2)]
        for part in listed(parts, "parts")
    ]
    rows = {v: h for h, v in enumerate(dict.fromkeys(v for part in sides for side in part for v in side))}
    require_size(len(rows), len(sides), len(rows) * len(sides))
    cells, adjacent = np.full((len(rows), len(sides)), STAR, np.int8), [0] * len(rows)
    for x, part in enumerate(sides):
        if both := set(part[0]) & set(part[1]):
            raise BadInput(f"vertex {min(both)} is on both sides of biclique x{x}")
        for (label, side), other in zip(enumerate(part), part[::-1]):
            across = sum(1 << rows[v] for v in set(other))
            for v in dict.fromkeys(side):
                if twice := adjacent[rows[v]] & across:
                    raise BadInput(f"the edge from {v} to {[*rows][twice.bit_length() - 1]} lies in two bicliques")
                adjacent[rows[v]] |= across
                cells[rows[v], x] = label
    return ConceptClass.from_codes(cells, ("0", "1"))
