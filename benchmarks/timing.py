"""Clocks and processes. This side stays free of numpy, since a child's peak memory starts at its parent's."""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

_SPAWN = multiprocessing.get_context("spawn")
_REPEATS = 3


class Failure(Exception):
    """A command failed, or two routes gave different values."""


class Timed(NamedTuple):
    value: Any
    seconds: float
    peak: int = 0  # bytes, in the largest process


def clock(function: Callable[[], Any]) -> Timed:
    start = time.perf_counter()
    value = function()
    return Timed(value, time.perf_counter() - start)


def best(run: Callable[[], Timed], enough: float = 0.3) -> Timed:
    """The fastest of a few runs, which stop once they have taken `enough` seconds."""
    runs = [run()]
    while len(runs) < _REPEATS and sum(timed.seconds for timed in runs) < enough:
        runs.append(run())
    return min(runs, key=lambda timed: timed.seconds)


def command(arguments: Sequence[str], codes: Sequence[int] = (0,)) -> Timed:
    """A whole Python process, and what it printed."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in codes:
            raise Failure(f"{' '.join(arguments)} exited with {process.returncode}: {output.read()}{errors.read()}")
        return Timed(output.read(), seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result, from a fresh process."""
    with ProcessPoolExecutor(1, _SPAWN) as pool:
        return pool.submit(function, *arguments).result()


def capped(prepare: Callable[[], Callable[[], Any]], cap: float) -> Timed | None:
    """Time what `prepare` returns, in a fresh process. None if it takes more than `cap` seconds."""
    ours, theirs = _SPAWN.Pipe(duplex=False)
    process = _SPAWN.Process(target=_until_alarm, args=(prepare, cap, theirs))
    process.start()
    process.join()
    if process.exitcode == -signal.SIGALRM:
        return None
    if process.exitcode:
        raise Failure(f"the baseline exited with {process.exitcode}")
    return ours.recv()


def _until_alarm(prepare: Callable[[], Callable[[], Any]], cap: float, results: Connection) -> None:
    function = prepare()
    # With no handler the signal ends the process, even inside a solver.
    signal.setitimer(signal.ITIMER_REAL, cap)
    timed = best(lambda: clock(function))
    signal.setitimer(signal.ITIMER_REAL, 0)
    results.send(timed)
