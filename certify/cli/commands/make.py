from typing import Any

import click

from ...classes.write import make
from .. import Exit
from ..output import require_writable
from ..reading import read_class, reading_options


@click.command("make")
@click.argument("source", metavar="CLASS")
@click.option(
    "-o",
    "--output",
    default="-",
    metavar="FILE",
    help="CSV, or by its suffix .tsv, .sets, .edges, .words, .json, .npy or .xlsx, perhaps with .gz.  "
    "[default: CSV on standard output]",
)
@reading_options
def command(source: str, output: str, **options: Any) -> int:
    """Write a class to a file."""
    require_writable(None if output == "-" else output, source)
    make(read_class(source, options), output)
    return Exit.YES
