"""Run a job until it ends or a limit stops it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..errors import Unknown
from .options import Options


class Stop(NamedTuple):
    """Why a job ended early."""

    reason: str
    interrupted: bool = False


def supervise(
    job: Callable[..., Iterable[Any]], arguments: tuple[Any, ...], options: Options, receive: Callable[[Any], None]
) -> Stop | None:
    """Pass each item that `job(*arguments)` yields to `receive`. Return None if the job ran to its end.

    The job is a module-level function, and its arguments and items can be pickled. It need not watch the clock.
    """
    try:
        for item in job(*arguments):
            receive(item)
    except Unknown as limit:
        return Stop(str(limit))
    except KeyboardInterrupt:
        return Stop("interrupted", interrupted=True)
    return None
