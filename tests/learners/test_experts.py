import random
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from oracles import good, trees
from support import random_class

import certify
from certify.learners import GoodTreeAdversary, MultiplicativeWeights, StandardOptimal, dynamic_experts


def answers(learner, examples):
    return tuple(int(learner.after(examples[:t]).predict(x)) for t, (x, _) in enumerate(examples))


@pytest.mark.parametrize("seed", range(3))
def test_the_experts_cover_the_class(seed):
    rows, rng = random_class(seed, 10, 7), random.Random(seed)
    experts = list(dynamic_experts(rows, 6))
    assert len(experts) == sum(comb(6, i) for i in range(trees.littlestone(rows) + 1)) < 2**6
    for _ in range(8):
        points = rng.sample(range(7), 6)
        covered = {answers(expert, [(f"x{x}", 0) for x in points]) for expert in experts}
        assert covered >= {tuple(row[x] for x in points) for row in rows}


@pytest.mark.parametrize("seed", range(3))
def test_grouping_the_experts_changes_no_probability(seed):
    rows, rng = random_class(seed, 12, 5), random.Random(seed)
    examples = [(f"x{rng.randrange(5)}", rng.randrange(2)) for _ in range(7)]
    learner, labels = MultiplicativeWeights(rows, 7), [y for _, y in examples]
    wrong = np.array([answers(expert, examples) for expert in dynamic_experts(rows, 7)]) != labels
    assert len(wrong) == learner.experts
    for t, example in enumerate(examples):
        weights = learner.penalty ** wrong[:, :t].sum(axis=1)
        assert learner.after(examples[:t]).error(*example) == pytest.approx(weights @ wrong[:, t] / weights.sum())


@pytest.mark.parametrize("noise", [0, 0.2, "adaptive"])
def test_the_regret_is_within_its_bound(noise):
    H, rng, rounds = certify.load("intervals(8)"), random.Random(1), 500
    learner, mistakes, losses = MultiplicativeWeights(H, rounds), 0, np.zeros(H.size)
    for _ in range(rounds):
        x = rng.randrange(8)
        y = int(learner.error(f"x{x}", 1) > 0.5) if noise == "adaptive" else H.dense[20, x] ^ (rng.random() < noise)
        mistakes, losses = mistakes + learner.error(f"x{x}", y), losses + (H.dense[:, x] != y)
        learner = learner.after([(f"x{x}", y)])
    assert 0 < mistakes - losses.min() <= learner.regret_bound < rounds / 6
    with pytest.raises(certify.BadInput, match="have been played"):
        learner.predict("x0")


GAP = [(1, 0, 1, 1), (0, 1, 1, 1), (0, 0, 0, 1), (0, 0, 1, 0)]


@pytest.mark.parametrize(
    ("rows", "eps"), [(GAP, Fraction(1, 4)), (GAP, 0), (random_class(0, 9, 4), Fraction(2, 5)), ([(0, 1)], 0)]
)
def test_a_good_tree_forces_regret(rows, eps):
    adversary = GoodTreeAdversary(rows, eps)
    depth = adversary.depth
    assert depth == good.good(rows, eps)
    for learner in StandardOptimal(rows), MultiplicativeWeights(rows, 4), *dynamic_experts(rows, 2):
        hard, mistakes, best = adversary.against(learner), 0, 0
        for draws in product(*(P.items() for P in hard.distributions)):
            chance, examples = np.prod([w for _, w in draws]), [(x, y) for (x, _), y in zip(draws, hard.labels)]
            mistakes += chance * sum(learner.after(examples[:t]).error(*examples[t]) for t in range(depth))
            best += chance * sum(str(rows[hard.hypothesis][int(x[1:])]) != y for x, y in examples)
        assert hard.mistakes == pytest.approx(mistakes)
        assert mistakes >= depth / 2 - 1e-9
        assert hard.hypothesis_mistakes == best <= eps * depth
        assert hard.regret >= (1 / 2 - eps) * depth - 1e-9
        assert all(x in P for (x, _), P in zip(hard.draw(np.random.default_rng(0)), hard.distributions, strict=True))
