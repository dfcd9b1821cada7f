"""With each shortcut of the search and without it, every tree quantity has the same value."""

import pytest
from oracles import trees
from shortcuts import forced, symmetric_class, tall_class, with_spare_points
from support import entry_of, random_class

import certify
from certify import kernels

TOTAL = ["graph", "pseudo", "fat(gamma=1/2)", "fat(gamma=1)"]
BINARY = ["vc", "vcl(d=1)", "vcl(d=2)", "vcl(d=3)", "strong_vcl"]


def quantities_of(rows):
    cells = {cell for row in rows for cell in row}
    return ["littlestone", "natarajan"] + TOTAL * ("*" not in cells) + BINARY * (len(cells - {"*"}) <= 2)


def rules_that_agree(rows, rule, jobs=1, also=()):
    """The quantities that were refuted by the rule."""
    used = set()
    for quantity in quantities_of(rows):  # one at a time, or else some bounds would follow from others
        ordinary = certify.measure(rows, quantity)
        with forced(rule, *also):
            clever = certify.measure(rows, quantity, jobs=jobs)
        assert clever.value == ordinary.value, (quantity, rows)
        assert entry_of(ordinary.certificate, "<=")["rule"] != rule
        used |= {quantity} if entry_of(clever.certificate, "<=")["rule"] == rule else set()
    return used


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    monkeypatch.setenv("CERTIFY_IN_PROCESS", "1")


def test_symmetry_on_and_off():
    used = set().union(*(rules_that_agree(symmetric_class(seed), "orbits", 1 + seed % 2) for seed in range(60)))
    assert used == {"littlestone", "natarajan", *TOTAL, *BINARY}


def test_merging_on_and_off():
    used = set().union(*(rules_that_agree(tall_class(seed), "traces", 1 + seed % 2) for seed in range(40)))
    assert {"vc", "natarajan"} <= used


@pytest.mark.parametrize(
    ("also", "make"), [("orbits", symmetric_class), ("traces", tall_class), ("cases", symmetric_class)]
)
def test_dropping_dominated_points_on_and_off(also, make):
    classes = (with_spare_points(make(seed, 8), seed) for seed in range(40))
    used = set().union(*(rules_that_agree(rows, "dominated", also=[also]) for rows in classes))
    assert {"vc", "natarajan", "graph", "pseudo", "littlestone"} <= used


def test_a_point_is_dropped_for_one_with_fewer_stars():
    rows = random_class(0, 60, 8)
    rows = [(*row, *("*" if (h + x) % 9 == 0 else 1 - row[x] for x in range(8))) for h, row in enumerate(rows)]
    with forced("dominated"):
        result = certify.measure(rows, "vc")
    assert entry_of(result.certificate, "<=")["evidence"]["covers"].integers() == (*range(8), *range(8))


def test_interpreted_kernels_against_brute_force(monkeypatch):
    monkeypatch.setattr(kernels, "compiles", lambda steps: False)
    for seed in range(20):
        for rule, rows in ("orbits", symmetric_class(seed, 6)), ("traces", tall_class(seed, 7)):
            with forced(rule):
                values = [result.value for result in certify.measure(rows, "natarajan", "littlestone")]
            assert values == [trees.natarajan(rows), trees.littlestone(rows)]


@pytest.mark.parametrize(
    ("concepts", "value", "rule"),
    [
        ("paley(233)", 6, "orbits"),
        ("halfspaces(grid(12, 12))", 3, "orbits"),
        ("intervals(400)", 2, "traces"),
        ("random(400, 40)", 7, "dominated"),
    ],
)
def test_the_defaults_find_the_shortcut(concepts, value, rule):
    result = certify.measure(concepts, "graph" if rule == "dominated" else "vc")
    assert (result.value, result.certificate.document["claims"][1]["rule"]) == (value, rule)
