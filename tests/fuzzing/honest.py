"""Honest certificates about classes that brute force can handle. Between them they use every rule."""

import os
from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

from shortcuts import forced, symmetric_class, tall_class
from support import certificate_of, random_class

import certify
from certify import kernels as accelerate
from certify.asking import engine
from certify.asking.searches import spaces, trials
from certify.asking.subjects import Finite
from certify.certificates import blobs as _evidence
from certify.certificates.certificate import Certificate
from certify.checker.core.claims import parse_quantity
from certify.checker.core.quantity import families
from certify.checker.core.theorems import added_parameters
from certify.quantities.good import family
from certify.runtime import pieces, pools
from certify.runtime.options import Options
from certify.solving import cadical as sat_solver
from certify.solving import conquer as sat_conquer
from certify.solving import products, sat

TREES = ["size", "points", "dual(vc)", "vc", "littlestone", "vcl(d=1)", "vcl(d=2)", "strong_vcl", "ds"]
MULTICLASS = ["natarajan", "graph", "littlestone", "ds", "ds(k=2)", "orientation", "orientation(k=2)"]
ORDERED = ["threshold", "vcl(d=1, indifferent=True)", "orientation", "good_set(eps=2/5)"]
SETS = ["good(eps=2/5, nodes=sets)", "excellent_set(eps=2/5)", "threshold(eps=2/5, nodes=sets)", "good_set(eps=1/3)"]
REAL = ["good(eps=1/3)", "good(eps=1/5)", "good(eps=1/4)", "least_eps(depth=2)", "least_eps(depth=3)"]
APPROXIMATE = ["approx_littlestone(eps=1/4)", "approx_threshold(eps=1/9)"]
SCHEMES = ["compression", "compression(labeled=False)", "compression(proper=True)", "compression(sample_size=2)"]
SCHEMES += ["compression(labeled=False, bits=1)", "compression(labeled=False, ordered=True)"]
SHIPPED = ["hollow_star", "eluder", "non_clashing", "non_clashing(positive=True)", "disambiguation", "maximum"]
SHIPPED += ["extremal", "intersection_closed"]
OWN = """@largest(monotone=True)
def spread(k, gap=1):
    h = [choose(H) for i in range(k)]
    return all(sum(h[i](x) != h[j](x) for x in X) >= gap for i in range(k) for j in range(i))
"""
STABLE = [
    "compression(stable=True)",
    "compression(labeled=False, stable=True)",
    "compression(proper=True, stable=True)",
]
TEACHING = ["teaching", "best_teaching", "recursive_teaching", "star"]
LEVELS = ["pseudo", "fat(gamma=1)", "fat(gamma=1/2)"]
GAP = [(1, 0, 1), (0, 1, 1), (0, 0, 1), (0, 0, 0)]
SINGLETONS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
# Its VC dimension is 1, and that of every filling is 2.
UNFILLABLE = [(0, 1, 1, 1), ("*", 1, 1, 0), (0, 0, "*", 0), (1, "*", 1, 1), (1, 0, 1, "*")]
SEARCHES = [
    ("littlestone > vc", 3, {"minimize": True}),
    ("littlestone > vc and size <= 4", 3, {"all": True}),
    ("vc > littlestone", 2, {}),
    ("graph == 2 and threshold <= 2", 2, {"all": True, "minimize": True}),
    ("good(eps=1/3) > littlestone", 3, {"max_size": 4, "minimize": True}),
    ("compression(labeled=False) < vc", 2, {}),
    ("graph <= 1", 2, {"labels": 3, "max_size": 4, "all": True}),
    ("graph >= 2", 2, {"labels": 3, "max_size": 4, "minimize": True, "all": True}),
    ("ds > natarajan", 2, {"labels": 3, "max_size": 4}),
    ("natarajan >= 1", 2, {"labels": 3, "max_size": 2, "all": True}),
    ("littlestone == 1", 2, {"partial": True, "max_size": 2, "all": True}),
    ("vc >= 2", 3, {"symmetry": "cyclic", "contains": [[1, 1, 1]], "minimize": True}),
    ("vc <= 1 and size >= 5", 3, {}),
    ("size >= 1", 2, {"symmetry": "labels[0]=(0 1)", "all": True}),
    ("vc <= 1", 3, {"max_size": 4, "maximize": "dual(vc) + size / points"}),
    ("threshold <= 2 or size == 4", 3, {"max_size": 4, "maximize": "threshold", "all": True}),
    ("threshold == 2 and dual(littlestone) <= 1", 3, {"max_size": 3, "minimize": "vc - size"}),
]
# Chosen because their proofs have steps that those about the smaller classes lack.
RARER = [
    ("random(20, 7, density=0.5)", ["vc", "vcl(d=2)"], ["auto"]),
    ("random(30, 8, density=0.2)", ["vc"], ["auto"]),
    ("random(90, 9, density=0.3)", ["vc"], ["auto"]),
    ("random(14, 4, labels=4)", ["ds", "natarajan"], ["auto"]),
    ("random(20, 4, labels=3)", ["ds"], ["auto"]),
    ("random(9, 4, labels=5, seed=1)", ["ds"], ["auto"]),
    ("random(6, 5)", ["approx_threshold(eps=1/8)", "approx_littlestone(eps=1/3)"], ["auto", "sat"]),
    ("random(12, 7, density=0.4, seed=1)", ["vcl(d=1, indifferent=True)"], ["sat"]),
    ("cube(3)", ["compression(labeled=False)"], ["sat"]),
    ("small_sets(4, 2)", ["good(eps=1/4)"], ["auto"]),
    ("random(14, 3, labels=14)", ["natarajan"], ["auto"]),
    ("union(random(14, 3, labels=14), [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]])", ["natarajan"], ["auto"]),
]
HALFSPACES = [(2, "vc >= 2"), (2, "littlestone >= 3"), (3, "vcl(d=2) >= 1 and size > 4"), (3, "strong_vcl < 2")]


