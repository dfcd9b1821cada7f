"""The options that `measure`, `prove` and `search` share."""

from dataclasses import dataclass, field

from ..checker.accelerate import CORES
from ..checker.errors import BadInput

BACKENDS = ("auto", "bitset", "sat", "cpsat")


@dataclass(frozen=True)
class Options:
    backend: str = "auto"
    time_limit: float | None = None
    jobs: int = field(default_factory=CORES.get)
    seed: int = 0

    def __post_init__(self) -> None:
        if self.backend not in BACKENDS:
            raise BadInput(f"the backend must be one of {', '.join(BACKENDS)}, not {self.backend!r}")
        if self.time_limit is not None and not self.time_limit > 0:
            raise BadInput("the time limit must be a positive number of seconds")
        if self.jobs < 1 or self.seed < 0:
            raise BadInput("jobs must be at least 1, and the seed at least 0")
