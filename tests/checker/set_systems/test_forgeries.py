"""A false claim against each condition of the rules for set systems."""

from itertools import product

import pytest
from oracles import shipped
from support import (
    all_binary_classes,
    assert_rejected,
    certificate_of,
    clausal_evidence,
    entry_of,
    random_class,
    verify,
)

import certify

CHAIN = [(0, 0, 0), (0, 0, 1), (0, 1, 1), (1, 1, 1)]  # eluder = 3, hollow_star = 2, and it is maximum
SQUARE = [(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 0)]  # Its size is Sauer's bound for 1, but vc = 2.
PARTIAL = [(0, 0), (0, 1), (1, "*")]  # disambiguation = 1
SEQUENCE = {"centre": 0, "points": ["x0", "x1", "x2"], "hypotheses": [3, 2, 1]}


def vc_fact(rows, relation):
    return entry_of(certify.measure(rows, "vc").certificate, relation)


def filling(rows):
    return {"filled": certify.load(rows).stored(), "vc": vc_fact(rows, "<=")}


def test_the_honest_evidence_is_accepted():
    verify(certificate_of(CHAIN, "eluder >= 3", "sequence", SEQUENCE))
    verify(certificate_of(CHAIN, "hollow_star >= 2", "star", {"points": ["x0", "x1"], "hypotheses": [0, 3]}))
    verify(certificate_of(CHAIN, "maximum >= 1", "sauer", {"vc": vc_fact(CHAIN, "<=")}))
    verify(certificate_of(SQUARE, "maximum <= 0", "sauer", {"vc": vc_fact(SQUARE, ">=")}))
    verify(certificate_of(PARTIAL, "disambiguation <= 1", "filling", filling([(0, 0), (0, 1), (1, 1)])))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"centre": 1}, "does not first differ"),
        ({"centre": -4}, "whole number"),
        ({"points": ["x2", "x1", "x0"], "hypotheses": [1, 2, 3]}, "hypothesis 2 does not first differ"),
        ({"points": ["x0", "x0", "x2"], "hypotheses": [3, 3, 1]}, "hypothesis 3 does not first differ"),
        ({"points": ["x0", "x1"]}, "3 entries"),
        ({"hypotheses": [3, 2]}, "3 entries"),
        ({"hypotheses": [3, 2, 4]}, "below 4"),
    ],
)
def test_sequence(change, message):
    assert_rejected(CHAIN, "eluder >= 3", "sequence", SEQUENCE | change, message)


@pytest.mark.parametrize(
    ("rows", "points", "hypotheses", "message"),
    [
        ([(0,), (1,)], ["x0", "x0"], [0, 1], "distinct"),
        (SQUARE, ["x0", "x1"], [2, 1], "gives the labeling"),
        (CHAIN, ["x0", "x1", "x2"], [0, 3, 3], "at its own point alone"),
    ],
)
def test_star(rows, points, hypotheses, message):
    assert_rejected(
        rows, f"hollow_star >= {len(points)}", "star", {"points": points, "hypotheses": hypotheses}, message
    )


def accepted(rows, claim, rule):
    try:
        return bool(verify(certificate_of(rows, claim, rule, {})))
    except certify.Rejected:
        return False


@pytest.mark.parametrize(("name", "labels"), [("eluder", 2), ("eluder", 3), ("hollow_star", 2)])
def test_a_search_accepts_just_the_true_bounds(name, labels):
    for rows in all_binary_classes(2) + [random_class(seed, 2 + seed % 13, 3 + seed % 3, labels) for seed in range(80)]:
        value = getattr(shipped, name)(rows)
        assert [k for k in range(7) if accepted(rows, f"{name} <= {k}", "search")] == [*range(value, 7)], rows


@pytest.mark.parametrize("name", ["extremal", "intersection_closed"])
def test_a_test_accepts_just_the_true_bounds(name):
    for rows in all_binary_classes(3):
        value, bounds = getattr(shipped, name)(rows), ("<= 0", "<= 1", ">= 1", ">= 2")
        assert [accepted(rows, f"{name} {bound}", "test") for bound in bounds] == [not value, True, value, False], rows


@pytest.mark.parametrize("value", ["-1", "1/2", "inf"])
def test_a_bound_is_a_whole_number(value):
    """The rules count on it. The cube has no hollow star at all, and these three rows are not extremal."""
    for rows, name, rule in [
        ([*product((0, 1), repeat=2)], "hollow_star", "search"),
        ([(0, 0, 1), (0, 1, 0), (1, 0, 0)], "extremal", "test"),
    ]:
        assert accepted(rows, f"{name} <= 0", rule)
        assert_rejected(rows, f"{name} <= {value}", rule, {}, "cannot have the bound")