def _measured(rows, quantities, backends=("auto", "sat"), on=None, jobs=1):
    """A certificate for each bound that the engine passes through."""
    concepts, restriction = certify.load(rows), {} if on is None else {"on": on}
    for backend in backends:
        for text in quantities:
            for fact in engine.measure_facts(Finite(concepts, on), [parse_quantity(text)], Options(backend, jobs=jobs)):
                yield Certificate.about("table", {"class": concepts.stored(), **restriction, "claims": [fact.stored()]})


def _tables(seed):
    binary, narrow = random_class(seed, 11, 5), random_class(seed, 8, 3)
    ternary, partial = random_class(seed, 9, 3, labels=3), random_class(seed, 10, 4, stars=0.15)
    sparse = [tuple(int(x in pair) for x in range(5)) for pair in [(), *((x,) for x in range(5)), (0, 1), (2, 3)]]
    yield from _measured(binary, TREES + ORDERED, ("auto", "sat", "cpsat"))
    yield from _measured(sparse, [*TREES, *ORDERED, "natarajan", "graph", "good(eps=1/9, nodes=sets)"])
    yield from _measured(ternary, MULTICLASS, ("bitset", "sat"))
    yield from _measured(partial, TREES)
    yield from _measured(ternary, TEACHING + LEVELS)
    yield from _measured(random_class(seed, 8, 5), TEACHING, ("auto",))
    yield from _measured([(0, 0), (0, 2), (1, 2), (2, 2), (2, "*")], LEVELS)
    yield from _measured(narrow, STABLE)
    yield from _measured(binary, ["vc", "ds", "threshold"], on=["x3", "x0", "x1"])
    yield from _measured(ternary, ["graph", "orientation"], on=["x2", "x0"])
    yield from _measured(random_class(seed, 5, 4), SETS + APPROXIMATE)
    yield from _measured(narrow, SETS[:2] + SCHEMES)
    yield from _measured(random_class(seed, 4, 2, labels=3, stars=0.2), SCHEMES[:2])
    for rows in GAP, SINGLETONS:
        yield from _measured(
            rows, REAL + SETS + APPROXIMATE + SCHEMES[:3], ("auto", "sat", "cpsat")[: 3 - (rows is GAP)]
        )
    yield from _measured([(0,) * 3, (1,) * 3, (0, 0, 1), (1, 1, 0)], ORDERED + ["least_eps(depth=1)"])
    yield from _measured([(0, 0, 0), (1, 1, 1), (0, 1, 1)], ["threshold"])
    yield from _measured([(0, 1)], ["vc", "threshold", "compression"], ("auto",))
    for rows in SINGLETONS, [(0, 0, 1), (0, 1, 0), (1, 1, 1)]:
        yield from _measured(rows, SHIPPED)
    yield from _measured(UNFILLABLE, ["disambiguation"], ("auto",))
    yield from _measured(ternary, ["eluder"], ("auto",))
    yield certify.measure(GAP, "spread(gap=2)", define=OWN).certificate
    for question in RARER:
        yield from _measured(*question)
    with patch.object(_evidence, "_MOST_WRITTEN_OUT", 0):
        yield from _measured(ternary, ["ds", "orientation"], ("auto",))
    # Classes as small as these would be left to trying all subsets.
    with patch.object(family, "_MOST_POINTS", 0):
        for rows in random_class(seed, 5, 4), SINGLETONS, GAP:
            yield from _measured(rows, SETS)
    [entry] = certify.prove(SINGLETONS, "good(eps=1/5) <= 1").certificate.document["claims"]
    yield certificate_of(SINGLETONS, "least_eps(depth=2) >= 1/4", entry["rule"], entry["evidence"])
    yield certify.prove(binary, "vc <= littlestone and size > 3").certificate
    yield certify.prove(binary, "vc > 2", on="x1,x2,x4").certificate
    yield certify.prove(
        binary, "2 ** vc <= size and not (dual(vc) > points // 2 + 9 or littlestone % 9 == 8)"
    ).certificate
    yield certify.prove(ternary, "graph < natarajan").certificate
    yield certify.prove(GAP, "least_eps(depth=2) == 1/3").certificate


