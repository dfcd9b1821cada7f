"""What the engine asks of a quantity. Nothing here is trusted: the checker sees every fact."""

from collections.abc import Iterable

from ..checker.core.bounds import Bound
from ..checker.core.quantity import Number, Quantity
from ..checker.core.terms import Interval
from ..checker.core.verdict import Fact
from ..classes.concept_class import ConceptClass
from ..classes.table import Ints
from ..errors import BadInput
from ..figures import Figure, Note, Witness, listed
from ..runtime.options import Options
from . import cpsat
from .formula import Encoding, Program

_REASONS = {
    "zero": "No quantity is negative.",
    "clauses": "By an LRAT refutation of clauses, each of which the checker justifies from the class.",
}


class NoEncoding(BadInput):
    """The quantity has no formula at all."""


class Solver:
    """Bounds one quantity of one class. An instance lasts for a run, so it can reuse work between bounds.

    Question k is "is the value at least k?", for k >= 1. Its answer is a fact `>= j` with j >= k, or `<= j` with j < k.
    """

    cost = 1  # a rough rank: a claim's cheaper quantities are tried first
    witnessed = ">="  # the relation of the bounds that come with a witness
    brief = False  # on a class of at most 64 hypotheses and 1,024 cells, `by_best_method` always ends at once
    compiled = False  # on a large class, `by_best_method` always needs a compiled kernel
    reasons = dict[str, str]()  # a sentence for each of the quantity's own rules that has no witness to show

    def __init__(self, concepts: ConceptClass, quantity: Quantity, options: Options) -> None:
        self.concepts, self.quantity, self.options = concepts, quantity, options

    @classmethod
    def of(cls, quantity: Quantity) -> "type[Solver]":
        """The solver for that variant, where the attributes above depend on it."""
        return cls

    @classmethod
    def takes_batches(cls, quantity: Quantity) -> bool:
        """Whether there is a `batch` for the quantity, here and in the checker."""
        return False

    @classmethod
    def batch(cls, quantity: Quantity, cells: Ints, sizes: Ints) -> Ints:
        """The values for tiny total binary classes. Class i is the first sizes[i] rows of cells[i]; the rest are 0."""
        raise NotImplementedError

    def at_least(self, value: Number) -> Bound:
        return Bound(self.quantity, ">=", value)

    def at_most(self, value: Number) -> Bound:
        return Bound(self.quantity, "<=", value)

    def opening(self) -> Iterable[Fact]:
        """Bounds that cost next to nothing."""
        return ()

    def tighten(self, known: Interval) -> Fact:
        """Any fact that narrows `known`."""
        return self.decide(known.lower + 1)

    def decide(self, k: int) -> Fact:
        if self.options.backend == "sat":
            return self.by_sat(k)
        program = self.program(k) if self.options.backend == "cpsat" else None
        if program and (found := cpsat.find(program, self.options)):
            return found
        return self.by_best_method(k)

    def by_best_method(self, k: int) -> Fact:
        """The route of the backends `auto` and `bitset`."""
        return self.by_sat(k)

    def by_sat(self, k: int) -> Fact:
        from . import sat

        return sat.decide(self.encoding(k, lazy=True), self.options)

    def encoding(self, k: int, lazy: bool) -> Encoding:
        """Question k as CNF. Unless `lazy`, the formula is whole and needs no refining."""
        raise NoEncoding(f"{self.quantity} has no CNF encoding")

    def program(self, k: int, lazy: bool = True) -> Program | None:
        """Question k as a CP-SAT model, if there is one. By default it is derived from the encoding."""
        try:
            return cpsat.derived(self.encoding(k, lazy))
        except NoEncoding:
            return None

    @classmethod
    def witness(cls, concepts: ConceptClass, fact: Fact) -> Witness | None:
        """The object that a checked fact exhibits, if any."""
        return None

    @classmethod
    def figures(cls, concepts: ConceptClass, fact: Fact) -> list[Figure]:
        """What `show` and `export` present for a checked fact."""
        witness = None if fact.rule == "zero" else cls.witness(concepts, fact)
        if witness is not None:
            return witness.figures()
        if fact.rule == "product":
            parts = (f"{part['fact']['claim']} on {listed(part['points'])}" for part in fact.evidence["factors"])
            return [Note(f"The class is a product, and the bounds on its factors add up: {'; '.join(parts)}.")]
        return [Note((_REASONS | cls.reasons).get(fact.rule, f"By the checker's rule {fact.rule!r}."))]
