"""The d-VCL depth."""

from ._tree import TreeSolver


class Vcl(TreeSolver):
    cost = 2

    def shape(self, k: int) -> list[int]:
        return [self.quantity["d"]] * k


SOLVER = Vcl
