"""One module for each quantity, named after it, whose SOLVER finds bounds with their evidence."""

from importlib import import_module

from ..checker.language import Quantity
from ..solver import Solver


def solver_type(quantity: Quantity) -> type[Solver]:
    return import_module(f"{__name__}.{quantity.name}").SOLVER
