"""OR-Tools' CP-SAT, as a finder of witnesses.

`derived` makes a model of any encoding. Write one by hand only where that is measurably better.
"""

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from ..checker.core.verdict import Fact
from ..classes.table import Ints
from ..runtime.options import Options
from .formula import Block, Encoding, Model, Program, batches

# OR-Tools is imported inside the functions, because it takes longer to load than most questions take to answer.
if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver
    from ortools.sat.python.cp_model_helper import ConstraintProto


def new_model() -> "CpModel":
    from ortools.sat.python import cp_model

    return cp_model.CpModel()


# The helpers below write to the model's message, since CpModel's own methods take longer than loading it does.
# There a literal is a variable's index, and ~literal is its negation.


def new_booleans(model: "CpModel", count: int) -> Ints:
    first = len(model.proto.variables)
    if count:
        model.proto.variables.extend([model.new_bool_var("").proto] * (count - 1))
    return np.arange(first, first + count)


def runs(values: Ints, lengths: Ints) -> list[list[int]]:
    """The values cut into lists of those lengths."""
    flat, ends = values.tolist(), lengths.cumsum().tolist()
    return [flat[start:stop] for start, stop in zip([0, *ends], ends)]


def _draft() -> "ConstraintProto":
    """A constraint to refill and copy, which is five times as quick as reaching into each new one."""
    from ortools.sat.python.cp_model_helper import ConstraintProto

    return ConstraintProto()


def add_clauses(model: "CpModel", clauses: Iterable[list[int]]) -> None:
    draft, append = _draft(), model.proto.constraints.append
    literals = draft.bool_or.literals
    for clause in clauses:
        literals.clear()
        literals.extend(clause)
        append(draft)


def add_implied(model: "CpModel", implications: Iterable[tuple[int, list[int]]]) -> None:
    """Each condition implies all of its literals."""
    draft, append = _draft(), model.proto.constraints.append
    enforcement, literals = draft.enforcement_literal, draft.bool_and.literals
    enforcement.append(0)
    for condition, implied in implications:
        enforcement[0] = condition
        literals.clear()
        literals.extend(implied)
        append(draft)


def add_sums(model: "CpModel", sums: Iterable[tuple[int, list[int], list[int]]], least: int, most: int) -> None:
    """Each condition implies that its variables, times its coefficients, add up to between `least` and `most`."""
    draft, append = _draft(), model.proto.constraints.append
    enforcement, variables, coefficients = draft.enforcement_literal, draft.linear.vars, draft.linear.coeffs
    enforcement.append(0)
    draft.linear.domain.extend([least, most])
    for condition, its_variables, its_coefficients in sums:
        enforcement[0] = condition
        variables.clear()
        variables.extend(its_variables)
        coefficients.clear()
        coefficients.extend(its_coefficients)
        append(draft)


def _add_block(model: "CpModel", block: Block) -> None:
    if isinstance(block, list) or not block.all():
        clauses = chain.from_iterable(batches(block))
        add_clauses(model, ([literal - (literal > 0) for literal in clause] for clause in clauses))
    elif block.shape[1] != 2:
        add_clauses(model, map(np.ndarray.tolist, block - (block > 0)))
    else:
        # Pairs with the same first literal make one constraint. Joining longer clauses in that way slows the solver.
        firsts, seconds = (block - (block > 0))[block[:, 0].argsort(kind="stable")].T
        conditions, counts = np.unique(firsts, return_counts=True)
        add_implied(model, zip((~conditions).tolist(), runs(seconds, counts)))


def derived(encoding: Encoding) -> Program:
    """The encoding's clauses as a model, in which variable v has the index v - 1. A lazy one is refined as usual."""
    formula, model, added = encoding.formula, new_model(), 0

    def catch_up() -> None:
        nonlocal added
        new_booleans(model, formula.variable_count - len(model.proto.variables))
        for block in formula.blocks(added):
            _add_block(model, block)
        added = formula.clause_count

    def read(solver: "CpSolver") -> Model:
        return np.array([0, *solver.response_proto.solution], bool)

    def refine(solver: "CpSolver") -> bool:
        values = read(solver)
        if not encoding.refine(values):
            return False
        catch_up()
        # CP-SAT starts afresh in each round, so the last solution is its hint.
        model.clear_hints()
        model.proto.solution_hint.vars.extend(range(len(values) - 1))
        model.proto.solution_hint.values.extend(values[1:].astype(int).tolist())
        return True

    catch_up()
    return Program(model, encoding.satisfiable, lambda solver: encoding.found(read(solver)), refine)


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
