"""OR-Tools' CP-SAT, as a finder of witnesses."""

from typing import Any

from ..checker.certificate import Fact
from ..encodings.formula import Program
from ..runtime.options import Options


def new_model() -> Any:
    # Imported here because it takes longer to load than most questions take to answer.
    from ortools.sat.python import cp_model

    return cp_model.CpModel()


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
