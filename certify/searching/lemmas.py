"""Lemmas: one checked bound on one table, which carries over to many classes.

For a hereditary quantity, a lower bound holds for every superclass and an upper bound for every subclass. For any
other, the bound holds for that class alone. Each also holds for the images that the quantity is blind to.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ..checker.certificate import Fact
from ..checker.language import Bound, Claim, Comparison, Quantity, compare, evaluate
from ..checker.table import STAR, Ints
from ..encodings.formula import Model
from ..engine import prove_facts
from ..errors import Unknown
from ..results import Findings
from ..runtime.options import Options
from .moves import ANY, Move, Pattern, group
from .scope import SIZE, Scope
from .spaces import Words, put
from .values import Values

_MOST_TRIALS = 200  # of the engine, in one pass over a lemma's table
_MOST_IMAGES = 1000  # of a lower bound, all added at once
_MOST_RECALLED = 20
Change = Callable[[list[Pattern], list[Any]], list[Pattern]]


def judge(scope: Scope, words: Sequence[Pattern], claim: Claim, options: Options) -> Findings:
    """Checked bounds that prove or refute the claim for one class."""
    findings = Findings(scope.concepts(words), None)
    for fact in prove_facts(findings.whole, None, claim, options):
        findings.add(fact)
    return findings


class Lemma(NamedTuple):
    words: list[Pattern]
    bound: Bound  # what its clauses conclude; the fact may be stronger
    fact: Fact


class Lemmas:
    def __init__(self, values: Values, options: Options) -> None:
        self.values, self.space, self.scope, self.options = values, values.space, values.space.scope, options
        self.lemmas: list[Lemma] = []
        self._random = Random(options.seed)
        points, labels = len(self.scope.points), len(self.scope.labels)
        self._group = cache(lambda relabel: group(points, labels, relabel, options.seed))
        # Sets of lemmas, as the bits of an integer: by a word of their table, and by bound and exact size, if any.
        self._by_word: dict[int, int] = defaultdict(int)
        self._by_kind: dict[tuple[Bound, int | None], int] = defaultdict(int)

    def learn(self, words: list[Pattern], bound: Bound, findings: Findings) -> None:
        """Add clauses by which this class, and as many others as may be, have the bound."""
        q, lemma = bound.quantity, Lemma(words, bound, findings.best[bound.quantity, bound.relation])
        hereditary, number = q.notion.hereditary(q), len(self.lemmas)
        if hereditary and bound.relation == ">=":
            lemma = self._shrunk(lemma)
        elif hereditary:
            kept = [
                comparison
                for comparison in self.values.claim.comparisons
                if compare(comparison, findings.known)
                and all(other != SIZE and other.notion.hereditary(other) for other in Claim((comparison,)).quantities)
            ]
            lemma = self._grown(lemma, Claim(tuple(kept)))
        self.lemmas.append(lemma)
        self._add(number, self.scope.identity)
        if hereditary and bound.relation == ">=":
            self._add_images(number)
        elif isinstance(self.space, Words):
            self._by_kind[bound, None if hereditary else len(words)] |= 1 << number
            for word in self._numbers(np.array(lemma.words)).tolist():
                self._by_word[word] |= 1 << number

    def recall(self, words: list[Pattern], model: Model) -> bool:
        """Add the images of earlier lemmas that the model breaks, and say whether there were any."""
        added = 0
        for (bound, size), lemmas in self._by_kind.items():
            literal = self.values.literal(bound)
            if size not in (None, len(words)) or model[abs(literal)] == (literal > 0):
                continue
            moves = self._moves(bound.quantity)
            for g, image in enumerate(self._numbers(moves.images(words)).tolist()):
                holding = lemmas
                for word in image:
                    if not (holding := holding & self._by_word[word]):
                        break
                else:
                    self._add(holding.bit_length() - 1, moves.member(g).inverse())
                    if (added := added + 1) == _MOST_RECALLED:
                        return True
        return added > 0

    def stored(self, clauses: list[Any]) -> dict[str, Any]:
        """The lemmas that these stored clauses cite."""
        cited = {
            name: self.lemmas[int(name)] for name in sorted({c[2][0] for c in clauses if c[0] == "lemma"}, key=int)
        }
        return {
            name: {"class": self.scope.concepts(lemma.words), "fact": lemma.fact.stored()}
            for name, lemma in cited.items()
        }

    def _moves(self, q: Quantity) -> Move:
        return self._group(q.notion.relabelable(q))

    def _numbers(self, words: Ints) -> Ints:
        return words @ len(self.scope.symbols) ** np.arange(words.shape[-1])

    def _add(self, number: int, move: Move) -> None:
        words, bound, _ = self.lemmas[number]
        q, words = bound.quantity, move.moved(words)
        hereditary, clause = q.notion.hereditary(q), [self.values.literal(bound)]
        if bound.relation == "<=" or not hereditary:
            clause += self.space.below(words)
        if hereditary and self.values.shortcuts[q].by_samples:
            words = [tuple(ANY if a == STAR else a for a in word) for word in words]
        if bound.relation == ">=" or not hereditary:
            clause += self.space.above(words)
        self.space.formula.add("lemma", clause, [str(number), move.stored()])

    def _add_images(self, number: int) -> None:
        words, bound, _ = self.lemmas[number]
        moves, most = self._moves(bound.quantity), _MOST_IMAGES // (self.space.rows or 1)
        chosen = self._random.sample(range(len(moves.points)), min(len(moves.points), 4 * most, 10**5 // len(words)))
        seen = {frozenset(words)}
        for g, image in zip(chosen, Move(moves.points[chosen], moves.labels[chosen]).images(words).tolist()):
            if (key := frozenset(map(tuple, image))) not in seen and len(seen) < most:
                seen.add(key)
                self._add(number, moves.member(g))

    def _shrunk(self, lemma: Lemma) -> Lemma:
        """Drop hypotheses while the lower bound holds; where only samples matter, also points and single cells."""
        lemma = self._restated(lemma, lemma.words, lambda words, gone: [word for word in words if word not in gone])
        if not self.values.shortcuts[lemma.bound.quantity].by_samples:
            return lemma

        def blanked(words: list[Pattern], cells: list[tuple[int, int]]) -> list[Pattern]:
            words = list(words)
            for x, h in cells:
                words[h] = put(words[h], x, STAR)
            return words

        cells = [(x, h) for x in range(len(self.scope.points)) for h in range(len(lemma.words))]
        lemma = self._restated(lemma, cells, blanked)
        return lemma._replace(words=list(dict.fromkeys(lemma.words)))

    def _grown(self, lemma: Lemma, kept: Claim) -> Lemma:
        """Add hypotheses while the upper bound holds, and while `kept` does: no candidate lies beyond that."""
        if not isinstance(self.space, Words):
            return lemma
        present = set(lemma.words)
        absent = [word for word in self.space.all if word not in present]
        self._random.shuffle(absent)
        if kept.comparisons:
            # The engine settled these first, so they are the cheaper, and the bound may then take a single trial.
            words, _ = self._stretched(lemma.words, kept, absent, operator.add)
            absent = words[len(present) :]
        return self._restated(lemma, absent, operator.add, len(absent) if kept.comparisons else 1)

    def _restated(self, lemma: Lemma, changes: list[Any], apply: Change, step: int = 1) -> Lemma:
        bound = lemma.bound
        words, findings = self._stretched(lemma.words, Claim((Comparison(*bound),)), changes, apply, step)
        return Lemma(words, bound, findings.best[bound.quantity, bound.relation]) if findings else lemma

    def _stretched(
        self, words: list[Pattern], claim: Claim, changes: list[Any], apply: Change, step: int = 1
    ) -> tuple[list[Pattern], Findings | None]:
        """Make the changes that keep the claim, more at a time for as long as that succeeds."""
        done, proof = 0, None
        for _ in range(_MOST_TRIALS):
            if not (batch := changes[done : done + step]):
                break
            if findings := self._proof(changed := apply(words, batch), claim):
                words, proof, done, step = changed, findings, done + len(batch), 2 * len(batch)
            else:
                done, step = done + (len(batch) == 1), max(1, len(batch) // 2)
        return words, proof

    def _proof(self, words: list[Pattern], claim: Claim) -> Findings | None:
        with suppress(Unknown):
            if words and evaluate(claim, (findings := judge(self.scope, words, claim, self.options)).known):
                return findings
        return None
