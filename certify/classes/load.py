"""From whatever names a class to the class."""

import csv
from typing import Any

import numpy as np

from ..checker.table import STAR
from .concept_class import ConceptClass


def load(source: Any) -> ConceptClass:
    if isinstance(source, ConceptClass):
        return source
    points = None
    if not isinstance(source, list | tuple | np.ndarray):
        with open(source, newline="") as file:
            points, *source = csv.reader(file)
    rows = [[str(cell) for cell in row] for row in source]
    labels = sorted({cell for row in rows for cell in row} - {"*"})
    codes = {label: code for code, label in enumerate(labels)} | {"*": STAR}
    return ConceptClass.from_codes(np.array([[codes[cell] for cell in row] for row in rows], int), labels, points)
