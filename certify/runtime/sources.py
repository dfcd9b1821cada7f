"""Reading a class within the limits."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..checker.certificate import Certificate
from ..checker.language import Quantity
from ..classes.concept_class import ConceptClass
from ..classes.load import load
from ..errors import Interrupted, Unknown
from ..results import Findings
from .options import Options
from .supervisor import Stop, call

_LARGE_FILE = 20 << 20


class Source(NamedTuple):
    """A class that is still to be read, the options for that, and whom to tell when it has been."""

    name: Any
    reading: dict[str, Any]
    announce: Callable[[ConceptClass], None] = lambda concepts: None


def read(concepts: Any, options: Options) -> ConceptClass:
    """Raises Unknown at a limit."""
    if not isinstance(concepts, Source | str | os.PathLike):
        return load(concepts)
    name, reading, announce = concepts if isinstance(concepts, Source) else Source(concepts, {})
    # Sending a class back from a worker costs time, so that is kept for reading that may have to be stopped.
    if options.time_limit or options.memory_limit or (os.path.isfile(name) and os.path.getsize(name) > _LARGE_FILE):
        whole, merged, notes = call(_load, (name, reading), options)
        whole.merged, whole.notes = merged, notes
    else:
        whole = load(name, **reading)
    announce(whole)
    return whole


def _load(name: Any, reading: dict[str, Any]) -> tuple[ConceptClass, int, tuple[str, ...]]:
    whole = load(name, **reading)
    return whole, whole.merged, whole.notes


class Unread(Findings):
    """No findings, because the run was stopped before it had the class."""

    def __init__(self, stop: Stop) -> None:
        self.stop, self.on, self.known, self.best = stop, None, {}, {}

    def certificate(self, quantities: Sequence[Quantity], **conclusion: str) -> Certificate:
        return _NoCertificate(self.stop)


class _NoCertificate(Certificate):
    def __init__(self, stop: Stop) -> None:
        super().__init__(None)
        self._stop = stop

    def save(self, path: str | os.PathLike[str]) -> None:
        raise Interrupted() if self._stop.interrupted else Unknown(f"{path} is not written: {self._stop.reason}")
