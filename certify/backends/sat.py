"""Deciding an encoding with CaDiCaL: a model, or an LRAT refutation of the clauses that matter."""

import math
from typing import Any

from ..checker.blob import Blob
from ..checker.certificate import Fact
from ..checker.table import Ints
from ..encodings.formula import Encoding, Formula
from ..errors import Unknown
from ..runtime.options import Options
from .sat_solver import Cadical


class GaveUp(Unknown):
    """The caller's budget of conflicts is spent, as opposed to a limit that the user set."""


def decide(encoding: Encoding, options: Options, conflicts: int | None = None) -> Fact:
    """The fact that the encoding proves. Raises Unknown once `conflicts` are spent, over all rounds of refinement."""
    formula = encoding.formula
    with Cadical(options.seed, options.proof_bytes) as solver:
        while True:
            solver.add(formula.clauses(solver.clause_count))
            satisfiable = solver.solve(math.inf if conflicts is None else conflicts - solver.conflicts)
            if satisfiable is None:
                raise GaveUp(f"the SAT solver gave up after {conflicts:,} conflicts")
            if not satisfiable:
                used, proof = solver.refutation()
                return encoding.refuted(evidence(formula, used, [{"cube": [], "lrat": proof}]))
            model = solver.model(formula.variable_count)
            if not encoding.refine(model):
                return encoding.found(model)


def evidence(formula: Formula, used: Ints, proofs: list[dict[str, Any]]) -> dict[str, Any]:
    return {"formula": Blob.of_json(formula.stored(used.tolist())), "proofs": proofs}
