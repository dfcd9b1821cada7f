"""Bulky evidence. In a certificate's JSON a blob reads {"member": NAME}; in memory it is a Blob."""

import io
import json
from collections.abc import Callable
from functools import partial
from typing import IO, Any, NoReturn

import numpy as np
import numpy.typing as npt

from .errors import Rejected

MAX_JSON_BYTES = 1 << 28
MAX_ARRAY_BYTES = 1 << 31


class Blob:
    """`size` bytes that `open()` streams from the start, each time that it is called."""

    def __init__(self, opener: Callable[[], IO[bytes]], size: int, suffix: str = "bin") -> None:
        self.open, self.size, self.suffix = opener, size, suffix

    @classmethod
    def of(cls, data: bytes, suffix: str = "bin") -> "Blob":
        return cls(partial(io.BytesIO, data), len(data), suffix)

    @classmethod
    def of_json(cls, value: Any) -> "Blob":
        return cls.of(json.dumps(value, separators=(",", ":")).encode(), "json")

    @classmethod
    def of_integers(cls, values: npt.ArrayLike) -> "Blob":
        return cls.of(np.asarray(values, "<i4").tobytes(), "int32")

    def read(self, what: str, limit: int) -> bytes:
        if self.size > limit:
            raise Rejected(f"{what} has {self.size} bytes; the limit is {limit}")
        with self.open() as stream:
            return stream.read(self.size)

    def json(self, what: str) -> Any:
        return parse_json(self.read(what, MAX_JSON_BYTES), what)

    def integers(self, what: str) -> npt.NDArray[np.int32]:
        """The bytes as little-endian 32-bit integers."""
        data = self.read(what, MAX_ARRAY_BYTES)
        if len(data) % 4:
            raise Rejected(f"{what} ends in the middle of a number")
        return np.frombuffer(data, "<i4")


def names_member(record: dict[str, Any]) -> bool:
    """The name must be text, since {"member": 1} gives all the weight to a point called "member"."""
    return len(record) == 1 and type(record.get("member")) is str


def parse_json(data: bytes, what: str, convert: Callable[[dict[str, Any]], Any] = lambda record: record) -> Any:
    """JSON without repeated keys, which two readers could take differently, and without inexact numbers."""

    def record(pairs: list[tuple[str, Any]]) -> Any:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            raise Rejected(f"{what} repeats a field name")
        return convert(fields)

    def inexact(number: str) -> NoReturn:
        raise Rejected(f'{what} holds the inexact number {number[:30]}; write a fraction as text, such as "1/4"')

    try:
        return json.loads(data, object_pairs_hook=record, parse_float=inexact, parse_constant=inexact)
    except (ValueError, RecursionError) as error:
        raise Rejected(f"{what} is not readable JSON: {error}") from None
