"""Whole numbers in bulk: long lists of them in evidence, and sets as the bits of one."""

from typing import Any

import numpy as np

from . import fields
from .blob import Blob
from .errors import Rejected
from .table import Ints


def read_numbers(value: Any, what: str, below: int = 1 << 31, distinct: bool = False) -> Ints:
    """A list, or a member of 32-bit integers. Either gives a read-only array, so that a kernel is compiled once."""
    if not isinstance(value, Blob):
        return np.frombuffer(np.array(fields.wholes(value, what, below, distinct), np.int32).tobytes(), np.int32)
    numbers = value.integers(what)
    if numbers.min(initial=0) < 0 or int(numbers.max(initial=0)) >= below:
        raise Rejected(f"an entry of {what} must be a whole number below {below}")
    if distinct and not np.diff(np.sort(numbers)).all():
        raise Rejected(f"{what} has a repeated entry")
    return numbers


def bitset(flags: Any) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
