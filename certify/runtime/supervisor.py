"""Run a job until it ends or a limit stops it.

The job runs in a worker process, so that it can be killed inside a solver or a compiled kernel. A worker that ends
its job waits for the next one: a small question costs a few messages, and numba is loaded once.
"""

import atexit
import errno
import os
import time
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, NamedTuple

from ..checker.accelerate import CORES
from ..errors import Interrupted, Unknown
from . import worker as workers
from .options import Options
from .worker import DONE, ITEM, NOTE, Worker

# Called several times a second during a job, with its latest note. What it raises ends the job.
ON_TICK: ContextVar[Callable[[str], None] | None] = ContextVar("on_tick", default=None)
_TICK = 0.05
_LARGEST_IDLE = 10**9
_idle: list[Worker] = []
atexit.register(workers.kill_all)


class Stop(NamedTuple):
    """Why a job ended early."""

    reason: str
    interrupted: bool = False


def supervise(
    job: Callable[..., Iterable[Any]],
    arguments: tuple[Any, ...],
    options: Options,
    receive: Callable[[Any], None],
    brief: bool = False,
) -> Stop | None:
    """Pass each item that `job(*arguments)` yields to `receive`. Return None if the job ran to its end.

    The job is a module-level function, and its arguments and items can be pickled. It need not watch the clock.
    A `brief` job is sure to end in a moment, so unless it is given a limit it is spared the trip to a worker.
    """
    try:
        if (options.resume is not None or options.scheduler is not None) and not workers.inside():
            from .pieces import prepared

            job, arguments = prepared, (job, arguments, options)
        brief = brief and not (options.time_limit or options.memory_limit or options.scheduler)
        if brief or os.name != "posix" or workers.inside() or os.environ.get("CERTIFY_IN_PROCESS"):
            for item in job(*arguments):
                receive(item)
                _require_time(options, time.monotonic())
        else:
            _in_worker(job, arguments, options, receive)
    except Unknown as limit:
        return Stop(str(limit))
    except KeyboardInterrupt:
        return Stop("interrupted", interrupted=True)
    except MemoryError:
        return Stop("the machine is out of memory")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        return Stop(f"the disk is full: cannot write {error.filename or 'a temporary file'} ({error.strerror})")
    return None


def call(function: Callable[..., Any], arguments: tuple[Any, ...], options: Options) -> Any:
    """`function(*arguments)` within the limits, for a step with no partial result. Raises Unknown or Interrupted."""
    results: list[Any] = []
    if stop := supervise(_once, (function, arguments), replace(options, resume=None, scheduler=None), results.append):
        raise Interrupted() if stop.interrupted else Unknown(stop.reason)
    return results[0]


def _once(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterable[Any]:
    yield function(*arguments)


def _require_time(options: Options, now: float) -> None:
    if now >= options.deadline:
        raise Unknown(f"the time limit of {float(options.time_limit or 0):g} s was reached")


def _take_worker() -> Worker:
    while True:
        try:
            worker = _idle.pop()
        except IndexError:
            return Worker()
        # An idle worker has nothing to say, unless it has died.
        if worker.pid and not worker.channel.ready(0):
            return worker
        worker.kill()


def _in_worker(
    job: Callable[..., Iterable[Any]], arguments: tuple[Any, ...], options: Options, receive: Callable[[Any], None]
) -> None:
    worker, reusable, memory, note = _take_worker(), False, None, ""
    try:
        worker.begin(job, arguments)
        now = time.monotonic()
        tick = now + _TICK
        while True:
            try:
                messages = worker.channel.read() if worker.channel.ready(tick - now) else ()
            except EOFError:
                raise Unknown(f"the solver process {worker.kill()}") from None
            for kind, value in messages:
                if kind == ITEM:
                    receive(value)
                    note = ""
                elif kind == NOTE:
                    note = value
                else:
                    reusable = len(_idle) < CORES.get() and (memory is None or memory.used < _LARGEST_IDLE)
                    if kind == DONE:
                        return
                    raise value
            now = time.monotonic()
            _require_time(options, now)
            if now < tick:
                continue
            # A run of a few ticks should not pay for loading psutil, unless it was given a limit.
            if options.memory_limit or now - options.started > 4 * _TICK:
                from .memory import MemoryWatch

                memory = memory or MemoryWatch(worker.pid, options.memory_bytes)
                if reason := memory.excess():
                    raise Unknown(reason)
            if on_tick := ON_TICK.get():
                on_tick(note)
            tick = now + _TICK
    finally:
        if reusable:
            _idle.append(worker)
        else:
            worker.kill()
