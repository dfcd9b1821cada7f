from collections import defaultdict
from itertools import combinations, product

import numpy as np
import pytest
from support import random_class

import certify
from certify.learners import HardDistributions, OptimalRate, UniformDistributions


@pytest.mark.parametrize("d", [1, 2, 3])
def test_a_pattern_avoider_errs_on_fewer_than_d_left_out_points(d):
    learner = OptimalRate(random_class(d, 25, 5), d)
    avoider = learner.avoider(learner.subclasses.all)
    errors = []
    for word in product((0, 1), repeat=5):
        examples = list(enumerate(word))
        if not any(avoider.is_hit(dict(some)) for some in combinations(examples, d)):
            errors.append(
                sum(avoider.predict({x: y for x, y in examples if x != out}, out) != word[out] for out in range(5))
            )
    assert errors
    assert max(errors) <= d - 1


@pytest.mark.parametrize("d", [1, 2])
def test_the_error_falls_below_the_rate(d):
    H = certify.load("intervals(8)")
    learner, family, rng = OptimalRate(H, d), UniformDistributions(H), np.random.default_rng(0)

    def mean_error(n):
        return np.mean([P.error(learner.after(P.draw(n, rng))) for P in map(family.of, family.targets)])

    assert mean_error(4) > 0.1
    assert mean_error(400) <= 16 * (d - 1) / 400


def test_the_batch_size_is_the_first_at_which_most_games_are_over():
    # The first guess is 0 everywhere, so a game is over once it has met x0 with the label 1.
    sample = [("x1", 0), ("x1", 0), ("x0", 1)] * 40
    learner = OptimalRate("singletons(3)").after(sample)
    assert learner.batch_size == 3
    assert [learner.predict(f"x{x}") for x in range(3)] == ["1", "0", "0"]


def tree_class(d, depth):
    """A point for each place in a tree. A leaf's hypothesis has the labels of its path, and 0 elsewhere."""
    words = list(product((0, 1), repeat=d))
    nodes = [path for level in range(depth) for path in product(words, repeat=level)]
    return [
        [leaf[len(node)][j] * (leaf[: len(node)] == node) for node in nodes for j in range(d)]
        for leaf in product(words, repeat=depth)
    ]


def least_error(family, n):
    """Of the best of all learners, averaged over the leaves: it knows their prior and gives the likelier label."""
    mass = defaultdict(lambda: defaultdict(float))
    for P in map(family.of, family.targets):
        for *sample, test in product(range(len(P.examples)), repeat=n + 1):
            point, label = P.examples[test]
            mass[tuple(P.examples[i] for i in sample), point][label] += P.weights[[*sample, test]].prod()
    return sum(min(labels["0"], labels["1"]) for labels in mass.values()) / len(family.targets)


@pytest.mark.parametrize(
    ("rows", "d"), [(tree_class(1, 3), 1), ("thresholds(7)", 1), (tree_class(2, 2), 2), ("cube(3)", 3)]
)
def test_no_learner_beats_the_lower_bound(rows, d):
    family = HardDistributions(rows, d)
    for n in range(3):
        assert 0 < family.lower_bound(n) <= least_error(family, n) + 1e-12
    if len(family.nodes) == 1:
        assert family.lower_bound(2) == pytest.approx(least_error(family, 2))


@pytest.mark.parametrize(("d", "depth"), [(1, 3), (2, 2)])
def test_each_later_node_has_a_sample_size_at_which_it_costs_d_over_100n(d, depth):
    family = HardDistributions(tree_class(d, depth), d)
    weights = family.node_weights
    assert (weights[:-1] / weights[1:]).tolist() == [2] * (len(weights) - 1)
    for index, weight in enumerate(weights[1:], 1):
        n = max(1, int(d / (8 * weight)))
        assert weight / 2 * (1 - weight / d - weights[index + 1 :].sum()) ** n >= d / (100 * n)
    assert all(np.array_equal(family.of(h).weights, weights.repeat(d) / d) for h in family.targets)


def test_a_class_without_a_tree_has_no_hard_distribution():
    with pytest.raises(certify.BadInput, match="shatters no 2 points"):
        HardDistributions("thresholds(5)", 2)
