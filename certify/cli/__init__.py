"""The command line. A module of `commands` loads only when one of its commands is asked for."""

import atexit
import errno
import gc
import os
import signal
import sys
from enum import IntEnum
from importlib import import_module

import click

from ..errors import BadInput, Rejected, Unknown
from .streams import guard_streams

_HOMES = {
    "check": "certificates",
    "curve": "curve",
    "encode": "classes",
    "export": "certificates",
    "list": "classes",
    "make": "classes",
    "measure": "solving",
    "prove": "solving",
    "search": "search",
    "show": "certificates",
    "table": "table",
}


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    FAULT = 4
    INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return sorted(_HOMES)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.commands.{_HOMES[name]}"), name) if name in _HOMES else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="certify-learning")
def group() -> None:
    """Certified combinatorial witnesses for learning theory.

    \b
    Exit codes: 0 proved, exact, found or valid; 1 refuted, none or rejected; 2 bad input;
    3 unknown (a limit was reached); 4 a fault of ours; 130 interrupted.
    """


def run(arguments: list[str]) -> int:
    """The exit code for a command line. Python and click would exit 1 on a crash, which here means "refuted"."""
    try:
        with group.make_context("certify", arguments) as context:
            code = group.invoke(context) or Exit.YES
        sys.stdout.flush()
        return code
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except KeyboardInterrupt as error:
        return _complain("; ".join(["interrupted", *getattr(error, "__notes__", ())]), Exit.INTERRUPTED)
    except BadInput as error:
        return _complain(f"error: {error}", Exit.BAD_INPUT)
    except Rejected as error:
        return _complain(f"rejected: {error}", Exit.NO)
    except Unknown as error:
        return _complain(f"unknown: {error}", Exit.UNKNOWN)
    except MemoryError:
        return _complain("unknown: out of memory", Exit.UNKNOWN)
    except Exception as error:
        import traceback

        traceback.print_exc()
        return _complain(f"this is a fault in certify, not in your input: {error}", Exit.FAULT)


def _complain(message: str, code: Exit) -> Exit:
    click.echo(f"certify: {message}", err=True)
    return code


def _stop_on_signals() -> None:
    """Batch systems end a job with SIGTERM and a closed terminal sends SIGHUP. Either acts as Ctrl-C does."""
    numbers = [signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as `nohup` leaves it
        numbers.append(signal.SIGHUP)
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        # Both often come twice, from the terminal and from the shell, and the second must not cut the saving short.
        if not received:
            received.append(number)
            raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)


def main() -> None:
    # Nothing here multiplies large matrices, and starting BLAS threads is a third of numpy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Where scipy is installed, numba would load it to look for BLAS, which is a fifth of numba's own start-up.
    sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
    # Loading modules makes many objects and no garbage.
    gc.set_threshold(100_000)
    output = guard_streams()
    _stop_on_signals()
    codes: list[int] = []
    # Registered first, this runs last, and skips the interpreter's teardown, which is slow once numba is loaded.
    atexit.register(lambda: codes and os._exit(codes[0]))
    code = run(sys.argv[1:])
    sys.stdout.flush()
    if output.failure:
        if output.failure.errno != errno.EPIPE:  # A reader such as `head` has merely seen enough.
            _complain(f"error: cannot write standard output: {output.failure.strerror}", Exit.BAD_INPUT)
        # 0 and 1 are answers, and this one did not arrive.
        code = max(code, Exit.BAD_INPUT)
    codes.append(code)
    sys.exit(code)
