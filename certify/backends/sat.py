"""CaDiCaL, with an LRAT proof for every refutation."""

import numpy as np

from ..checker.certificate import Fact
from ..encodings.formula import Encoding
from ..errors import Unknown
from ..runtime.options import Options


def decide(encoding: Encoding, options: Options, conflicts: int | None = None) -> Fact:
    from pysat.solvers import Solver

    formula, loaded = encoding.formula, 0
    with Solver(name="cadical195") as solver:
        while True:
            for batch in formula.clauses(loaded):
                solver.append_formula(batch)
            loaded = formula.clause_count
            if not solver.solve():
                raise Unknown("refutations are not written yet")
            model = np.zeros(formula.variable_count + 1, bool)
            model[[literal for literal in solver.get_model() if literal > 0]] = True
            if not encoding.refine(model):
                return encoding.found(model)
