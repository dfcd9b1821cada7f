"""Strict readers for a certificate's JSON. Every value passes through one before the checker uses it.

They test exact types, because Python would otherwise take `true` for 1 and -1 for the last row.
"""

import re
import reprlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from .blob import Blob
from .errors import BadInput, Rejected

_FRACTION = re.compile(r"-?[0-9]{1,2000}(/[1-9][0-9]{0,1999})?")
brief = reprlib.repr


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put `place` in front of any rejection. Inside a certificate, bad input is a rejection too."""
    try:
        yield
    except (Rejected, BadInput) as error:
        raise Rejected(f"{place}: {error}") from None


def record(value: Any, what: str, *required: str, optional: Collection[str] = ()) -> dict[str, Any]:
    if type(value) is not dict:
        raise Rejected(f"{what} must be an object, not {brief(value)}")
    for name in value:
        if name not in required and name not in optional:
            raise Rejected(f"{what} has the unknown field {brief(name)}")
    for name in required:
        if name not in value:
            raise Rejected(f"{what} lacks the field {name!r}")
    return value


def items(value: Any, what: str, length: int | None = None) -> list[Any]:
    if type(value) is not list:
        raise Rejected(f"{what} must be a list, not {brief(value)}")
    if length is not None and len(value) != length:
        raise Rejected(f"{what} must have {length} entries, not {len(value)}")
    return value


def whole(value: Any, what: str, below: int | None = None) -> int:
    """An integer from 0, and less than `below` if that is given."""
    if type(value) is not int or value < 0 or (below is not None and value >= below):
        limit = "" if below is None else f" below {below}"
        raise Rejected(f"{what} must be a whole number{limit}, not {brief(value)}")
    return value


def wholes(value: Any, what: str, below: int | None = None, distinct: bool = False) -> list[int]:
    numbers = [whole(entry, f"an entry of {what}", below) for entry in items(value, what)]
    if distinct and len(set(numbers)) < len(numbers):
        raise Rejected(f"{what} has a repeated entry")
    return numbers


def text(value: Any, what: str) -> str:
    if type(value) is not str:
        raise Rejected(f"{what} must be text, not {brief(value)}")
    return value


def flag(value: Any, what: str) -> bool:
    if type(value) is not bool:
        raise Rejected(f"{what} must be true or false, not {brief(value)}")
    return value


def fraction(value: Any, what: str) -> Fraction:
    """An integer, or text such as "-1/4"."""
    if type(value) is int or (type(value) is str and _FRACTION.fullmatch(value)):
        return Fraction(value)
    raise Rejected(f'{what} must be a fraction such as "1/4", not {brief(value)}')


def blob(value: Any, what: str) -> Blob:
    if not isinstance(value, Blob):
        raise Rejected(f'{what} must name a member, as {{"member": NAME}}')
    return value
