"""The VC dimension."""

from ._tree import CubeSolver

SOLVER = CubeSolver
