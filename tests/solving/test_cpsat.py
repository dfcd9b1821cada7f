"""CP-SAT models on their own. Through `measure`, one that wrongly had no solution would be covered by the fallback."""

import numpy as np
import pytest
from formulas import encoding_of, random_clauses, satisfiable, verdict
from support import certificate_of, verify

import certify
from certify.checker.core.claims import parse_quantity
from certify.quantities import solver_type
from certify.runtime.options import Options
from certify.solving import cpsat


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("natarajan", "14, 3, labels=3, stars=0.1"),
        ("vcl(d=1, indifferent=True)", "7, 4"),
        ("ds", "14, 3, labels=4, stars=0.1"),
        ("ds(k=2)", "30, 3, labels=4"),
        ("compression", "7, 3, labels=3"),
        ("compression(labeled=False)", "7, 3"),
        ("approx_threshold(eps=1/9)", "5, 4"),
    ],
)
def test_a_model_has_a_solution_exactly_when_there_is_a_witness(text, cells, seed):
    concepts, quantity = certify.load(f"random({cells}, seed={seed})"), parse_quantity(text)
    value, options = certify.measure(concepts, text, jobs=1).value, Options(jobs=1)
    solver = solver_type(quantity)(concepts, quantity, options)
    for k in max(value, 1), value + 1:
        fact = cpsat.find(solver.program(k, lazy=False), options)
        assert (fact is not None) == ((value >= k) == (solver.witnessed == ">="))
        if fact:
            verify(certificate_of(concepts, **fact.stored()))


@pytest.mark.parametrize("lazy", [0, 8])
def test_a_derived_model_has_a_solution_exactly_when_the_formula_has(lazy):
    outcomes = set()
    for seed in range(30):
        clauses = random_clauses(seed, 5, 14, (1, 2, 3, 3, 4))
        fact = cpsat.find(cpsat.derived(encoding_of(clauses[lazy:], clauses[:lazy])), Options(jobs=1))
        assert (fact is not None and verdict(fact, clauses)) == satisfiable(clauses, 5)
        outcomes.add(fact is None)
    assert outcomes == {False, True}


def test_derived_from_no_clause_and_from_the_empty_one():
    assert verdict(cpsat.find(cpsat.derived(encoding_of([])), Options(jobs=1)), [])
    assert cpsat.find(cpsat.derived(encoding_of([[1], []])), Options(jobs=1)) is None


@pytest.mark.parametrize(("width", "count"), [(2, 0), (2, 9), (3, 22)])
def test_an_array_of_short_clauses_keeps_its_meaning(width, count):
    outcomes = set()
    for seed in range(40):
        rng, encoding = np.random.default_rng(seed), encoding_of([[4, -4]])
        block = rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], (count, width))
        encoding.formula.add_many("given", block)
        fact = cpsat.find(cpsat.derived(encoding), Options(jobs=1))
        assert (fact is not None and verdict(fact, block.tolist())) == satisfiable(block.tolist(), 4)
        outcomes.add(fact is None)
    assert outcomes == {False, count > 0}
