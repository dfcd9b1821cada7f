from itertools import combinations
from math import comb

import pytest
from oracles import neighbours, trees
from support import random_class

import certify
from certify.learners import ListPredictor, OneInclusion


def left_out(learner, row, points):
    """For each point, the learner that has seen the others, and the example."""
    examples = [(f"x{x}", row[x]) for x in points]
    return [(learner.after(other for other in examples if other != example), example) for example in examples]


def most_errors(learner, rows, points):
    return max(sum(seen.error(*example) for seen, example in left_out(learner, row, points)) for row in rows)


@pytest.mark.parametrize(("seed", "labels", "k"), [(0, 2, 1), (1, 2, 1), (2, 3, 1), (3, 3, 1), (4, 3, 2)])
def test_leave_one_out_errors_are_the_orientation(seed, labels, k):
    rows = random_class(seed, 9, 4, labels)
    learner = OneInclusion(rows, k)
    for points in (*combinations(range(4), 2), *combinations(range(4), 3), range(4)):
        words = list({tuple(row[x] for x in points) for row in rows})
        errors = most_errors(learner, rows, points)
        assert errors == neighbours.orientation(words, k)
        assert errors <= (trees.vc(rows) if labels == 2 else trees.littlestone(rows))


def test_singletons_cost_one_error_where_a_consistent_learner_may_pay_all():
    H = certify.load("singletons(9)")
    assert most_errors(OneInclusion(H), H.rows, range(6)) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_list_misses_at_most_ds_points(seed):
    rows = random_class(seed, 22, 5, 3 + seed)
    learner, ds = ListPredictor(rows), neighbours.ds(rows)
    assert learner.dimension == ds < 5
    for size in ds + 1, 5:
        assert most_errors(learner, rows, range(size)) <= ds
        for seen, (point, _) in left_out(learner, rows[0], range(size)):
            assert 1 <= len(seen.labels(point)) <= comb(size - 1, ds)


def test_a_list_may_hold_several_labels():
    H = certify.load(random_class(0, 12, 5))
    learner = ListPredictor(H)
    lists = [seen.labels(x) for row in H.rows for seen, (x, _) in left_out(learner, row, range(5))]
    assert ["0", "1"] in lists


def test_bad_input():
    with pytest.raises(certify.BadInput, match="no hypothesis fits"):
        OneInclusion("cube(2)").after([("x0", 0), ("x0", 1)])
    with pytest.raises(certify.BadInput, match=r"without \*"):
        OneInclusion([[0, "*"], [1, 1]])
