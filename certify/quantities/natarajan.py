"""The Natarajan dimension."""

from ._tree import CubeSolver

SOLVER = CubeSolver
