"""A solver's kernel is plain Python over numpy arrays. numba compiles the same source once that pays."""

import os
import time
from functools import partial
from typing import TYPE_CHECKING, cast

from ..checker.core.accelerators import compiling
from ..checker.core.accelerators.compiling import (
    Function,
    Kernel,
    Variant,
    compiled,
    helper,
    inner,
    interpret,
    load_numba,
)
from ..checker.core.accelerators.instructions import (
    LANES,
    Integer,
    between,
    borrowed,
    no_counts,
    popcount,
    shift_in,
    tally,
)
from ..checker.core.accelerators.kernels import Ints, position, prepare, sort
from ..machine import in_process

if TYPE_CHECKING:
    from .compiler import Compilation

__all__ = [
    "LANES",
    "Integer",
    "between",
    "borrowed",
    "compiles",
    "helper",
    "inner",
    "load_numba",
    "no_counts",
    "popcount",
    "position",
    "runner",
    "shift_in",
    "sort",
    "tally",
    "view_runner",
]
_LOAD_SECONDS = 0.3
_STEP_SECONDS = 2e-7
_NOT_WORTH_A_WAIT = 2.0
_interpreted_seconds = 0.0


def compiles(steps: float) -> bool:
    """Whether a kernel of about `steps` steps would be compiled: when interpreting has cost as much as loading."""
    due = load_numba.cache_info().currsize or _interpreted_seconds + steps * _STEP_SECONDS > _LOAD_SECONDS
    return bool(due) and load_numba() is not None


def runner(kernel: Function, steps: float, family: str = "") -> Function:
    """`kernel`, compiled or not. If it has to be compiled, then so is the kernel of the checker's `family`."""
    meanwhile = partial(_meanwhile, steps, family)
    return cast(Function, compiled(kernel, meanwhile) if compiles(steps) else partial(_timed, kernel))


def view_runner(kernel: Function, steps: float) -> Function:
    """`runner` for a kernel that only indexes flat arrays. Interpreted, it gets memoryviews, which index faster."""

    def on_views(*arrays: Ints) -> object:
        return _timed(kernel, *[array.data for array in arrays])

    return cast(Function, compiled(kernel, partial(_meanwhile, steps, ""), on_views) if compiles(steps) else on_views)


def _timed(kernel: Kernel, *arguments: object) -> object:
    global _interpreted_seconds
    start = time.perf_counter()
    result = interpret(kernel, *arguments)
    _interpreted_seconds += time.perf_counter() - start
    return result


def _meanwhile(
    steps: float, family: str, variant: Variant, plain: Kernel, arguments: tuple[object, ...]
) -> Kernel | None:
    """Compiling takes several seconds, so a short call does not wait for it."""
    compilation = _elsewhere(variant)
    if compilation is None or not compilation.pending():
        return None
    if family:
        prepare(family)
    if steps * _STEP_SECONDS < _NOT_WORTH_A_WAIT:
        return plain
    # Beside two compilations, interpreting needs a third core, or it holds them up.
    if outcome := compilation.race(arguments, briefly=bool(family) and (os.cpu_count() or 1) < 3):
        return outcome
    compilation.wait()
    return None


def _elsewhere(variant: Variant) -> "Compilation | None":
    if in_process():
        return None
    from .compiler import compilation

    return compilation(variant)


compiling.elsewhere = _elsewhere