def _split(seed):
    """Small formulas count as hard, so that their refutations come in pieces."""
    solve = sat_solver.Cadical.solve

    def hasty(solver, conflicts=float("inf"), assumptions=(), effort=float("inf")):
        return None if effort == 1 else solve(solver, conflicts, assumptions, effort)

    with (
        patch.multiple(sat, PATIENCE=1, _PATIENCE_PER_CLAUSE=0),
        patch.object(sat_solver.Cadical, "solve", hasty),
        patch.object(sat_conquer, "EFFORT", 10**8),
        patch.object(pieces, "_pool", lambda function, shared, options, threads: pools.Inline(function, shared)),
    ):
        yield from _measured(random_class(seed, 9, 5), ["vc", "threshold"], ("sat",), jobs=2)


def _shortcuts(seed):
    cyclic = [
        row[i:] + row[:i] for row in ((1, 1, 0, 0, 0, 0), (1, 0, 0, 1, 0, 0), (1, 0, 0, 0, 0, 0)) for i in range(6)
    ]
    cyclic += [(0,) * 6, (1,) * 6]
    with forced("orbits"):
        yield from _measured(cyclic, ["vc", "natarajan", "graph", "pseudo", "fat(gamma=1/2)"], ("auto",))
        # On this class, counting settles no deep tree.
        yield from _measured(symmetric_class(541, 6), ["littlestone", "vcl(d=2)", "strong_vcl"], ("auto",))
        yield from _measured(symmetric_class(seed, 4), ["natarajan", "littlestone"], ("auto",))
    with forced("traces"):
        for rows in cyclic, tall_class(seed, 5):
            yield from _measured(rows, ["vc", "natarajan"], ("auto",), jobs=2)
    with forced("dominated"):
        yield from _measured(
            [row * 2 for row in cyclic], ["vc", "natarajan", "graph", "pseudo", "fat(gamma=1/2)"], ("auto",)
        )
        yield from _measured(
            [row * 2 for row in symmetric_class(541, 6)], ["littlestone", "vcl(d=2)", "strong_vcl"], ("auto",)
        )