def test_intersections_are_of_the_ones_whatever_their_code():
    certificate = certificate_of([(0, 1), (1, 0), (1, 1)], "intersection_closed >= 1", "test", {})
    rows = [["0", "1"], ["1", "0"], ["1", "1"]]
    certificate.document["class"] = {"points": ["x0", "x1"], "labels": ["1", "0"], "rows": rows}
    with pytest.raises(certify.Rejected, match="is not intersection_closed"):
        verify(certificate)


def test_sauer():
    for rows, claim, fact, message in [
        (CHAIN, "maximum >= 2", vc_fact(CHAIN, "<="), "0 or 1"),
        (CHAIN, "maximum <= 0", vc_fact(CHAIN, ">="), "reaches Sauer's bound"),
        (CHAIN, "maximum <= 0", vc_fact(CHAIN, "<="), "needs a bound vc >="),
        (CHAIN, "maximum <= 0", vc_fact(SQUARE, ">="), "not on side"),
        (CHAIN, "maximum <= 0", entry_of(certify.measure(CHAIN, "littlestone").certificate, ">="), "needs a bound vc"),
        (SQUARE, "maximum >= 1", vc_fact(SQUARE, "<="), "below Sauer's bound"),
        (SQUARE, "maximum >= 1", vc_fact(SQUARE, "<=") | {"claim": "vc <= 1"}, "vc <= 1"),
    ]:
        assert_rejected(rows, claim, "sauer", {"vc": fact}, message)


def test_filling():
    square, one = [*product((0, 1), repeat=2)], [(0, 0)]
    for rows, k, evidence, message in [
        (PARTIAL, 0, filling([(0, 0), (0, 1), (1, 1)]), "too large"),
        (PARTIAL, 0, filling(one), "nothing that agrees with hypothesis 1"),
        (PARTIAL, 0, filling([("a", "a")]), "nothing that agrees with hypothesis 0"),
        (PARTIAL, 0, filling([(0,)]), "same points"),
        (PARTIAL, 1, filling(PARTIAL), r"no \*"),
        (square, 0, filling(square) | {"vc": vc_fact(one, "<=")}, "vc <= 0"),
        (square, 2, filling(square) | {"vc": vc_fact(square, ">=")}, "needs a bound vc <="),
        (square, 2, filling(square) | {"filled": certify.load([*square, (2, 2)]).stored()}, "binary"),
    ]:
        assert_rejected(rows, f"disambiguation <= {k}", "filling", evidence, message)


LACKS = [[1 + pattern, "lacks", [0, 1], pattern] for pattern in range(4)]
VARIABLES = [*LACKS, [5, "one", 2, 1], [6, "one", 0, 0], [7, "lacks", [1, 0], 3], [8, "lacks", [0, 1], 0]]


@pytest.mark.parametrize(
    ("clause", "message"),
    [
        (["unshattered", [1, 2, 3]], "every pattern"),
        (["unshattered", [1, 2, 3, -4]], "every pattern"),
        (["unshattered", [1, 2, 3, 7]], "every pattern"),
        (["unshattered", [1, 2, 3, 8]], "every pattern"),
        (["differs", [-4], 0], "may differ"),
        (["differs", [-4], 2], "may differ"),
        (["differs", [-4, 5], 2], "may differ"),
        (["differs", [-2, -5], 2], "may differ"),
        (["differs", [-2, -6], 0], "may differ"),
        (["differs", [-1], 3], "below 3"),
        (["differs", [1], 0], "must negate 1"),
    ],
)
def test_clauses_about_patterns(clause, message):
    assert_rejected(PARTIAL, "disambiguation >= 2", "patterns", clausal_evidence(VARIABLES, [clause]), message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([[0], 0], "must list 2 points"),
        ([0, 0], "must list 2 points"),
        ([[0, 2], 0], "below 2"),
        ([[0, 1], 4], "more bits"),
        ([[0, 1], -1], "whole number"),
        ([[0, 1]], "points and a pattern"),
    ],
)
def test_variables_about_patterns(arguments, message):
    evidence = clausal_evidence([[1, "lacks", *arguments]], [])
    assert_rejected(PARTIAL, "disambiguation >= 2", "patterns", evidence, message)
