from typing import Any

import click

from ...display import show
from ..reading import read_class, reading_options
from ..running import limit_options


@click.command("show")
@click.argument("file")
@click.option("--class", "source", metavar="CLASS", help="The class that the file is about.")
@click.option("--full", is_flag=True, help="Print large classes and witnesses whole.")
@limit_options
@reading_options
def command(
    file: str, source: str | None, full: bool, time_limit: float | None, jobs: int | None, **reading: Any
) -> None:
    """Check a certificate, and print its claims and witnesses."""
    concepts = None if source is None else read_class(source, reading)
    show(file, concepts, full=full, time_limit=time_limit, jobs=jobs)
