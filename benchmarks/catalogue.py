"""The rows. A large input is one that keeps its baseline busy for seconds."""

from collections.abc import Sequence

from .probes import Formula
from .tasks import Check, Export, GraphVc, Measure, Read, ReadEdges, Search, Separation, Sweep, Task, Witness

START_UP = ['measure "warmuth()" vc littlestone ds', "list"]

# A quantity, and the arguments of `random` for its small and its large class.
_QUANTITIES = [
    ("size", "20, 8", "100000, 40"),
    ("vc", "20, 8", "2000, 400, density=0.1"),
    ("littlestone", "20, 8", "3000, 400, density=0.11"),
    ("vcl(d=2)", "20, 8", "2000, 200, density=0.2"),
    ("strong_vcl", "20, 8", "2500, 1500, density=0.04"),
    ("vcl(d=1, indifferent=True)", "20, 8", "120, 20, density=0.2"),
    ("natarajan", "20, 5, labels=3", "300, 70, labels=5"),
    ("graph", "20, 5, labels=3", "800, 80, labels=4, density=0.3"),
    ("pseudo", "20, 5, labels=4", "200, 14, labels=5"),
    ("fat(gamma=1)", "20, 5, labels=5", "700, 24, labels=6"),
    ("ds", "20, 5, labels=3", "200, 26, labels=4"),
    ("ds(k=2)", "20, 5, labels=3", "200, 30, labels=5"),
    ("orientation", "20, 4, labels=3", "100000, 20, labels=3, density=0.15"),
    ("good(eps=1/4)", "20, 8, density=0.2", "130, 20, density=0.15"),
    ("good(eps=1/3, nodes=sets)", "20, 8, density=0.2", "130, 22, density=0.15"),
    ("least_eps(depth=4)", "24, 6, density=0.3", "150, 20, density=0.07"),
    ("good_set(eps=1/3)", "20, 8, density=0.3", "120, 32, density=0.21"),
    ("excellent_set(eps=1/5)", "20, 8, density=0.3", "120, 20, density=0.3"),
    ("threshold", "20, 8", "120, 28"),
    ("threshold(eps=1/4, nodes=sets)", "20, 8, density=0.2", "120, 20, density=0.2"),
    ("approx_littlestone(eps=2/9)", "20, 8, density=0.3", "120, 20, density=0.2"),
    ("approx_threshold(eps=1/50)", "20, 8, density=0.3", "120, 20, density=0.3"),
    ("teaching", "20, 8", "1200, 36"),
    ("best_teaching", "20, 8", "350, 44"),
    ("recursive_teaching", "20, 8", "350, 44"),
    ("star", "20, 8", "70, 26"),
    ("compression", "10, 5", "30, 9"),
    ("compression(labeled=False)", "10, 5", "30, 8"),
    ("hollow_star", "10, 5", "80, 17"),
    ("eluder", "10, 5", "80, 20"),
    ("non_clashing", "10, 5", "58, 30"),
    ("disambiguation", "10, 5, stars=0.2", "140, 21, stars=0.05"),
]
# A random class fails these properties at once, so their large classes are ones that have them.
_PROPERTIES = [
    ("maximum", "intervals(220)"),
    ("extremal", "intervals(70)"),
    ("intersection_closed", "rectangles(14, 14)"),
]
# The five main questions: a class to measure, and a class and bound whose whole formula is built.
_ROUTES = [
    ("vcl(d=2)", "30, 8", "300, 40", 2),
    ("ds", "40, 6, labels=4", "100, 14, labels=4", 3),
    ("natarajan", "40, 6, labels=4", "200, 20, labels=4", 4),
    ("good(eps=1/4)", "16, 7, density=0.25", "60, 14, density=0.2", 5),
    ("compression", "16, 6", "30, 8", 3),
]
# Mostly past the baselines' cap.
_HARD = [
    ("vc", "random(450, 90, seed={seed})"),
    ("vc", "random(20000, 500, density=1/15, seed={seed})"),
    ("littlestone", "rectangles(random_points(40, seed={seed}))"),
    ("natarajan", "random(1000, 23, labels=5, seed={seed})"),
    ("ds", "random(400, 23, labels=4, seed={seed})"),
    ("good(eps=2/5)", "random(130, 28, density=1/12, seed={seed})"),
    ("compression", "random(20, 12, seed={seed})"),
    ("compression(labeled=False)", "random(12, 12, seed={seed})"),
]
# Symmetric, tall, and a product.
_STRUCTURED = [
    ("vc", "paley(181)"),
    ("vc", "paley(313)"),
    ("vc", "intervals(300)"),
    ("littlestone", "intervals(150)"),
    ("vc", "halfspaces(grid(12, 12))"),
    ("vc", "product(intervals(20), paley(61))"),
]
_BACKENDS = "sat", "cpsat"


def _random(arguments: str, seed: int) -> str:
    return f"random({arguments}, seed={seed})"


def small(seed: int) -> list[Measure]:
    rows = [Measure(quantity, _random(arguments, seed)) for quantity, arguments, _ in _QUANTITIES]
    return rows + [Measure(quantity, "intervals(5)") for quantity, _ in _PROPERTIES]


def sections(seed: int) -> dict[str, Sequence[Task]]:
    tables = [_random(f"{size}, 100", seed) for size in (10_000, 100_000)]
    tiny, tree = _random("20, 8", seed), _random("1000, 60", seed)
    return {
        "Small classes": small(seed),
        "Large classes": [
            *(Measure(quantity, _random(arguments, seed)) for quantity, _, arguments in _QUANTITIES),
            *(Measure(quantity, source) for quantity, source in _PROPERTIES),
            # With seed 0, every filling has a larger VC dimension than the class, which takes a refutation.
            Measure("disambiguation", _random("100, 18, stars=0.4", seed)),
        ],
        "Hard classes": [Measure(quantity, source.format(seed=seed)) for quantity, source in _HARD],
        "Structured classes": [Measure(quantity, source) for quantity, source in _STRUCTURED],
        "Sparse classes": [
            GraphVc("vc", "grid_graph(1000, 1000)"),
            GraphVc("vc", f"power_law_graph(500000, 2000000, seed={seed})"),
        ],
        "Routes": [
            Measure(quantity, _random(arguments, seed), backend)
            for quantity, arguments, _, _ in _ROUTES
            for backend in _BACKENDS
        ],
        "Many classes": [
            Sweep(10_000, seed),
            Search("good(eps=1/3) > littlestone", 3),
            Search("compression(labeled=False) > vc", 4),
            Separation("ds >= 3 and natarajan <= 1", 3, 7),
        ],
        "Certificates": [
            Check("littlestone", tiny),
            Check("vc", _random("2000, 400, density=0.1", seed)),
            Export(tiny, "tree.html"),
            *(Export(tree, output) for output in ("tree.html", "tree.svg", "tree.tex", "referee/")),
        ],
        "Files": [
            Read(tiny),
            Read(tables[1]),
            ReadEdges(tiny),
            ReadEdges(f"power_law_graph(100000, 400000, seed={seed})"),
            *map(Witness, tables),
        ],
    }


def formulas(seed: int) -> list[Formula]:
    return [
        Formula(quantity, _random(arguments, seed), k, backend)
        for quantity, _, arguments, k in _ROUTES
        for backend in _BACKENDS
    ]
