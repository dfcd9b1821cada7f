"""Questions that go straight to PySAT's CaDiCaL, with the whole formula and no proof."""

from collections.abc import Iterable, Iterator
from itertools import combinations, count, product

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Cadical195

from .trees import Rows, largest, natarajan, vcl

Clauses = Iterator[list[int]]


def satisfiable(clauses: Iterable[list[int]]) -> bool:
    with Cadical195() as solver:
        for clause in clauses:
            solver.add_clause(clause)
        return solver.solve()


def compression(rows: Rows, labeled: bool = True) -> int:
    """For a binary class. Every sample chooses one of its keys, and that key's labeling agrees with it."""
    points = range(len(rows[0]))
    domains = [domain for size in range(len(points) + 1) for domain in combinations(points, size)]
    samples = [sample for domain in domains for sample in {tuple((x, row[x]) for x in domain) for row in rows}]

    def scheme(size: int) -> Clauses:
        name = IDPool().id
        for number, sample in enumerate(samples):
            parts = [part for length in range(size + 1) for part in combinations(sample, length)]
            keys = parts if labeled else [tuple(x for x, _ in part) for part in parts]
            chosen = [name(("serves", number, key)) for key in keys]
            yield chosen
            for serves, key in zip(chosen, keys):
                for x, label in sample:
                    yield [-serves, name((key, x)) if label else -name((key, x))]

    return next(size for size in count(0 if labeled else natarajan(rows)) if satisfiable(scheme(size)))


def indifferent_vcl(rows: Rows, d: int) -> int:
    points = range(len(rows[0]))

    def tree(levels: int) -> Clauses:
        name, children = IDPool().id, range(1 << d)
        nodes = [node for level in range(levels) for node in product(children, repeat=level)]
        slots = [(node, i) for node in nodes for i in range(d)]
        for slot in slots:
            yield [name(("point", slot, x)) for x in points]
        for leaf in product(children, repeat=levels):
            yield [name(("chosen", leaf, h)) for h in range(len(rows))]
            values = [name(("value", leaf, x)) for x in points]
            for h, row in enumerate(rows):
                chosen = name(("chosen", leaf, h))
                yield from ([-chosen, value if label else -value] for value, label in zip(values, row))
            # On a slot, the leaf agrees with all leaves below its highest ancestor that is listed after the slot.
            for node, i in slots:
                above = leaf[: len(node) + (leaf[: len(node)] <= node)]
                label = name(("label", above, node, i))
                if above[:-1] == node and len(above) > len(node):
                    yield [label if above[-1] >> d - 1 - i & 1 else -label]
                for x, value in enumerate(values):
                    point = name(("point", (node, i), x))
                    yield from ([-point, -value, label], [-point, value, -label])

    most = vcl(rows, d)
    return largest(lambda k: k <= most and satisfiable(tree(k)))


def smallest_separation(points: int, labels: int) -> int | None:
    """The smallest pseudo-cube on all the points with no Natarajan square. Labels are ordered lexicographically."""
    words, pool = list(product(range(labels), repeat=points)), IDPool()
    name, size = pool.id, None

    def put(word: tuple[int, ...], x: int, label: int) -> tuple[int, ...]:
        return (*word[:x], label, *word[x + 1 :])

    def clauses() -> Clauses:
        yield [name(word) for word in words]
        for word, x in product(words, range(points)):
            yield [-name(word), *(name(put(word, x, a)) for a in range(labels) if a != word[x])]
        for x, y in combinations(range(points), 2):
            yield from ([-name(word), name(("shows", x, y, word[x], word[y]))] for word in words)
            for first, second in product(combinations(range(labels), 2), repeat=2):
                yield [-name(("shows", x, y, a, b)) for a in first for b in second]
        for x, a in product(range(points), range(labels - 1)):
            yield [equal := name(("equal", x, a))]
            for word in (word for word in words if word[x] == a):
                low, high, still = name(word), name(put(word, x, a + 1)), name(("equal", x, word))
                yield from ([-equal, low, -high], [-equal, low, still], [-equal, -high, still])
                equal = still

    with Cadical195(bootstrap_with=clauses()) as solver:
        while solver.solve():
            members = [name(word) for word in words]
            size = len(set(members).intersection(solver.get_model()))
            solver.append_formula(CardEnc.atmost(members, size - 1, vpool=pool).clauses)
    return size
