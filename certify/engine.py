"""From a question to checked facts: ask the solvers, and let nothing out that the checker has not accepted."""

import math
from collections.abc import Iterator, Sequence

from .checker.accelerate import CORES
from .checker.certificate import Fact
from .checker.errors import Rejected
from .checker.language import Claim, Comparison, Interval, Quantity, compare, evaluate, require_fit
from .checker.verify import Ledger
from .classes.concept_class import ConceptClass
from .errors import Fault, Unknown
from .quantities import solver_type
from .runtime.options import Options


class Inquiry:
    """The solvers for some quantities of one class, and the checker's ledger of what they have shown."""

    def __init__(
        self, whole: ConceptClass, on: Sequence[str] | None, quantities: Sequence[Quantity], options: Options
    ) -> None:
        concepts = whole if on is None else whole.restrict(on)
        for quantity in quantities:
            require_fit(concepts, quantity)
        CORES.set(options.jobs)
        self.solvers = {quantity: solver_type(quantity)(concepts, quantity, options) for quantity in quantities}
        try:
            self.ledger = Ledger(whole, None if on is None else list(on))
        except Rejected as error:
            raise Fault(f"the class failed its own check: {error}") from error

    def known(self, quantity: Quantity) -> Interval:
        return self.ledger.known.get(quantity, Interval())

    def accept(self, fact: Fact) -> Fact:
        try:
            return self.ledger.accept(fact.stored())
        except Rejected as error:
            raise Fault(f"an answer failed its own check: {error}") from error

    def opening(self) -> Iterator[Fact]:
        for solver in self.solvers.values():
            yield from map(self.accept, solver.opening())

    def narrow(self, quantity: Quantity, k: int | None = None) -> Fact:
        """Answer "is it at least k?", or with no k whatever the solver finds best."""
        before, solver = self.known(quantity), self.solvers[quantity]
        fact = self.accept(solver.tighten(before) if k is None else solver.decide(k))
        after = self.known(quantity)
        if after == before or after.lower > after.upper:
            raise Fault(f"{fact.bound} does not narrow the bounds {before.lower} to {before.upper}")
        return fact

    def step(self, comparison: Comparison) -> Fact:
        """One fact towards settling a comparison that is still open."""
        left, relation, right = comparison
        sides = [side for side in (left, right) if isinstance(side, Quantity)]
        open_sides = [side for side in sides if self.known(side).lower < self.known(side).upper]
        quantity = min(open_sides, key=lambda side: (self.known(side).lower, self.solvers[side].cost))
        other = right if quantity == left else left
        value = self.known(other).lower if isinstance(other, Quantity) else other
        if len(open_sides) == 2 or quantity.notion.fractional or value == math.inf:
            return self.narrow(quantity)
        # Against a known number, one or two questions settle it; the exact value may be far harder.
        reaches, exceeds = math.ceil(value), math.floor(value) + 1
        if relation in ("==", "!="):
            return self.narrow(quantity, reaches if self.known(quantity).lower < reaches else exceeds)
        return self.narrow(quantity, reaches if (relation in (">=", "<")) == (quantity == left) else exceeds)


def measure_facts(
    whole: ConceptClass, on: Sequence[str] | None, quantities: Sequence[Quantity], options: Options
) -> Iterator[Fact]:
    """Checked facts, until every quantity is exact. One that cannot be finished does not hold up the rest."""
    inquiry = Inquiry(whole, on, quantities, options)
    yield from inquiry.opening()
    limit = None
    for quantity in sorted(inquiry.solvers, key=lambda quantity: inquiry.solvers[quantity].cost):
        try:
            while (known := inquiry.known(quantity)).lower < known.upper:
                yield inquiry.narrow(quantity)
        except Unknown as error:
            limit = error
        if inquiry.known(quantity).lower == 0:
            yield inquiry.accept(Fact(inquiry.solvers[quantity].at_least(0), "zero", {}))
    if limit:
        raise limit


def prove_facts(whole: ConceptClass, on: Sequence[str] | None, claim: Claim, options: Options) -> Iterator[Fact]:
    """Checked facts, until they prove or refute the claim."""
    inquiry = Inquiry(whole, on, claim.quantities, options)
    yield from inquiry.opening()
    known, limit = inquiry.ledger.known, None
    for comparison in sorted(
        claim.comparisons, key=lambda c: sum(inquiry.solvers[q].cost for q in Claim((c,)).quantities)
    ):
        try:
            while evaluate(claim, known) is None and compare(comparison, known) is None:
                yield inquiry.step(comparison)
        except Unknown as error:
            limit = error
    if limit and evaluate(claim, known) is None:
        raise limit
