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
from .spaces import needs_rows

_FEW_WORDS, _FEW_POINTS = 1024, 6
_TRIAL_CONFLICTS, _TRIAL_CANDIDATES = 10_000, 100
_MOST_TRIAL_POINTS = 10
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
    ceiling, size = task.scope.ceiling(task.claim), None
    needs_rows(task.scope.sufficient(task.claim, ceiling), ceiling)  # A range that is too large is refused at once.
    if task.minimize or not task.every:
        for kind, item in _ever_smaller(task, ceiling, options):
            yield kind, item
            if kind == "best":
                size = len(item.words)
                if not task.minimize:
                    return
        if not (size and task.every):
            return
    hunt, kind = Hunt(task.scope, task.claim, size or ceiling, options, task.symmetry_breaking), "best"
    for solution in hunt.run():
        yield (kind, solution) if solution else ("tried", hunt.tried)
        if solution:
            hunt.exclude(solution)
            kind = "another"
    yield "complete", hunt.refutation


def _ever_smaller(task: Task, ceiling: int, options: Options) -> Iterator[Event]:
    ending = "complete"
    for best in _from_trials(task, ceiling, options):
        yield "best", best
        ceiling, ending = len(best.words) - 1, "optimal"
    hunt = Hunt(task.scope, task.claim, ceiling, options, task.symmetry_breaking)
    for solution in hunt.run():
        yield ("best", solution) if solution else ("tried", hunt.tried)
        if solution:
            hunt.values.limit(len(solution.words) - 1)
            ending = "optimal"
    yield ending, hunt.refutation


def _from_trials(task: Task, ceiling: int, options: Options) -> Iterator[Solution]:
    """Ever smaller solutions, from brief searches that refute nothing: in smaller ranges, or by guesses."""
    scope, claim = task.scope, task.claim
    parts = _smaller_ranges(scope)
    # A guess spreads a tree over many points, which no smaller range has.
    for part in [scope, *parts] if len(scope.points) > _MOST_TRIAL_POINTS else [*parts, scope]:
        guess = part is scope
        if guess and not needs_rows(scope.sufficient(claim, ceiling), ceiling):
            continue
        with suppress(Unknown):
            hunt = Hunt(part, claim, ceiling, options, task.symmetry_breaking and not guess, guess)
            for trial in filter(None, islice(hunt.run(_TRIAL_CONFLICTS), _TRIAL_CANDIDATES)):
                # Constant points leave most values as they are, but that is for the engine to say.
                words = [word + (0,) * (len(scope.points) - len(word)) for word in trial.words]
                if solution := Solution.of(words, claim, judge(scope, words, claim, options)):
                    yield solution
                    ceiling = len(words) - 1
                hunt.values.limit(len(words) - 1)


def _smaller_ranges(scope: Scope) -> list[Scope]:
    if (scope.word_count <= _FEW_WORDS and len(scope.points) <= _FEW_POINTS) or scope.contains or scope.symmetry:
        return []
    parts = [
        replace(scope, points=scope.points[:points], labels=scope.labels[:labels])
        for points in range(1, min(len(scope.points), _MOST_TRIAL_POINTS) + 1)
        for labels in {min(len(scope.labels), labels) for labels in (2, 3, 4, 6, 7, 8, 10, 12)}
    ]
    small = [part for part in parts if part.word_count <= min(_FEW_WORDS, scope.word_count - 1)]
    return sorted(small, key=lambda part: part.word_count)
