"""Pieces of evidence that several quantities write and read back."""

from typing import Any

import numpy as np

from ..checker.blob import Blob
from ..checker.certificate import Fact
from ..checker.language import Bound
from ..checker.table import Ints

_MOST_WRITTEN_OUT = 2000


def stored_numbers(numbers: Ints) -> Any:
    """A list, which people can read, or a member if there are many."""
    return numbers.tolist() if len(numbers) <= _MOST_WRITTEN_OUT else Blob.of_integers(numbers)


def loaded_numbers(stored: Any) -> Ints:
    return stored.integers("the numbers") if isinstance(stored, Blob) else np.array(stored, np.int32)


def borrowed(bound: Bound, rule: str, fact: Fact) -> Fact:
    """`bound`, proved by the same bound on a quantity that is never smaller."""
    return Fact(bound, rule, {"rule": fact.rule, "evidence": fact.evidence})
