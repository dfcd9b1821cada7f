"""Reading a class within the limits."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..checker.core.quantity import Quantity, families
from ..classes.concept_class import ConceptClass
from ..classes.load import load
from ..errors import Unknown
from ..machine import in_process
from ..quantities import solver_type
from ..runtime.crew import prepare_worker
from ..runtime.options import Options
from ..runtime.supervisor import Stop, call
from ..runtime.worker import inside

_SIZEABLE_FILE, _LARGE_FILE = 1 << 18, 20 << 20


class Source(NamedTuple):
    """A class that is still to be read, the options for that, and whom to tell when it has been."""

    name: str | os.PathLike[str]
    reading: dict[str, object]
    announce: Callable[[ConceptClass], None] = lambda concepts: None


def read(concepts: object, options: Options) -> ConceptClass:
    """Raises Unknown at a limit."""
    if not isinstance(concepts, Source | str | os.PathLike):
        return load(concepts)
    name, reading, announce = concepts if isinstance(concepts, Source) else Source(concepts, {})
    if options.time_limit or options.memory_limit or _may_be_slow(name):
        whole, merged, notes = call(_load, (name, reading), options)
        whole.merged, whole.notes = merged, notes
    else:
        whole = load(name, **reading)
    announce(whole)
    return whole


def prepare_for(concepts: object, quantities: Sequence[Quantity], options: Options) -> None:
    """While a sizeable file is read here, the worker can load on another core what the quantities will need."""
    name = concepts.name if isinstance(concepts, Source) else concepts
    if not isinstance(name, str | os.PathLike) or not os.path.isfile(name):
        return
    limited = options.time_limit or options.memory_limit
    read_here = _SIZEABLE_FILE < os.path.getsize(name) <= _LARGE_FILE and not limited
    if read_here and options.jobs > 1 and options.backend in ("auto", "bitset") and not (in_process() or inside()):
        with suppress(Unknown):  # The run will say that no worker can be started.
            prepare_worker(_load_solvers, [quantity for quantity in quantities if quantity.name in families()])


def _load_solvers(quantities: Sequence[Quantity]) -> None:
    if [quantity for quantity in quantities if solver_type(quantity).compiled]:
        from ..kernels import load_numba

        load_numba()


def read_unless_stopped(concepts: object, options: Options) -> ConceptClass | Stop:
    try:
        return read(concepts, options)
    except Unknown as limit:
        return Stop(f"{limit} before the class was read")
    except KeyboardInterrupt:
        return Stop("interrupted before the class was read", interrupted=True)


def _may_be_slow(name: str | os.PathLike[str]) -> bool:
    """Ctrl-C cannot cut into a long call of numpy, but it can end a worker.

    Sending a class back from one costs time, so a small file is read here. A short expression can name any class.
    """
    if os.path.exists(name):
        return os.path.getsize(name) > _LARGE_FILE
    return name != "-"


def _load(name: str | os.PathLike[str], reading: dict[str, object]) -> tuple[ConceptClass, int, tuple[str, ...]]:
    whole = load(name, **reading)
    return whole, whole.merged, whole.notes
