"""Long lists of numbers in evidence, written and read back."""

from typing import Any

import numpy as np

from ..checker.blob import Blob
from ..checker.table import Ints

_MOST_WRITTEN_OUT = 2000


def stored_numbers(numbers: Ints) -> Any:
    """A list, which people can read, or a member if there are many."""
    return numbers.tolist() if len(numbers) <= _MOST_WRITTEN_OUT else Blob.of_integers(numbers)


def loaded_numbers(stored: Any) -> Ints:
    return stored.integers("the numbers") if isinstance(stored, Blob) else np.array(stored, np.int32)
