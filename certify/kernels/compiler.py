"""Each kernel is compiled by a process of its own, which no limit and no Ctrl-C ends, so that the next run has it.

That process holds a lock beside the kernel's file. Whoever else needs the kernel waits for the lock, and interprets
what it can meanwhile.
"""

import ctypes
import fcntl
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from ..checker.core.accelerators.compiling import Kernel, Variant, interpret, variant_of

# Forking leaves nobody a child to reap. The import of scipy's BLAS is blocked only to save time.
_BOOT = """import os, sys
if not os.fork():
    sys.path[:], sys.modules["scipy.linalg.cython_blas"] = sys.argv[2:], None
    from {} import _serve
    _serve(sys.argv[1])
os._exit(0)"""
_BRIEF_SECONDS, _LONGEST_SECONDS = 1, 900
_BRIEFLY_READ = 1 << 20  # bytes of arguments, past which so short an attempt only holds the compilations up
# With nowhere to keep the code, a run compiles for itself, unless it ends within this time.
_UNCACHED_SECONDS = 8


class Compilation:
    def __init__(self, variant: Variant) -> None:
        self._kernel, self._lock = variant.kernel, variant.path and variant.path.with_suffix(".lock")
        try:
            detached = self._lock is not None and _start(variant, self._lock)
        except (OSError, pickle.PicklingError, AttributeError):
            detached = False
        self._lock = self._lock if detached else None
        self._start = time.monotonic()
        self._end = self._start + (_LONGEST_SECONDS if detached else _UNCACHED_SECONDS)

    def pending(self) -> bool:
        if time.monotonic() > self._end:
            return False
        if self._lock is None:
            return True
        try:
            with open(self._lock, "rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def race(self, arguments: tuple[object, ...], briefly: bool) -> Kernel | None:
        """The call may have to start again, so it must leave no trace: it ends at its first write to an argument."""
        results: list[object] = []
        end = self._start + _BRIEF_SECONDS if briefly and self._lock else self._end
        if end < self._end and _bytes_in(arguments) > _BRIEFLY_READ:
            return None

        def attempt() -> None:
            with suppress(Exception):
                results.append(interpret(self._kernel, *map(_read_only, arguments)))

        thread = threading.Thread(target=attempt, daemon=True)
        try:
            thread.start()
            while thread.is_alive() and self.pending() and time.monotonic() < end:
                thread.join(0.05)
        finally:
            if thread.is_alive():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
                )
                thread.join()
        return (lambda *_: results[0]) if results else None

    def wait(self) -> None:
        while self._lock and self.pending():
            time.sleep(0.05)


compilation = cache(Compilation)


def _bytes_in(value: object) -> int:
    return sum(map(_bytes_in, value)) if isinstance(value, tuple) else getattr(value, "nbytes", 0)


def _read_only(value: object) -> object:
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)(map(_read_only, value))
    if isinstance(value, np.ndarray):
        value = value.view()
        value.flags.writeable = False
    return value


def _start(variant: Variant, lock: Path) -> bool:
    """Whether some process is now compiling the variant."""
    request = pickle.dumps((variant.kernel, variant.signature)).hex()
    with open(lock, "ab") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        return not subprocess.call(
            [sys.executable, "-c", _BOOT.format(__name__), request, *map(str, sys.path)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[file.fileno()],
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,
        )


def _serve(request: str) -> None:
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    signal.alarm(_LONGEST_SECONDS)
    from .shortcuts import build_quickly

    build_quickly(variant_of(*pickle.loads(bytes.fromhex(request))))
