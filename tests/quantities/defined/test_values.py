"""Definitions give the values of the built-in quantities and of brute force."""

from pathlib import Path

import pytest
from oracles import shipped
from support import BACKENDS, all_binary_classes, random_class, verify

import certify
from certify.quantities.defined import attempts
from certify.solving import sat

DIMENSIONS = Path(certify.__file__).parents[1] / "instances" / "dimensions.py"


def value(rows, quantity, **options):
    result = certify.measure(rows, quantity, **options)
    verify(result.certificate)
    return result.value


@pytest.mark.parametrize(
    ("name", "labels", "stars"),
    [("vc", 2, 0.1), ("littlestone", 2, 0.1), ("natarajan", 3, 0.1), ("ds", 3, 0), ("threshold", 2, 0)],
)
def test_built_in_quantities_as_definitions(name, labels, stars):
    classes = [random_class(seed, 1 + seed % 10, 1 + seed % 4, labels, stars * (seed % 3)) for seed in range(60)]
    values = certify.table(classes, name, f"my_{name}", define=DIMENSIONS).values
    assert [own for own, _ in values] == [defined for _, defined in values]
    assert len({own for own, _ in values}) >= 3


@pytest.mark.parametrize(
    "name", ["hollow_star", "eluder", "non_clashing", "maximum", "extremal", "intersection_closed"]
)
def test_shipped_definitions(name):
    for rows in all_binary_classes(2) + [random_class(seed, 2 + seed % 7, 3 + seed % 2) for seed in range(20)]:
        assert value(rows, name, backend="sat") == getattr(shipped, name)(rows), rows


def test_shipped_definitions_on_other_classes():
    for seed in range(15):
        binary, ternary, partial = (
            random_class(seed, 6, 4),
            random_class(seed, 6, 3, 3),
            random_class(seed, 6, 3, 2, 0.3),
        )
        assert value(binary, "non_clashing(positive=True)") == shipped.non_clashing(binary, positive=True)
        assert value(ternary, "non_clashing") == shipped.non_clashing(ternary)
        assert value(ternary, "eluder", backend="sat") == shipped.eluder(ternary)
        assert value(partial, "disambiguation", backend="sat") == shipped.disambiguation(partial)


def test_only_some_need_to_know_which_label_is_1():
    names = ["hollow_star", "disambiguation", "maximum", "extremal", "non_clashing"]
    assert certify.measure(["ab", "ba", "aa"], names) == certify.measure(["01", "10", "00"], names)
    for name in "intersection_closed", "non_clashing(positive=True)":
        with pytest.raises(certify.BadInput, match="which is 1"):
            certify.measure(["ab", "ba", "aa"], name)


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_backend_settles_every_bound(backend):
    for name, true in ("hollow_star", 4), ("non_clashing", 2), ("eluder", 4):
        for k in range(6):
            assert certify.prove("warmuth()", f"{name} >= {k}", backend=backend) == (true >= k)


def test_the_symmetries_of_the_class_lose_no_value(monkeypatch):
    decide = sat.decide

    def impatient(encoding, options, conflicts=None):
        if conflicts:
            raise sat.GaveUp
        return decide(encoding, options)

    monkeypatch.setattr(attempts.sat, "decide", impatient)
    for source in "warmuth()", "singletons(4)", "intervals(4)", "cube(3)":
        rows = [tuple(map(int, row)) for row in certify.load(source).rows]
        for name in "hollow_star", "eluder", "non_clashing", "maximum":
            assert value(rows, name, backend="sat") == getattr(shipped, name)(rows)
    [entry] = certify.prove("warmuth()", "eluder <= 4", backend="sat").certificate.document["claims"]
    [failure] = entry["evidence"]["failures"]
    assert failure["permutations"]


@pytest.mark.parametrize(("decorator", "lower"), [("@largest(monotone=True)", 35), ("@least", 36)])
def test_a_scan_with_no_end_is_unknown(decorator, lower):
    result = certify.measure(["0", "1"], "f", define=f"{decorator}\ndef f(k):\n    return {lower == 35}")
    assert (result.lower, result.upper) == (lower, None) and "no k up to 35" in result.reason
