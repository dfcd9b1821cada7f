"""CaDiCaL, writing binary LRAT to a file as it goes. PySAT's public classes cannot do that, so this uses its core."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pysolvers

from ..checker.blob import Blob
from ..checker.table import Ints
from ..encodings.formula import Model
from ..errors import Fault, Unknown
from ..runtime.options import size_in_words
from ..runtime.spool import File, require_disk
from .sat_trim import BrokenProof, Core

# The proof's size is looked at between slices of conflicts, which grow from the first number to the second.
_FIRST_SLICE, _LONGEST_SLICE = 20_000, 320_000
# With 1, PySAT would catch Ctrl-C itself and leave the signal blocked.
_NO_SIGNAL_HANDLER = 0


class Cadical:
    """One incremental solver, for use in a `with` block. With no `proof_limit` it writes no proof."""

    def __init__(self, seed: int, proof_limit: int | None) -> None:
        self._solver, self._limit = pysolvers.cadical300_new(), proof_limit
        self.clause_count, self._empty_clause = 0, 0
        # Options must be set before tracing starts. `factor` would add variables and RAT steps.
        for name, value in ("lrat", int(bool(proof_limit))), ("binary", 1), ("factor", 0), ("seed", seed % 10**9):
            pysolvers.cadical300_set(self._solver, name, value)
        self._sink: Any = None
        if proof_limit:
            self._file = File.temporary()
            self._sink = open(self._file.descriptor, "r+b", closefd=False)  # noqa: SIM115
            self._stream = pysolvers.cadical300_tracepr(self._solver, self._sink)

    def __enter__(self) -> "Cadical":
        return self

    def __exit__(self, *error: object) -> None:
        pysolvers.cadical300_del(self._solver, self._sink)

    def add(self, batches: Iterable[list[list[int]]]) -> None:
        add = partial(pysolvers.cadical300_add_cl, self._solver)
        for batch in batches:
            deque(map(add, batch), maxlen=0)
            if not self._empty_clause and not all(batch):
                self._empty_clause = self.clause_count + batch.index([]) + 1
            self.clause_count += len(batch)

    @property
    def conflicts(self) -> int:
        return pysolvers.cadical300_acc_stats(self._solver)["conflicts"]

    def solve(self, conflicts: float, assumptions: Sequence[int] = ()) -> bool | None:
        """Whether there is a model, or None if that takes more conflicts than given."""
        size = _FIRST_SLICE
        while conflicts > 0:
            # Only `solve_lim` tells a spent budget from unsatisfiability.
            pysolvers.cadical300_cbudget(self._solver, int(min(size, conflicts)))
            outcome = pysolvers.cadical300_solve_lim(self._solver, list(assumptions), _NO_SIGNAL_HANDLER)
            written = self._file.size if self._limit else 0
            if outcome <= 0 and self._limit and written > self._limit:
                raise Unknown(f"the proof-size limit of {size_in_words(self._limit)} was reached")
            if outcome:
                return outcome > 0
            require_disk(written)
            conflicts, size = conflicts - size, min(2 * size, _LONGEST_SLICE)
        return None

    def model(self, variable_count: int) -> Model:
        """Variables that no clause mentions are false."""
        literals = np.array(pysolvers.cadical300_model(self._solver) or [], np.int64)
        model = np.zeros(variable_count + 1, bool)
        model[literals[literals > 0]] = True
        return model

    def trace(self) -> Blob:
        """All that the solver has written so far."""
        pysolvers.flushpr(self._stream)
        return self._file.blob()

    def refutation(self) -> tuple[Ints, Blob]:
        """The positions of the clauses that the proof needs, and a proof over just those."""
        if self._empty_clause:
            # CaDiCaL derives nothing in this case.
            return np.array([self._empty_clause]), Blob.of(b"a\4\0\2\0", "lrat")
        try:
            core = Core(self.trace(), self.clause_count)
        except BrokenProof as error:
            # CaDiCaL does not notice a failed write. If that was the cause, this fails likewise and says why.
            self._file.append(bytes(1 << 16))
            raise Fault(f"CaDiCaL's proof is broken: {error}") from error
        return core.inputs, core.alone()
