"""The function for all outcomes at once, as a circuit with an input for each option of each choice."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from .circuit import Circuit, Literal, conjuncts
from .operations import STEPS_AN_OBJECT
from .question import Question
from .values import NUMBERS, SEQUENCES, Branch, Frozen, Hypothesis, Mistake, Open, Point, Set, Truth, Value


@dataclass(eq=False, slots=True)
class Cases(Open):
    branches: list[Branch]


@dataclass(eq=False, slots=True)
class Count(Open):
    """The constant, plus the number of true literals. A literal alone is the number 0 or 1."""

    constant: Value
    literals: list[Literal]


class Choice(NamedTuple):
    k: int
    place: str
    inputs: dict[str, Literal]  # by the option's spelling
    subset: bool


_LINEAR = (*NUMBERS, Literal, Count)
_PLAIN = (int, bool, str, Point, Hypothesis)
_KEPT, _MOST_KEPT = {*product((*_PLAIN, Literal, Cases), repeat=2)} - {*product(_PLAIN, repeat=2)}, 1_000_000


class Grounding(Circuit):
    """`root` can be made true if, for one of these k, some outcome returns true or raises."""

    def __init__(self, question: Question, ks: tuple[int, ...]) -> None:
        super().__init__()
        self.choices: list[Choice] = []
        self.inputs: list[Literal] = []
        self.meanings: list[tuple[str, int, str]] = []  # of the inputs, as a formula declares them
        self.one_each: list[Truth] = []  # `choose` takes exactly one option
        self.mistakes: list[tuple[Truth, Mistake]] = []  # each with the truth that it is met, in the order of the walk
        self._guards: list[Truth] = []
        self._done: dict[tuple[object, Value, Value], Value] = {}
        self.returns = {k: question.returns(k, self, partial(self._choose, k)) for k in ks}
        self.raises = self.some(truth for truth, _ in self.mistakes)
        self.root = self.every([*self.one_each, self.some([*self.returns.values(), self.raises])])
        self.built, self.steps = list(self.nodes.values()), 0

    def _choose(self, k: int, place: str, options: dict[str, Value], subset: bool) -> Value:
        meanings = [("chosen", n, f"{place}: {name}") for n, name in enumerate(options, len(self.inputs))]
        self.meanings += meanings
        self.inputs += (inputs := [*map(self.node, meanings)])
        self.choices.append(Choice(k, place, dict(zip(options, inputs)), subset))
        if subset:
            return Frozen(zip(options.values(), inputs))
        self.one_each += [self.at_least(1, inputs), self.negate(self.at_least(2, inputs))]
        return self.merge(list(zip(options.values(), inputs)))

    def under(self, guard: Truth, step: Callable[[], Value], failed: Value = None) -> Value:
        """If the step raises, that is recorded, and so it does not matter what follows where the guard holds."""
        if type(guard) is bool:
            return step() if guard else None
        line = self.line
        self._guards.append(guard)
        try:
            return step()
        except Mistake as mistake:
            self.spend(STEPS_AN_OBJECT + len(self._guards))
            vars(mistake).setdefault("line", self.line)
            self.line = line
            self.mistakes.append((self.every(conjuncts(self._guards)), mistake.with_traceback(None)))
            return failed
        finally:
            self._guards.pop()

    def apply(self, function: Callable[..., Value], *values: Value) -> Value:
        for i, value in enumerate(values):
            if isinstance(value, Open):
                branches = []
                for case, guard in self.cases(value):
                    step = partial(self.apply, function, *values[:i], case, *values[i + 1 :])
                    if (result := self.under(guard, step, failed=...)) is not ...:
                        branches.append((result, guard))
                if not branches:
                    raise self.mistakes[-1][1]
                return self.merge(branches)
        return function(*values)

    def cases(self, value: Value) -> list[Branch]:
        if type(value) is Literal:
            return [(True, value), (False, value.negation)]
        if type(value) is Count:
            reached = [self.at_least(j, value.literals) for j in range(len(value.literals) + 2)]
            exactly = [self.both(a, self.negate(b)) for a, b in zip(reached, reached[1:])]
            return [(value.constant + j, truth) for j, truth in enumerate(exactly) if truth is not False]
        return value.branches if type(value) is Cases else [(value, True)]

    def merge(self, branches: list[Branch]) -> Value:
        self.spend(len(branches))
        if len(branches := [branch for branch in branches if branch[1] is not False]) == 1:
            return branches[0][0]
        if all(type(value) is Literal or (type(value) in NUMBERS and value in (0, 1)) for value, _ in branches):
            truths = [(self.truth(value), guard) for value, guard in branches]
            match truths:
                case [(a, guard), (b, otherwise)] if b is otherwise is self.negate(guard):  # as `b or a` gives
                    return self.some([b, a])
            return self.some([self.every(pair) for pair in truths])
        groups: dict[Value, list[Branch]] = {}
        for value, guard in branches:
            for case, truth in self.cases(value):
                shape = (type(case), len(case)) if type(case) in SEQUENCES else Set if isinstance(case, Set) else case
                groups.setdefault(shape, []).append((case, self.both(guard, truth)))
        merged = [(self._joined(group), self.some(guard for _, guard in group)) for group in groups.values()]
        possible = [branch for branch in merged if branch[1] is not False] or merged
        return possible[0][0] if len(possible) == 1 else Cases(possible)

    def _joined(self, group: list[Branch]) -> Value:
        """One value for several of one shape."""
        values, guards = zip(*group)
        if isinstance(values[0], Set):
            kind = Frozen if all(type(value) is Frozen for value in values) else Set
            return self.gather([(m, self.both(g, t)) for value, g in group for m, t in self.members(value)], kind)
        if type(values[0]) in SEQUENCES:
            return type(values[0])(self.merge(list(zip(column, guards))) for column in zip(*values))
        return values[0]

    def total(self, branches: list[Branch]) -> Value:
        constant, literals, rest = 0, list[Truth](), 0
        for value, guard in branches:
            if guard is not True:
                value = self.merge([(value, guard), (0, self.negate(guard))])
            if type(value) in NUMBERS:
                constant += value
            elif type(value) in (Literal, Count):
                constant += value.constant if type(value) is Count else 0
                literals += value.literals if type(value) is Count else [value]
            elif all(type(n) in (int, bool) and abs(n) <= 64 for n, _ in self.cases(value)):
                # A small number is its least value, plus one for each larger value that it reaches.
                constant += (least := min(n for n, _ in value.branches))
                steps = range(least, max(n for n, _ in value.branches))
                literals += [self.some(truth for n, truth in value.branches if n > step) for step in steps]
            else:
                rest = self.apply(self._sum, rest, value)
        self.spend(len(literals))
        constant = self._sum(constant, sum(truth is True for truth in literals))
        literals = [truth for truth in literals if type(truth) is Literal]
        count = Count(constant, literals) if literals else constant
        return count if rest == 0 else self.apply(self._sum, rest, count)

    def _sum(self, a: Value, b: Value) -> Value:
        return super().combine("+", self.number(a), self.number(b))

    def _once(self, operation: Callable[..., Value], a: Value, b: Value) -> Value:
        """The value is kept, unless a mistake was met: that has to be recorded under the guards of each place."""
        if (type(a), type(b)) not in _KEPT:
            return operation(self, a, b)
        if (value := self._done.get((operation, a, b))) is None:
            mistakes, value = len(self.mistakes), operation(self, a, b)
            if len(self.mistakes) == mistakes and len(self._done) < _MOST_KEPT:
                self._done[operation, a, b] = value
        return value

    # The rest gives what `apply` would, with fewer gates.

    def truth(self, value: Value) -> Truth:
        return value if type(value) in (bool, Literal) else super().truth(value)

    def label(self, h: Value, x: Value) -> Value:
        if type(h) is Hypothesis and type(x) is Point:
            return h.labels[x.number]
        return self._once(Grounding._label, h, x)

    def _label(self, h: Value, x: Value) -> Value:
        return self.apply(partial(self.label, h), x) if type(x) is Cases else super().label(h, x)

    def combine(self, sign: str, a: Value, b: Value) -> Value:
        types = {type(a), type(b)}
        if sign not in ("+", "-") or not types.issubset(_LINEAR) or types.issubset(NUMBERS):
            return super().combine(sign, a, b)
        if sign == "-":
            b = self.total([(b, True)])
            b = Count(-b.constant - len(b.literals), [*map(self.negate, b.literals)]) if type(b) is Count else -b
        return self.total([(a, True), (b, True)])

    def at_most(self, a: Value, b: Value) -> Truth:
        if Count in (type(a), type(b)) and type(a) in _LINEAR and type(b) in _LINEAR:
            gap = self.combine("-", b, a)
            return self.at_least(math.ceil(-gap.constant), gap.literals)
        return super().at_most(a, b)

    def equal(self, a: Value, b: Value) -> Truth:
        return a == b if type(a) is int is type(b) else self._once(Grounding._equal, a, b)

    def _equal(self, a: Value, b: Value) -> Truth:
        if Count in (type(a), type(b)) and type(a) in _LINEAR and type(b) in _LINEAR:
            return self.every([self.at_most(a, b), self.at_most(b, a)])
        if type(a) is Cases is type(b) and {type(v) for v, _ in a.branches + b.branches} in ({Point}, {Hypothesis}):
            others = dict(b.branches)
            return self.some([self.both(truth, others.get(value, False)) for value, truth in a.branches])
        return super().equal(a, b)


ground = lru_cache(maxsize=3)(Grounding)
