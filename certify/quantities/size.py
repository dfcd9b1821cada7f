"""The number of hypotheses."""

from ..checker.certificate import Fact
from ..solver import Solver


class Size(Solver):
    cost = 0

    def opening(self) -> list[Fact]:
        return [Fact(bound(self.concepts.size), "rows", {}) for bound in (self.at_least, self.at_most)]


SOLVER = Size
