from pathlib import Path
from typing import Any

import click

from ...checker.errors import BadInput
from ...checker.language import parse_claim
from ...classes.concept_class import ConceptClass
from ...classes.readers.options import Reading
from ...results import Verdict
from ...searching.api import Search, search
from ..output import bound_lines, certificate_option, exit_code, json_option, report, require_writable
from ..reading import read_class, reading_options
from ..running import solving_options, watched


@click.command("search")
@click.argument("claim")
@click.option("--points", type=int, metavar="N", help="The number of points.")
@click.option("--labels", type=int, default=2, metavar="L", help="The most labels.  [default: 2]")
@click.option("--partial", is_flag=True, help="Allow * in the class.")
@click.option("--max-size", type=int, metavar="M", help="The most hypotheses.")
@click.option("--contains", metavar="CLASS", help="Only classes that include these hypotheses.")
@click.option(
    "--symmetry",
    multiple=True,
    metavar="CYCLES",
    help='Only classes with this symmetry: cyclic, or as in "points=(0 1 2) labels=(0 1)". Can be repeated.',
)
@click.option("--minimize", is_flag=True, help="Find the fewest hypotheses.")
@click.option("--all", is_flag=True, help="List every solution once, up to isomorphism.")
@click.option("--symmetry-breaking/--no-symmetry-breaking", default=True, help="Off is slower, with the same answers.")
@click.option("--save", metavar="FILE", help="Write the class found; with --all, as FILE-1, FILE-2, ...")
@certificate_option
@json_option
@solving_options
@reading_options
def command(
    claim: str, contains: str | None, save: str | None, output: str | None, as_json: bool, **options: Any
) -> int:
    """Find a class for which a claim holds, such as "littlestone > vc", or prove that there is none."""
    parse_claim(claim)  # A typing slip should not wait for a large file to load.
    require_writable(output, contains)
    require_writable(save, contains)
    if save and output and Path(save).resolve() == Path(output).resolve():
        raise BadInput("the class and the certificate need different files")
    given = None if contains is None else read_class(contains, options)
    options = {name: value for name, value in options.items() if name not in Reading._fields}
    result, interrupted = watched(search, claim, contains=given, **options)
    facts = {
        "verdict": result.verdict,
        "claim": str(result.claim),
        "range": result.range,
        "class": result.concepts and _cells(result.concepts),
        "optimal": result.optimal,
        "complete": result.complete,
        "results": [bound.json() for bounds in result.bounds[:1] for bound in bounds],
        "reason": result.reason,
    }
    if options["all"]:
        facts["classes"] = [_cells(concepts) for concepts in result.classes]
    report(as_json, facts, _lines(result, options["all"]))
    if output:
        result.certificate.save(output)
    if save:
        _save(result.classes, Path(save), options["all"], contains, output)
    return exit_code(result.verdict, interrupted)


def _cells(concepts: ConceptClass) -> list[list[int | str]]:
    """Labels that are whole numbers as numbers; other labels, and *, as text."""
    return [
        [int(a) if a.removeprefix("-").isdecimal() and str(int(a)) == a else a for a in row] for row in concepts.rows
    ]


def _lines(result: Search, every: bool) -> list[str]:
    lines = [f"{result!r} ({result.reason})" if result.reason else repr(result), f"  among {result.range}"]
    if every and result.classes:
        moves = "the points and each point's labels" if result.relabelable else "the points"
        lines.append(f"  solutions{' so far' * (not result.complete)}: {len(result.classes)}, up to permuting {moves}")
    for concepts, bounds in zip(result.classes, result.bounds):
        note = ", the fewest possible" if result.optimal else ", the best so far" * (result.verdict is Verdict.UNKNOWN)
        width = max(map(len, (*concepts.points, *concepts.labels)))
        lines += ["", f"{concepts.size} {'hypothesis' if concepts.size == 1 else 'hypotheses'}{note * (not every)}:"]
        lines += ["  " + " ".join(cell.rjust(width) for cell in row) for row in (concepts.points, *concepts.rows)]
        lines += [f"  {bound!r}" for bound in bounds] if every else bound_lines(bounds)
    if every or not result.classes:
        lines += ["", *(f"where {q} is {q.meaning}" for q in result.claim.quantities)]
    return lines


def _save(classes: list[ConceptClass], path: Path, numbered: bool, *others: str | None) -> None:
    from ...classes.write import make

    stem, dot, suffixes = path.name.partition(".")
    for number, concepts in enumerate(classes, 1):
        target = str(path.with_name(f"{stem}-{number}{dot}{suffixes}") if numbered else path)
        require_writable(target, *others)
        make(concepts, target)
