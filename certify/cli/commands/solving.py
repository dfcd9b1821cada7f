"""`measure` and `prove`."""

import click

from ...asking import api
from ...asking.defining import defining, definition_files
from ...asking.keeping.paths import class_files, files_of
from ...asking.results import Verdict
from ...asking.terms import parse_term
from ...checker.core.claims import parse_claim
from ..options import on_option, solving_options
from ..output import reporting, require_certificate_output, tell
from ..results import bound_lines, exit_code
from ..running import class_to_read, watched


@click.command()
@click.argument("source", metavar="CLASS")
@click.argument("quantities", metavar="[QUANTITY]...", nargs=-1)
@on_option
@solving_options
def measure(
    source: str, quantities: tuple[str, ...], output: str | None, resume: str | None, as_json: bool, **options: object
) -> int:
    """Exact values of quantities or terms, such as "littlestone - vc". With none, a quick profile."""
    with defining(options["define"]):
        for text in quantities:
            parse_term(text)  # A typing slip should not wait for a large file to load.
    require_certificate_output(output, class_files(source) + definition_files(options["define"]), resume)
    concepts = class_to_read(source, options, output)
    results, interrupted = watched(api.measure, concepts, quantities, resume=resume, **options)
    unknown = [] if results.exact else [f"unknown: {results.reason}"]
    bounds = [result.json() for result in results]
    facts = {"results": bounds, "reason": results.reason, "on": results.on, "statements": results.statements}
    with reporting(as_json, facts, *bound_lines(results), *unknown):
        if output:
            tell(results.certificate.keep(output))
    return exit_code(Verdict.PROVED if results.exact else Verdict.UNKNOWN, interrupted)


@click.command()
@click.argument("source", metavar="CLASS")
@click.argument("claim")
@on_option
@click.option("--model", metavar="FILE", help="Use another solver's solution of the formula that `encode` writes.")
@click.option("--proof", metavar="FILE", help="Use another solver's LRAT refutation of that formula.")
@solving_options
def prove(source: str, claim: str, output: str | None, resume: str | None, as_json: bool, **options: object) -> int:
    """Prove or refute a claim, such as "vcl(d=2) >= 3"."""
    with defining(options["define"]):
        parse_claim(claim)  # A typing slip should not wait for a large file to load.
    inputs = class_files(source) + files_of(options["model"], options["proof"]) + definition_files(options["define"])
    require_certificate_output(output, inputs, resume)
    concepts = class_to_read(source, options, output)
    answer, interrupted = watched(api.prove, concepts, claim, resume=resume, **options)
    bounds = [bound.json() for bound in answer.bounds]
    facts: dict[str, object] = {"verdict": answer.verdict, "claim": str(answer.claim), "results": bounds}
    facts |= {"reason": answer.reason, "on": answer.bounds.on, "statements": answer.statements}
    headline = f"{answer!r} ({answer.reason})" if answer.reason else repr(answer)
    with reporting(as_json, facts, headline, *(f"  {line}" for line in bound_lines(answer.bounds))):
        if output:
            tell(answer.certificate.keep(output))
    return exit_code(answer.verdict, interrupted)