def _structured(seed):
    """Small classes count as worth taking apart."""
    left, right = random_class(seed, 4, 3), [(0,), (1,)]
    binary, ternary = ([a + b for a in rows for b in right] for rows in (left, random_class(seed, 5, 2, labels=3)))
    sparse = [a + b for a in SINGLETONS for b in right]
    with patch.object(products, "SMALLEST", 0):
        yield from _measured(sparse, ["vc", "littlestone", "ds", "graph"], ("auto",))
        yield from _measured(ternary, ["natarajan", "graph", "littlestone", "ds"], ("auto",))
        yield from _measured(binary, ["compression", "compression(proper=True)", "compression(bits=1)"], ("auto",))
        yield certify.measure(SINGLETONS, "vc", "ds", "graph", "littlestone", "good(eps=0)").certificate
        yield certify.measure(SINGLETONS, "littlestone", "vcl(d=2)").certificate


def _searches():
    for as_rows in False, True:
        with ExitStack() as patches:
            if as_rows:
                patches.enter_context(patch.object(spaces, "FEW_WORDS", 0))
                patches.enter_context(patch.object(trials, "FEW_WORDS", 4))
            for claim, points, options in SEARCHES:
                yield certify.search(claim, points, jobs=1, **options).certificate


def tables_of_classes(seed):
    tiny = [random_class(seed + number, 6, 3) for number in range(32)]
    yield certify.table(tiny, "vc", "size - littlestone", "vcl(d=2)").certificate
    yield certify.table([tiny[0], random_class(seed, 5, 3, labels=3)], "vc", "natarajan + 1", on="x0,x2").certificate


def honest_certificates(seed):
    # Loading numba would cost more than all of these together.
    with patch.dict(os.environ, CERTIFY_IN_PROCESS="1"), patch.object(accelerate, "load_numba", cache(lambda: None)):
        halfspaces = [certify.prove(f"halfspaces({d})", claim).certificate for d, claim in HALFSPACES]
        single = [*_tables(seed), *_split(seed), *_structured(seed), *_shortcuts(seed)]
        return [*single, *_searches(), *halfspaces, *tables_of_classes(seed)]


def kind_of(document):
    """The subject and, for a lone bound, its quantity, relation and rule, and then any variant of that rule."""
    if document["about"] != "table" or len(document["claims"]) != 1:
        return (document["about"], *sorted(document.keys() & {"optimal", "complete", "proved", "refuted"}))
    claim, rule, evidence = document["claims"][0].values()
    kind = ("table", claim.split()[0].split("(")[0], claim.split()[-2], rule)
    inner = [evidence, *evidence.get("refutations", [])]
    kind += tuple(sorted({part["rule"] for part in inner if "rule" in part}))
    kind += tuple(sorted(evidence.keys() & {"pairs", "hypotheses"})) * (rule == "cases")
    return kind + ("split",) * (len(evidence.get("proofs", [])) > 1)


def every_rule():
    """Of each quantity in all of its variants that are tried here, which must be all quantities."""
    quantities = [*map(parse_quantity, TREES + MULTICLASS + ORDERED + SETS + REAL + APPROXIMATE + SCHEMES)]
    quantities += map(parse_quantity, STABLE + TEACHING + LEVELS + SHIPPED)
    assert {quantity.name for quantity in quantities} == families().keys()
    sides = [(q.name, *side) for q in quantities for side in ((">=", q.at_least), ("<=", q.at_most))]
    sides += [(q.name, "<=", ["product"]) for q in quantities if added_parameters(q) is not None]
    return {("table", name, relation, rule) for name, relation, rules in sides for rule in rules}
