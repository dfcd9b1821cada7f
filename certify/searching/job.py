"""A whole search, as a job for the supervisor. It yields only what the checker has accepted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ..checker import verify
from ..checker.certificate import Certificate
from ..checker.errors import Rejected
from ..checker.language import Claim
from ..errors import Fault, Unknown
from ..runtime.options import Options
from .hunt import Hunt, Solution
from .lemmas import judge
from .scope import Scope

_SMALL_RANGE = 1024  # words
_TRIAL_CONFLICTS, _TRIAL_CANDIDATES = 20_000, 100
_REPORT_EVERY = 50  # candidates
# What the job yields: ("best" or "another", a Solution), ("optimal" or "complete", a refutation), ("tried", a count).
Event = tuple[str, Any]


@dataclass(frozen=True)
class Task:
    scope: Scope
    claim: Claim
    minimize: bool = False
    every: bool = False
    symmetry_breaking: bool = True

    def certificate(self, solutions: list[Solution], refutations: dict[str, Any]) -> Certificate:
        classes = [
            {"class": self.scope.concepts(words), "claims": [fact.stored() for fact in facts]}
            for words, facts in solutions
        ]
        content = {"claim": str(self.claim), "range": self.scope.stored(), "classes": classes}
        return Certificate.about("search", content | refutations)


def search_events(task: Task, options: Options) -> Iterator[Event]:
    found: list[Solution] = []
    refutations: dict[str, Any] = {}
    for kind, item in _unchecked_events(task, options):
        if kind in ("best", "another"):
            found[0 if kind == "best" else len(found) :] = [item]
            _check(task.certificate([item], {}))
        elif kind != "tried":
            refutations[kind] = item
            _check(task.certificate(found, refutations))
        yield kind, item


def _check(certificate: Certificate) -> None:
    try:
        verify.check(certificate)
    except Rejected as error:
        raise Fault(f"a search failed its own check: {error}") from error


def _unchecked_events(task: Task, options: Options) -> Iterator[Event]:
    ceiling, best = task.scope.ceiling(task.claim), None
    if task.minimize or not task.every:
        for best in _from_smaller_ranges(task, ceiling, options):
            yield "best", best
            if not task.minimize:
                return
            ceiling = len(best.words) - 1
        hunt = Hunt(task.scope, task.claim, ceiling, options, task.symmetry_breaking)
        for kind, item in _reported(hunt, "best"):
            yield kind, item
            if kind == "best":
                if not task.minimize:
                    return
                best = item
                hunt.values.limit(len(item.words) - 1)
        yield "optimal" if best else "complete", hunt.refutation
        if not (best and task.every):
            return
        ceiling = len(best.words)
    hunt = Hunt(task.scope, task.claim, ceiling, options, task.symmetry_breaking)
    if best:
        hunt.exclude(best)
    for kind, item in _reported(hunt, "another"):
        yield kind, item
        if kind == "another":
            hunt.exclude(item)
    yield "complete", hunt.refutation


def _reported(hunt: Hunt, kind: str) -> Iterator[Event]:
    for tried, solution in enumerate(hunt.run(), 1):
        if solution:
            yield kind, solution
        if tried % _REPORT_EVERY == 0:
            yield "tried", tried


def _from_smaller_ranges(task: Task, ceiling: int, options: Options) -> Iterator[Solution]:
    """Ever smaller solutions, from brief searches with fewer points and labels. They refute nothing."""
    scope, claim = task.scope, task.claim
    if scope.word_count <= _SMALL_RANGE or scope.contains or scope.symmetry:
        return
    smaller = [
        replace(scope, points=scope.points[:points], labels=scope.labels[:labels])
        for points in range(1, min(len(scope.points), 10) + 1)
        for labels in sorted({min(len(scope.labels), labels) for labels in (2, 3, 4, 6, 8, 12)})
    ]
    for part in sorted((part for part in smaller if part.word_count <= _SMALL_RANGE), key=lambda part: part.word_count):
        with suppress(Unknown):
            hunt = Hunt(part, claim, min(ceiling, part.word_count), options, task.symmetry_breaking)
            for trial in filter(None, islice(hunt.run(_TRIAL_CONFLICTS), _TRIAL_CANDIDATES)):
                # Constant points leave most values as they are, but that is for the engine to say.
                words = [word + (0,) * (len(scope.points) - len(word)) for word in trial.words]
                if solution := Solution.of(words, claim, judge(scope, words, claim, options)):
                    yield solution
                    ceiling = len(words) - 1
                hunt.values.limit(len(words) - 1)
