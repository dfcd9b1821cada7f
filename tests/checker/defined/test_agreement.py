"""Python, the evaluator, the circuit and the clauses agree on random definitions, in whatever order the table is."""

import random
from collections import Counter
from itertools import combinations, product

import pytest
from oracles.defined import random_definition, results
from support import random_class, verify

import certify
from certify.checker.core.table import read_table
from certify.checker.defined.definitions import UserDefined
from certify.checker.defined.grounding import Grounding
from certify.checker.defined.question import Question
from certify.checker.defined.values import Mistake
from certify.checker.defined.witness import require_true


def tiny_class(seed):
    rng = random.Random(seed)
    return random_class(seed, 3, rng.randint(2, 3), rng.randint(2, 3), rng.choice([0, 0, 0.2]))


def outcomes(circuit):
    def options(choice):
        names = [*choice.inputs]
        return [[*part] for r in range(len(names) + 1) for part in combinations(names, r)] if choice.subset else names

    for made in product(*map(options, circuit.choices)):
        yield {choice.place: option for choice, option in zip(circuit.choices, made)}


def by_circuit(circuit, k, made):
    true = {True}
    for choice in circuit.choices:
        names = made[choice.place] if choice.subset else [made[choice.place]]
        true |= {node if name in names else node.negation for name, node in choice.inputs.items()}
    for node in circuit.built:
        if node.parts:
            true.add(node if sum(part in true for part in node.parts) >= node.least else node.negation)
    return "raises" if circuit.raises in true else circuit.returns[k] in true


def by_evaluator(question, k, made):
    try:
        require_true(question, k, made)
    except Mistake:
        return "raises"
    except certify.Rejected as error:
        assert "does not return true" in str(error)
        return False
    return True


def compare(seed, text=None):
    text, rows, k = text or random_definition(seed), tiny_class(seed), seed % 3
    question = Question.of(read_table(certify.load(rows).in_place()), UserDefined(text))
    expected, counts = results(text, "invented", rows, k), Counter()
    try:
        circuit = Grounding(question, (k,))
    except Mistake:
        assert expected.keys() == {"raises"}, (seed, text)
        return expected
    for made in outcomes(circuit):
        counts[result := by_evaluator(question, k, made)] += 1
        assert by_circuit(circuit, k, made) == result, (seed, text, made)
    assert counts == expected, (seed, text, rows)
    return expected


@pytest.mark.parametrize("batch", range(4))
def test_every_outcome(batch):
    seen = Counter(frozenset(compare(seed)) for seed in range(100 * batch, 100 * batch + 100))
    assert seen[frozenset([True, False])] > 15 and any("raises" in kinds for kinds in seen)


@pytest.mark.parametrize(
    "body",
    [
        "c = choose([-1, +1]); return +c > 0",
        "c = choose(range(3)); return c * [k] == [1]",
        "p, q = choose([range(2), (1, 0), [2, 2]]); return p < q",
        "c = choose([None, (0, 1), (1, 0, 0)]); return c is not None and any(p < q for p, q in [c])",
        "S = subset({None, (0, 1)}); return any(p < q for p, q in S)",
        "n = choose(range(4)); return {i: i + n for i in range(n)}[1] == 3",
        "d = {i: choose(range(2)) for i in [0, 1, 0]}; return d[0] < d[1]",
        "c = choose([0, 1]); return {p: p for p in [c, 1 - c]}[0]",
        "a, b, g = choose(X), choose(X), choose(H); return {p: g(p) for p in [a, b] if g(p) != 0}[a] == 1",
        "x = [choose(X), choose(X)]; d = {p: choose([0, 1]) for p in x}; return d[x[0]] != d[x[1]]",
        "c = choose([0, 1]); return len(subsets([c, 1 - c], 1)) == c + 1",
    ],
)
def test_rarer_forms(body):
    for seed in range(6):
        assert compare(seed, f"@least\ndef invented(k):\n    {body}\n")


def test_a_repeated_comparison_raises_under_each_of_its_guards():
    body = "x, c, d = choose(X), choose([0, 1]), choose([0, 1]); v = x if c else 0; return (d and v == 0) or v == 0"
    table = read_table(certify.load(["00", "01"]).in_place())
    circuit = Grounding(Question.of(table, UserDefined(f"@least\ndef invented(k):\n    {body}\n")), (0,))
    assert Counter(by_circuit(circuit, 0, made) for made in outcomes(circuit)) == {"raises": 4, True: 4}


def test_nothing_to_choose_leaves_nothing_to_unpack():
    text = "@holds\ndef invented():\n    a, b = choose({(x, z) for x in X for z in X if x != z})\n    return True"
    assert [measured(rows, text) for rows in (["0", "1"], ["00", "01"])] == [0, 1]


def measured(rows, text, **options):
    try:
        result = certify.measure(rows, "invented", define=text, **options)
    except certify.BadInput:
        return "raises"
    verify(result.certificate)
    return result.value


@pytest.mark.parametrize("seed", range(1000, 1060))
def test_the_value_does_not_depend_on_the_order_of_the_table(seed):
    text, rows, rng = random_definition(seed, "@least(up_to=2)"), tiny_class(seed), random.Random(seed)
    expected = float("inf")
    for k in 2, 1, 0:
        counts = results(text, "invented", rows, k)
        expected = "raises" if counts["raises"] else k if counts[True] else expected
    columns = rng.sample(range(len(rows[0])), len(rows[0]))
    shuffled = [[row[x] for x in columns] for row in rng.sample(rows, len(rows))]
    assert measured(rows, text) == measured(shuffled, text) == expected, text
