"""OR-Tools' CP-SAT, as a finder of witnesses."""

from typing import Any

import numpy as np

from ..checker.certificate import Fact
from ..checker.table import Ints
from ..encodings.formula import Program
from ..runtime.options import Options


def new_model() -> Any:
    # Imported here because it takes longer to load than most questions take to answer.
    from ortools.sat.python import cp_model

    return cp_model.CpModel()


# The next four write to the model's message, since CpModel's own methods cost more than solvers take to load it.
# There a literal is a variable's index, and ~literal is its negation.


def new_booleans(model: Any, count: int) -> Ints:
    first = len(model.proto.variables)
    if count:
        model.proto.variables.extend([model.new_bool_var("").proto] * (count - 1))
    return np.arange(first, first + count)


def add_clause(model: Any, literals: list[int]) -> None:
    model.proto.constraints.add().bool_or.literals.extend(literals)


def add_implied(model: Any, condition: int, literals: list[int]) -> None:
    constraint = model.proto.constraints.add()
    constraint.enforcement_literal.append(condition)
    constraint.bool_and.literals.extend(literals)


def add_exactly_one(model: Any, conditions: Ints, variables: Ints, lengths: Ints) -> None:
    """Each condition implies that its run of the Boolean variables, of that length, sums to 1."""
    flat, start, add = variables.tolist(), 0, model.proto.constraints.add
    for condition, length in zip(conditions.tolist(), lengths.tolist()):
        constraint = add()
        constraint.enforcement_literal.append(condition)
        linear = constraint.linear
        linear.vars.extend(flat[start : start + length])
        linear.coeffs.extend([1] * length)
        linear.domain.extend((1, 1))
        start += length


def find(program: Program, options: Options) -> Fact | None:
    """A witness, or None. None is not evidence: a backend that writes proofs has to follow."""
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = options.jobs
    solver.parameters.random_seed = options.seed % 2**31
    solver.parameters.catch_sigint_signal = False
    while solver.solve(program.model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        if not program.refine(solver):
            return program.found(solver)
    return None
