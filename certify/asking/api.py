"""`measure`, `prove` and `check`. The command line is a thin layer on these."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, TypeVar

from ..certificates.report import Report
from ..checker.core.claims import evaluate, parse_claim
from ..checker.core.mistakes import suggestion
from ..checker.core.quantity import Quantity
from ..checker.core.terms import Operation
from ..checker.core.verdict import Fact
from ..errors import BadInput, Interrupted
from ..quantities import solver_type
from ..quantities.halfspaces.space import dimension_in
from ..runtime.options import Options
from ..runtime.supervisor import Job, Stop, supervise
from .checking import checked
from .defining import Define, defining, definition_files
from .engine import measure_facts, prove_facts
from .findings import Findings, Run
from .keeping.certificates import RunCertificate
from .keeping.paths import class_files, files_of
from .reckoning import has_arithmetic, reckon
from .results import Answer, Measurements, Verdict
from .sources import prepare_for, read_unless_stopped
from .subjects import Finite, Halfspaces, Subject
from .terms import ends_of, parse_term, quantities_in

PROFILE_SECONDS = 10
_BINARY_PROFILE, _MULTICLASS_PROFILE = ("size", "vc", "littlestone"), ("size", "natarajan", "ds", "littlestone")
_UNREAD_PROFILE = ("size", "littlestone")
_OPTIONS = [field.name for field in fields(Options) if field.compare]
Progress = Callable[[str], None] | None
Points = str | Iterable[object] | None
Result = TypeVar("Result")


def measure(
    concepts: object,
    *quantities: str | Iterable[str],
    on: Points = None,
    define: Define = None,
    progress: Progress = None,
    **options: object,
) -> Any:
    """The exact values, both bounds certified, or the bounds reached within the limits.

    A quantity may also be a term, such as "littlestone - vc".
    One gives a Measurement. Several, a list of them, or none (a quick profile) give Measurements.
    `on` restricts the class to some points, `define` names files of your own quantities, `progress` is called with the
    bounds so far, and the `options` are those of the command line: backend, time_limit, jobs, seed and so on.
    """
    texts = [text for entry in quantities for text in ([entry] if isinstance(entry, str) else entry)]
    with defining(define):
        asked, settings = [parse_term(text) for text in texts], make_options(options)
    prepare_for(concepts, quantities_in(asked), settings)
    findings = _begin(concepts, point_names(on), settings, definition_files(define))
    if not asked:
        asked = [parse_term(text) for text in _profile(findings.subject)]
        if settings.time_limit is None:
            settings = replace(settings, time_limit=PROFILE_SECONDS, started=time.monotonic())
    stop = _gather(measure_facts, quantities_in(asked), quantities_in(asked), findings, settings, progress)
    if terms := [term for term in asked if isinstance(term, Operation)]:
        ends, stop = _reckon(ends_of, terms, findings, settings, stop)
        findings.terms.update(zip(terms, ends))
    results = Measurements(asked, findings, stop and stop.reason)
    return finish(results[0] if len(quantities) == 1 and isinstance(quantities[0], str) else results, stop)


def prove(
    concepts: object,
    claim: str,
    *,
    on: Points = None,
    define: Define = None,
    model: str | os.PathLike[str] | None = None,
    proof: str | os.PathLike[str] | None = None,
    progress: Progress = None,
    **options: object,
) -> Answer:
    """Prove or refute a claim such as "vcl(d=2) >= 3 and vc < littlestone". The keywords are those of `measure`.

    `model` or `proof` names a file with another solver's answer to the formula that `encode` writes for the claim.
    """
    with defining(define):
        parsed, settings = parse_claim(claim), make_options(options)
    prepare_for(concepts, parsed.quantities, settings)
    findings = _begin(concepts, point_names(on), settings, files_of(model, proof) + definition_files(define))
    if model is None and proof is None:
        stop = _gather(prove_facts, parsed, parsed.quantities, findings, settings, progress)
    else:
        from .answers import outside_facts

        stop = _gather(outside_facts, (parsed, model, proof), parsed.quantities, findings, settings, progress)
    if has_arithmetic(parsed.terms):
        outcomes, stop = _reckon(evaluate, [parsed], findings, settings, stop)
        holds = outcomes[0] if outcomes else None
    else:
        holds = evaluate(parsed, findings.known)
    if holds is None:
        verdict, reason, conclusion = Verdict.UNKNOWN, stop.reason if stop else None, {}
    else:
        verdict = Verdict.PROVED if holds else Verdict.REFUTED
        reason, conclusion = None, {verdict.value: str(parsed)}
    certificate = RunCertificate.of(findings, parsed.quantities, holds is not None, **conclusion)
    return finish(Answer(parsed, verdict, Measurements(parsed.quantities, findings, reason), certificate, reason), stop)


def check(
    certificate: object, concepts: object = None, *, plain: bool = False, audit: bool = False, **options: object
) -> Report:
    """What the certificate proves. Raises Rejected if it is invalid or not about `concepts`, and Unknown at a limit.

    `certificate` is a path, a Certificate, a result that has one, or a witness typed by hand about `concepts`.
    A `plain` check loads no accelerator. An `audit` is a plain check whose report lists the source files that ran.
    """
    return checked(certificate, concepts, make_options(options), plain, audit)[0]


def make_options(given: dict[str, Any]) -> Options:
    for name in given.keys() - _OPTIONS:
        raise BadInput(f"there is no option {name!r}; {suggestion(name, _OPTIONS)}")
    return Options(**{name: value for name, value in given.items() if value is not None})


def point_names(on: Points) -> list[str] | None:
    """The names in "a,b,c", quoted as in CSV where they hold a comma, or in a list."""
    if not isinstance(on, str):
        return None if on is None else [str(name) for name in on]
    import csv

    names = [name.strip() for line in csv.reader(on.splitlines(), skipinitialspace=True) for name in line]
    if not names:
        raise BadInput("the restriction names no point")
    return names


def _begin(concepts: object, on: list[str] | None, options: Options, inputs: tuple[str, ...] = ()) -> Findings:
    """Where the facts about the class will collect."""
    if dimension := dimension_in(concepts):
        space = Halfspaces(dimension)
        if on is not None:
            raise BadInput(f"the points of {space} have no names, so it cannot be restricted to named ones")
        return Findings(space)
    whole = read_unless_stopped(concepts, options)
    if isinstance(whole, Stop):
        return Findings(None, run=Run(stop=whole))
    return Findings(Finite(whole, on), run=Run(class_files(concepts) + inputs))


def _profile(subject: Subject | None) -> tuple[str, ...]:
    if subject is None:
        return _UNREAD_PROFILE
    return _MULTICLASS_PROFILE if isinstance(subject, Finite) and not subject.concepts().binary else _BINARY_PROFILE


def _gather(
    job: Job, question: object, quantities: Sequence[Quantity], findings: Findings, options: Options, progress: Progress
) -> Stop | None:
    def receive(fact: Fact) -> None:
        findings.add(fact)
        if progress:
            progress(", ".join(found.unqualified() for found in Measurements(quantities, findings)))

    subject = findings.subject
    if subject is None:
        return findings.run.stop
    brief = job in (measure_facts, prove_facts) and _brief(subject, quantities, options)
    stop = supervise(job, (subject, question, options), options, receive, brief)
    # An infinite class has only lower bounds, so its run ends as unknown even if nothing cuts it short.
    ran_its_course = subject.infinite and time.monotonic() < options.deadline and not (stop and stop.interrupted)
    findings.run = findings.run.ended(options, None if ran_its_course else stop)
    return stop


def _reckon(
    function: Callable[..., Result], items: Sequence[object], findings: Findings, options: Options, stop: Stop | None
) -> tuple[list[Result], Stop | None]:
    # Without a limit this process will do, since Ctrl-C gets in between any two operations.
    results, last = reckon(partial(function, known=findings.known), items, options, stop, brief=True)
    if findings.subject is not None:
        cut_short = last if len(results) < len(items) else findings.run.stop
        findings.run = findings.run.ended(options, cut_short)
    return results, last


def _brief(subject: Subject, quantities: Sequence[Quantity], options: Options) -> bool:
    """Whether the work is sure to end in a moment."""
    if not isinstance(subject, Finite) or options.backend not in ("auto", "bitset"):
        return False
    tiny = subject.whole.size <= 64 and subject.whole.size * len(subject.whole.points) <= 1024
    return tiny and all(solver_type(quantity).brief for quantity in quantities)


def finish(result: Result, stop: Stop | None) -> Result:
    # Returning quietly would make a loop over many classes impossible to interrupt.
    if stop and stop.interrupted:
        raise Interrupted(result)
    return result
