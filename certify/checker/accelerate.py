"""Kernels are plain Python over numpy arrays. numba, if it is there, compiles the same source once that pays.

The product's kernels use this too, so that one process makes one decision about loading numba.
"""

import os
import time
import zlib
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from types import CodeType, FunctionType
from typing import Any, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])
# How many threads a check may use.
CORES = ContextVar(
    "cores", default=len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
)
_LOAD_SECONDS = 0.3
_STEP_SECONDS = 2e-7
_helpers: list[Callable[..., Any]] = []
_interpreted_seconds = 0.0


def helper(function: Function) -> Function:
    """Mark a function that kernels call. Neither may be recursive."""
    _helpers.append(function)
    return function


def popcount(word: Any) -> int:
    """The number of ones in a 64-bit word; one instruction when compiled."""
    return (int(word) & 0xFFFFFFFFFFFFFFFF).bit_count()


@helper
def sort(values: Any) -> None:
    """Shell sort, in place. numba's own sorts each add seconds to a kernel's first compilation."""
    gap = 1
    while gap < len(values) // 4:
        gap = gap * 9 // 4 + 1
    while gap:
        for i in range(gap, len(values)):
            value, j = values[i], i
            while j >= gap and values[j - gap] > value:
                values[j], j = values[j - gap], j - gap
            values[j] = value
        gap = 1 if gap == 2 else gap * 4 // 9


@helper
def position(ordered: Any, value: int) -> int:
    """How many of the sorted values are less than this one."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if ordered[middle] < value else (low, middle)
    return low


def compiles(steps: float) -> bool:
    """Whether a kernel of about `steps` steps would be compiled: when interpreting has cost as much as loading."""
    due = _numba.cache_info().currsize or _interpreted_seconds + steps * _STEP_SECONDS > _LOAD_SECONDS
    return bool(due) and _numba() is not None


def runner(kernel: Function, steps: float) -> Function:
    """`kernel`, compiled or not. Compiled, it releases the GIL; a kernel of the checker is also bounds-checked."""
    if compiles(steps):
        return _compiled(kernel)

    def interpreted(*arguments: Any) -> Any:
        global _interpreted_seconds
        start = time.perf_counter()
        with np.errstate(over="ignore"):
            result = kernel(*arguments)
        _interpreted_seconds += time.perf_counter() - start
        return result

    return interpreted  # type: ignore[return-value]


def view_runner(kernel: Function, steps: float) -> Function:
    """`runner` for a kernel that only indexes flat arrays. Interpreted, it gets memoryviews, which index faster."""
    compiled, run = compiles(steps), runner(kernel, steps)
    return run if compiled else lambda *arrays: run(*[memoryview(a) for a in arrays])  # type: ignore[return-value]


def _options(function: Callable[..., Any]) -> dict[str, Any]:
    checked = function.__module__.startswith(f"{__package__}.")
    return {"boundscheck": checked, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _numba() -> Any:
    try:
        import numba.extending
    except ImportError:
        return None

    def count_ones(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])

    instruction: Any = numba.extending.intrinsic(count_ones)
    numba.extending.overload(popcount, strict=False)(lambda word: lambda word: instruction(word))
    return numba


@cache
def _compiled(kernel: Callable[..., Any]) -> Any:
    numba = _numba()
    while _helpers:
        function = _helpers.pop()
        numba.extending.register_jitable(**_options(function))(function)
    # numba's cache watches only the kernel's own file. The name picks the cache, so it must cover the helpers too.
    renamed = FunctionType(kernel.__code__, kernel.__globals__, kernel.__name__, kernel.__defaults__)
    stamp = zlib.crc32(repr(_source(kernel, kernel.__code__, set())).encode())
    renamed.__qualname__ = f"{kernel.__qualname__}_{stamp:x}"
    # numba has nowhere to cache a kernel whose source is inside an archive.
    return numba.njit(renamed, cache=os.path.isfile(kernel.__code__.co_filename), nogil=True, **_options(kernel))


def _source(function: Any, code: CodeType, seen: set[Any]) -> list[Any]:
    """The bytecode and constants of a function, and of all that it calls."""
    parts: list[Any] = [code.co_code, code.co_names]
    for value in *code.co_consts, *map(function.__globals__.get, code.co_names):
        if isinstance(value, CodeType):
            parts += _source(function, value, seen)
        elif isinstance(value, FunctionType) and value not in seen:
            seen.add(value)
            parts += _source(value, value.__code__, seen)
        elif isinstance(value, int | float | str | tuple):
            parts.append(value)
    return parts
