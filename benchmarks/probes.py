"""Measurements inside a process that has loaded the product."""

import resource
import sys
from collections.abc import Callable
from typing import Any, NamedTuple
from unittest.mock import patch

import certify

from .tasks import Task
from .timing import Timed, best, clock


class Shares(NamedTuple):
    """Seconds of one run: inside the checker, and all the rest."""

    solving: float
    checking: float


def through_python(task: Task) -> tuple[Timed, Shares]:
    from certify.runtime.options import Options
    from certify.runtime.supervisor import call

    # The first run also warms the worker that the later ones reuse.
    timed, shares = call(_instrumented, (task,), Options())
    if not task.heavy:
        function = task.python()

        def afresh() -> Timed:
            call(_forget, (), Options())
            return clock(function)

        # A second run may be the one that loads numba, so even a slow one is repeated.
        timed = best(afresh, enough=1.5)
        _, shares = call(_instrumented, (task,), Options())
    return timed, shares


def _forget() -> None:
    """A worker keeps the last groundings of a definition, which would spare a repeated call its work."""
    from certify.checker.defined.grounding import ground

    ground.cache_clear()


def _instrumented(task: Task) -> tuple[Timed, Shares]:
    """Inside a worker the product starts no other, so the checker's entries can be timed where they run."""
    from certify.asking import subjects
    from certify.checker.core import verdict

    _forget()
    checking, inside = 0.0, False

    def counted(entry: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            nonlocal checking, inside
            if inside:
                return entry(*arguments)
            inside = True
            try:
                timed = clock(lambda: entry(*arguments))
            finally:
                inside = False
            checking += timed.seconds
            return timed.value

        return run

    function = task.python()
    entries = {name: counted(getattr(verdict, name)) for name in ("check", "check_fact")}
    with patch.dict(vars(verdict), entries), patch.object(subjects, "read_table", counted(subjects.read_table)):
        timed = clock(function)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return timed._replace(peak=peak), Shares(timed.seconds - checking, checking)


def compile_kernels(tasks: list[Task]) -> None:
    """Once numba is loaded every kernel is compiled, so small inputs fill its cache for the large ones."""
    from certify.kernels import compiles

    compiles(float("inf"))
    with patch.dict("os.environ", CERTIFY_IN_PROCESS="1"):
        for task in tasks:
            task.python()()


class Formula(NamedTuple):
    """The whole formula for "is the quantity at least k?". For `good`, building it includes finding every split."""

    quantity: str
    source: str
    k: int
    backend: str

    def __str__(self) -> str:
        return f"formula for `{self.quantity} >= {self.k}` of `{self.source}` by {self.backend}"


def build_and_load(formula: Formula) -> tuple[int, float, float]:
    """The number of clauses or constraints, the seconds to build them, and the seconds to load them into the solver."""
    from ortools.sat.python import cp_model

    from certify.checker.core.claims import parse_quantity
    from certify.quantities import solver_type
    from certify.runtime.options import Options
    from certify.solving.cadical import Cadical

    quantity, concepts = parse_quantity(formula.quantity), certify.load(formula.source)

    def build() -> Any:
        solver: Any = solver_type(quantity)(concepts, quantity, Options(backend=formula.backend))
        if formula.backend == "sat":
            return solver.encoding(formula.k, lazy=False).formula
        return solver.program(formula.k, lazy=False).model

    def load() -> Timed:
        if formula.backend == "sat":
            with Cadical(0, None) as cadical:
                return clock(lambda: cadical.add(built.value.clauses()))
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = solver.parameters.symmetry_level = 0
        solver.parameters.stop_after_root_propagation = True
        return clock(lambda: solver.solve(built.value))

    build()
    built = best(lambda: clock(build))
    size = built.value.clause_count if formula.backend == "sat" else len(built.value.proto.constraints)
    return size, built.seconds, best(load).seconds
