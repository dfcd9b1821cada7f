"""Printing results and keeping certificates."""

import json
import os
from pathlib import Path
from typing import Any

import click

from ..checker.errors import BadInput
from ..results import Measurements, Verdict
from . import Exit

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
on_option = click.option("--on", metavar="A,B,C", help="Restrict the class to these points.")
certificate_option = click.option("-o", "--output", metavar="FILE", help="Keep the certificate.")


def require_writable(output: str | None, *inputs: str | None) -> None:
    """Refuse an output that cannot be written, or that would replace an input, before any long work."""
    if output is None:
        return
    path = Path(output)
    if path.is_dir() or not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
        raise BadInput(f"cannot write {output}: it must be a file in a folder that exists and is writable")
    if path.exists() and any(source and os.path.exists(source) and path.samefile(source) for source in inputs):
        raise BadInput(f"{output} is an input of this command; choose another output")


def report(as_json: bool, facts: dict[str, Any], lines: list[str]) -> None:
    click.echo(json.dumps(facts) if as_json else "\n".join(lines))


def bound_lines(measurements: Measurements) -> list[str]:
    width = max(len(repr(measurement)) for measurement in measurements)
    return [f"{measurement!r:{width}}   {measurement.quantity.meaning}" for measurement in measurements]


def exit_code(verdict: Verdict, interrupted: bool) -> Exit:
    if interrupted:
        return Exit.INTERRUPTED
    return Exit.UNKNOWN if verdict is Verdict.UNKNOWN else Exit.YES if verdict else Exit.NO
