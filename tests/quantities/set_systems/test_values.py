"""The quantities' own methods give the values of brute force and of their texts."""

import pytest
from oracles import shipped
from support import all_binary_classes, random_class, verify

import certify

NAMES = ["hollow_star", "eluder", "maximum", "extremal", "intersection_closed", "disambiguation"]


def value(rows, quantity, **options):
    result = certify.measure(rows, quantity, **options)
    verify(result.certificate)
    return result.value


@pytest.mark.parametrize("name", NAMES)
def test_brute_force(name):
    classes = [[()], *all_binary_classes(2), *(random_class(seed, 2 + seed % 13, 3 + seed % 3) for seed in range(60))]
    for rows in classes:
        assert value(rows, name) == getattr(shipped, name)(rows), rows


def test_many_labels():
    for seed in range(40):
        rows = random_class(seed, 2 + seed % 11, 2 + seed % 4, 3 + seed % 2)
        assert value(rows, "eluder") == shipped.eluder(rows), rows


def test_fillings():
    above_vc = 0
    for rows in [[("*", "*")], [(1, "*"), ("*", 1)], *(random_class(seed, 6, 4, 2, 0.25) for seed in range(150))]:
        assert (found := value(rows, "disambiguation")) == shipped.disambiguation(rows), rows
        above_vc += found > certify.measure(rows, "vc").value
    assert above_vc


@pytest.mark.parametrize("source", ["intervals(5)", "small_sets(5, 2)", "rectangles(2, 3)", "random(24, 7)"])
def test_the_texts_agree(source):
    for name in NAMES:
        assert value(source, name) == value(source, name, backend="sat"), name
        assert value(source, name, on="x0,x2") == value(source, name, on="x0,x2", backend="sat"), name
    assert value(source, "dual(extremal)") == value(f"dual({source})", "extremal")


def test_the_witnesses():
    sequence = certify.measure("thresholds(3)", "eluder").witness
    assert len(sequence.points) == 3 and "the centre" in str(sequence)
    star = certify.measure("singletons(3)", "hollow_star").witness
    assert sorted(star.hypotheses) == [0, 1, 2] and "missing labeling" in str(star)
    filling = certify.measure([(0, 0), (0, 1), (1, "*")], "disambiguation").witness
    assert not filling.filled.partial and "at most 1" in str(filling)
