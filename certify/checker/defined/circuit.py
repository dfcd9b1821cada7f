"""Boolean circuits, in which equal gates are one object. A truth is True, False or a Literal."""

from collections.abc import Collection, Hashable, Iterable

from .operations import STEPS_AN_OBJECT, Operations
from .values import Open, Truth


class Literal(Open):
    """With a positive number, an input, or a gate that says that at least `least` of its parts are true."""

    __slots__ = ("least", "negation", "number", "parts")
    negation: "Literal"

    def __init__(self, number: int, parts: Collection["Literal"] = (), least: int = 0) -> None:
        self.number, self.parts, self.least = number, parts, least


class Circuit(Operations):
    def __init__(self) -> None:
        self.nodes: dict[Hashable, Literal] = {}  # each after its parts

    def node(self, key: Hashable, parts: Collection[Literal] = (), least: int = 0) -> Literal:
        if key not in self.nodes:
            self.spend(STEPS_AN_OBJECT + len(parts))
            self.nodes[key] = node = Literal(len(self.nodes) + 1, parts, least)
            node.negation = Literal(-node.number)
            node.negation.negation = node
        return self.nodes[key]

    def negate(self, truth: Truth) -> Truth:
        return not truth if type(truth) is bool else truth.negation

    def every(self, truths: Iterable[Truth]) -> Truth:
        parts = frozenset(truths)
        if gate := self.nodes.get(parts):
            return gate
        if True in parts:
            parts -= {True}
        if len(parts) < 2 or False in parts:
            return False not in parts and next(iter(parts), True)
        return parts.isdisjoint([part.negation for part in parts]) and self.node(parts, parts, len(parts))

    def some(self, truths: Iterable[Truth]) -> Truth:
        return self.negate(self.every([not truth if type(truth) is bool else truth.negation for truth in truths]))

    def either(self, a: Truth, b: Truth) -> Truth:
        if type(a) is bool or type(b) is bool or a is b or a is b.negation:
            return self.some([a, b])
        parts = frozenset((a.negation, b.negation))
        return (self.nodes.get(parts) or self.node(parts, parts, 2)).negation

    def at_least(self, least: int, truths: Collection[Truth]) -> Truth:
        """A truth may be counted more than once."""
        parts = sorted((truth for truth in truths if type(truth) is Literal), key=lambda part: part.number)
        least -= sum(truth is True for truth in truths)
        if 2 * least > len(parts) + 1:  # Counting the false ones is cheaper.
            return self.negate(self.at_least(len(parts) + 1 - least, [part.negation for part in parts]))
        return least <= 0 or (self.some(parts) if least == 1 else self.node((least, *parts), parts, least))


def conjuncts(truths: Iterable[Truth]) -> frozenset[Truth]:
    """Truths that all hold exactly when these all do, and of which none is a conjunction."""
    seen, opened, pending = set[Truth](), set[Truth](), set(truths) - {True}
    while pending:
        seen |= pending
        opened |= (gates := {part for part in pending if part is not False and 0 < part.least == len(part.parts)})
        pending = set().union(*[gate.parts for gate in gates]) - seen
    return frozenset(seen - opened)
