"""The options and the progress display of the commands that solve."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..errors import Interrupted
from ..runtime.options import BACKENDS

Command = Callable[..., Any]


def limit_options(command: Command) -> Command:
    """Those that `check` takes too."""
    command = click.option("--jobs", type=int, metavar="N", help="Cores to use.  [default: all usable]")(command)
    return click.option("--time-limit", type=float, metavar="SECONDS", help='Stop with "unknown" after this.')(command)


def solving_options(command: Command) -> Command:
    command = click.option("--seed", type=int, metavar="N", help="Seed of the searches.  [default: 0]")(command)
    return click.option("--backend", type=click.Choice(BACKENDS), help="[default: auto]")(limit_options(command))


@contextmanager
def _progress() -> Iterator[Callable[[str], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task("starting")
        yield lambda bounds: display.update(task, description=bounds)


def watched(verb: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, bool]:
    """Call a verb with progress on the terminal. Return its result, and whether Ctrl-C cut it short."""
    try:
        with _progress() as progress:
            return verb(*arguments, progress=progress, **options), False
    except Interrupted as interruption:
        return interruption.result, True
