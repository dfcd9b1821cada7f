from itertools import combinations_with_replacement, product

import pytest
from oracles import trees
from support import random_class

import certify
from certify.learners import PatternStrategy, StandardOptimal, TreeAdversary
from certify.learners.subclasses import Subclasses


def fitting(rows, examples):
    return [row for row in rows if all(str(row[int(x[1:])]) == y for x, y in examples)]


def most_mistakes(learner, rows):
    """Over all sequences that some row fits; an example that removes no row changes nothing."""
    best = 0
    for x, column in enumerate(zip(*rows)):
        for label in set(column) - {"*"}:
            rest = [row for row in rows if row[x] == label]
            wrong = learner.predict(f"x{x}") != str(label)
            assert len(rest) < len(rows) or not wrong
            if len(rest) < len(rows):
                best = max(best, wrong + most_mistakes(learner.after([(f"x{x}", label)]), rest))
    return best


@pytest.mark.parametrize(("seed", "labels", "stars"), [(0, 2, 0), (1, 2, 0), (2, 3, 0), (3, 4, 0), (4, 2, 0.2)])
def test_the_standard_optimal_algorithm_errs_as_often_as_the_dimension(seed, labels, stars):
    rows = random_class(seed, 14, 4, labels, stars)
    learner = StandardOptimal(rows)
    assert most_mistakes(learner, rows) == learner.mistake_bound == trees.littlestone(rows)


def test_it_follows_the_dimension_and_not_the_majority():
    singletons = [(0, 0, 0, *(int(i == j) for j in range(6))) for i in range(6)]
    square = [(1, a, b, *[0] * 6) for a in (0, 1) for b in (0, 1)]
    assert StandardOptimal(singletons + square).predict("x0") == "1"


@pytest.mark.parametrize("d", [1, 2])
def test_depths_of_subclasses(d):
    rows = random_class(d, 40, 6)
    subclasses = Subclasses(rows, d)
    for subclass in range(1, subclasses.all, subclasses.all // 12):
        assert subclasses.depth(subclass) == trees.vcl([row for h, row in enumerate(rows) if subclass >> h & 1], d)
    assert subclasses.depth(0) == -1


@pytest.mark.parametrize(("seed", "d"), [(0, 1), (1, 1), (2, 2), (3, 2), (4, 3)])
def test_the_learner_wins_the_online_game_in_the_round_after_the_depth(seed, d):
    rows = random_class(seed, 60 if d > 1 else 14, 5)
    moves = list(combinations_with_replacement([f"x{x}" for x in range(5)], d))

    def longest(strategy, left):
        assert strategy.won == (not left)
        if not left:
            return 0
        return 1 + max(longest(strategy.after(m), fitting(left, [*zip(m, strategy.pattern(m))])) for m in moves)

    strategy = PatternStrategy(rows, d)
    assert longest(strategy, rows) - 1 == strategy.depth == trees.vcl(rows, d)


@pytest.mark.parametrize("d", [1, 2])
def test_few_forbidden_patterns_come_true(d):
    rows = random_class(7, 50, 6)
    start = PatternStrategy(rows, d)
    for row in rows:
        strategy, hits = start, 0
        for columns in product(range(6), repeat=d):
            points, labels = [f"x{x}" for x in columns], tuple(str(row[x]) for x in columns)
            hit, following = strategy.pattern(points) == labels, strategy.after(points, labels)
            assert (following.version_space != strategy.version_space) == hit
            strategy, hits = following, hits + hit
        assert hits <= start.depth


def test_at_size_1_the_forbidden_label_is_the_one_that_is_not_predicted():
    rows = random_class(5, 30, 7)
    for point in certify.load(rows).points:
        assert PatternStrategy(rows, 1).pattern([point]) != (StandardOptimal(rows).predict(point),)


@pytest.mark.parametrize(("d", "labels"), [(1, 2), (1, 3), (2, 2), (6, 2)])
def test_the_adversary_lasts_as_long_as_the_depth(d, labels):
    rows = random_class(3, 45, 6, labels)

    def walk(adversary, left, rounds):
        assert rows[adversary.hypothesis] in left
        assert len(adversary.choices) == (2**d if rounds else 0)
        for pattern in adversary.choices:
            walk(adversary.after(pattern), fitting(left, [*zip(adversary.points, pattern)]), rounds - 1)

    walk(TreeAdversary(rows, d), rows, trees.vcl(rows, d))


def test_a_class_with_one_label_still_has_a_pattern_to_forbid():
    strategy = PatternStrategy([[0, 0]], 1)
    assert strategy.pattern(["x0"]) == ("1",)
    assert strategy.after(["x0"]).won


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: StandardOptimal("cube(2)").predict("y"), "no point 'y'"),
        (lambda: StandardOptimal("cube(2)").after([("x0", 2)]), "no label '2'"),
        (lambda: PatternStrategy("hexagon()", 1), "binary"),
        (lambda: PatternStrategy("cube(2)", 0), "d must be"),
        (lambda: PatternStrategy("cube(2)", 17), "at most 16"),
        (lambda: PatternStrategy("cube(2)", 2).pattern("x0"), "list of 2 points"),
        (lambda: PatternStrategy("cube(2)", 1).after(["x0"], []), "a label for each"),
        (lambda: TreeAdversary("cube(2)", 2).after([0, 0]).after([0, 0]), "no branch"),
    ],
)
def test_bad_input(action, message):
    with pytest.raises(certify.BadInput, match=message):
        action()
