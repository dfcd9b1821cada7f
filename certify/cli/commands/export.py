from typing import Any

import click

from ...exporting.api import export, names_folder
from ..output import require_writable
from ..reading import read_class, reading_options
from ..running import limit_options


@click.command("export")
@click.argument("file")
@click.option("-o", "--output", metavar="OUT", required=True, help="NAME.html, .svg, .tex or .cert, or FOLDER/.")
@click.option("--class", "source", metavar="CLASS", help="The class that the file is about.")
@limit_options
@reading_options
def command(
    file: str, output: str, source: str | None, time_limit: float | None, jobs: int | None, **reading: Any
) -> None:
    """Check a certificate, and write it as a page, a picture, LaTeX, or a folder for referees."""
    if not names_folder(output):
        require_writable(output, file, source)
    concepts = None if source is None else read_class(source, reading)
    export(file, output, concepts, time_limit=time_limit, jobs=jobs)
    click.echo(f"wrote {output}")
