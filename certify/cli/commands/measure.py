from typing import Any

import click

from ...api import measure
from ...checker.language import parse_quantity
from ...results import Verdict
from ..output import bound_lines, certificate_option, exit_code, json_option, on_option, report, require_writable
from ..reading import reading_options
from ..running import class_to_read, solving_options, watched


@click.command("measure")
@click.argument("source", metavar="CLASS")
@click.argument("quantities", metavar="[QUANTITY]...", nargs=-1)
@certificate_option
@on_option
@json_option
@solving_options
@reading_options
def command(source: str, quantities: tuple[str, ...], output: str | None, as_json: bool, **options: Any) -> int:
    """Exact values, both bounds certified. With no quantity, a quick profile."""
    for text in quantities:
        parse_quantity(text)  # A typing slip should not wait for a large file to load.
    require_writable(output, source)
    concepts = class_to_read(source, options)
    results, interrupted = watched(measure, concepts, quantities, **options)
    unknown = [] if results.exact else [f"unknown: {results.reason}"]
    facts = {"results": [result.json() for result in results], "reason": results.reason}
    report(as_json, facts, bound_lines(results) + unknown)
    if output:
        results.certificate.save(output)
    return exit_code(Verdict.PROVED if results.exact else Verdict.UNKNOWN, interrupted)
