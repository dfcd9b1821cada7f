"""What each operation of the language means, in terms of a few primitives. Here those act on plain values."""

import itertools
import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial

from .values import (
    NUMBERS,
    SEQUENCES,
    Branch,
    Dict,
    Frozen,
    Hypothesis,
    Mistake,
    Open,
    Point,
    Refusal,
    Set,
    Truth,
    Value,
    described,
    require_alike,
)

MAX_STEPS, STEPS_AN_OBJECT, MAX_BITS, MAX_RANGE = 20_000_000, 20, 10_000, 1_000_000
_EXACT: dict[str, Callable[..., Value]] = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction}
_EXACT |= {"//": operator.floordiv, "%": operator.mod, "**": lambda a, b: Fraction(a) ** b, "comb": math.comb}


def _bits(number: Value) -> int:
    return max(abs(number.numerator), number.denominator).bit_length()


class TooManySteps(Refusal):
    """The limit is what bounds the memory of a grounding."""


class Operations:
    line = steps = 0

    # The primitives, which a grounding replaces.

    every: Callable[[list[Truth]], Truth] = all
    some: Callable[[Iterable[Truth]], Truth] = any
    either: Callable[[Truth, Truth], Truth] = operator.or_
    negate: Callable[[Truth], Truth] = operator.not_

    def cases(self, value: Value) -> list[Branch]:
        """What the value can be, with nothing Open at the top. Exactly one case applies."""
        return [(value, True)]

    def merge(self, branches: list[Branch]) -> Value:
        """The value of the one branch that applies."""
        return next(value for value, truth in branches if truth)

    def apply(self, function: Callable[..., Value], *values: Value) -> Value:
        """The function of the cases that apply."""
        return function(*values)

    def under(self, guard: Truth, step: Callable[[], Value]) -> Value:
        """The step's value, which matters only where the guard holds."""
        return step() if guard else None

    def total(self, branches: list[Branch]) -> Value:
        return self.combine("+", 0, sum(self.number(value) for value, _ in branches))

    # All else is common.

    def both(self, a: Truth, b: Truth) -> Truth:
        return b if a is True else a if b is True else self.every([a, b])

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooManySteps(f"on this class it takes more than the limit of {MAX_STEPS:,} steps")

    def weigh(self, value: Value) -> None:
        """Pay for spelling out a value, which may hold one part many times over."""
        if isinstance(value, Set | tuple | list):
            self.spend(STEPS_AN_OBJECT * len(value))
            for part in value:
                self.weigh(part)
        elif type(value) in (str, *NUMBERS):
            self.spend(len(str(value)) // 8)

    def forbid(self, truth: Truth, complaint: str) -> None:
        def fail() -> None:
            raise Mistake(complaint)

        self.under(truth, fail)

    def number(self, value: Value, whole: bool = False) -> Value:
        if type(value) not in NUMBERS or (whole and type(value) is Fraction):
            advice = "; guard it, as in `h(x) is not None and ...`" if value is None else ""
            raise Mistake(f"this needs a {'whole ' * whole}number, not {described(value)}{advice}")
        return value

    def truth(self, value: Value) -> Truth:
        if type(value) is bool or isinstance(value, Open):
            return value if type(value) is bool else self.apply(self.truth, value)
        if isinstance(value, Point | Hypothesis | Dict):
            raise Mistake(f"{described(value)} is neither true nor false; compare it, as in h(x) == 1")
        return self.some(value.values()) if isinstance(value, Set) else bool(value)

    def label(self, h: Value, x: Value) -> Value:
        if type(h) is Hypothesis and type(x) is Point:
            return h.labels[x.number]
        if isinstance(h, Open) or isinstance(x, Open):
            return self.apply(self.label, h, x)
        raise Mistake(f"only a hypothesis can be applied, and to a point: not {described(h)} to {described(x)}")

    def members(self, value: Value, ordered: bool = False) -> list[Branch]:
        """A set gives them only to those who do not look at their order."""
        if isinstance(value, Open):
            return self.flattened([(self.under(g, partial(self.members, v, ordered)), g) for v, g in self.cases(value)])
        if isinstance(value, Set) and ordered:
            raise Mistake(
                "a set has no order; write sum(... for g in H for h in H) or all(...) with no square brackets, "
                "{... for x in X} or subsets(S, r)"
            )
        if not isinstance(value, Set | tuple | list | range):
            raise Mistake(f"{described(value)} cannot be run through; only sets, lists, tuples and ranges can")
        self.spend(len(value))
        return list(value.items()) if isinstance(value, Set) else [(member, True) for member in value]

    def flattened(self, parts: list[Branch]) -> list[Branch]:
        """Each value is a list of branches, or None if that raised."""
        self.spend(sum(len(part or ()) for part, _ in parts))
        return [(v, self.both(g, truth)) for part, g in parts for v, truth in part or ()]

    def length(self, value: Value) -> Value:
        return self.total([(1, truth) for _, truth in self.members(value)])

    def index(self, container: Value, key: Value) -> Value:
        if isinstance(container, Dict):
            if container.keys.plainly(key) is True:
                return container.values[key]
            self.forbid(self.negate(self.contains(container.keys, key)), "the dict has no such key; guard it with if")
            return self.merge([(container.values.get(plain), truth) for plain, truth in self.keys(key)])
        if not isinstance(container, tuple | list | range):
            raise Mistake(f"{described(container)} cannot be indexed; for a label write h(x), for a member choose(S)")
        if not -len(container) <= self.number(key, whole=True) < len(container):
            raise Mistake("the index is out of range; guard it with if")
        return container[key]

    def sliced(self, container: Value, *ends: Value) -> Value:
        if not isinstance(container, tuple | list | range) or ends[2] == 0:
            raise Mistake("only a list, tuple or range can be sliced, and not by a step of 0")
        self.spend(len(container))
        return container[slice(*(end if end is None else self.number(end, whole=True) for end in ends))]

    def keys(self, value: Value) -> list[Branch]:
        """The cases of a member or key, with nothing Open inside them."""
        found: list[Branch] = []
        for case, guard in self.cases(value):
            if type(case) in (list, Set, Dict, range):
                self.forbid(guard, "this cannot be a member or key; write a tuple for a list, and X & {...} for {...}")
            elif type(case) is tuple or (type(case) is Frozen and not case.plain):
                parts = [*map(self.keys, case.values() if isinstance(case, Set) else case)]
                self.spend(math.prod(map(len, parts)) * (len(parts) + 1))
                for outcome in itertools.product(*parts):
                    plain = tuple(part for part, _ in outcome)
                    key = plain if type(case) is tuple else Frozen.fromkeys(itertools.compress(case, plain), True)
                    found.append((key, self.every([guard, *(truth for _, truth in outcome)])))
            else:
                found.append((case, guard))
        return found

    def gather(self, branches: list[Branch], kind: type[Set] = Set) -> Set:
        ways: dict[Value, list[Truth]] = {}
        for value, guard in branches:
            plain = type(value) in (Point, Hypothesis, int) or (type(value) is Frozen and value.plain)
            for key, truth in [(value, True)] if plain else self.under(guard, partial(self.keys, value)) or ():
                ways.setdefault(key, []).append(self.both(guard, truth))
        gathered = kind({key: truth for key in ways if (truth := self.some(ways[key])) is not False})
        require_alike(gathered)
        return gathered

    def listed(self, branches: list[Branch]) -> Value:
        if all(guard is True for _, guard in branches):
            return [value for value, _ in branches]
        result: Value = []
        for value, guard in branches:
            result = self.merge([(self.combine("+", result, [value]), guard), (result, self.negate(guard))])
        return result

    def dictionary(self, branches: list[Branch]) -> Dict:
        """Each value is a key with its value, or None if that raised. Only lists repeat a key, and the last wins."""
        entries = [(*pair, guard) for pair, guard in branches if pair]
        values: dict[Value, Value] = {}
        for key, value, guard in entries:
            for plain, truth in self.under(guard, partial(self.keys, key)) or ():
                written = self.both(guard, truth) if plain in values else True
                values[plain] = self.merge([(value, written), (values.get(plain), self.negate(written))])
        return Dict(self.gather([(key, guard) for key, _, guard in entries]), values)

    def contains(self, container: Value, value: Value) -> Truth:
        if isinstance(container, Open):
            return self.apply(partial(self.contains, value=value), container)
        if isinstance(container, Set) and (truth := container.plainly(value)) is not None:
            return truth
        if not isinstance(container, Set) or (isinstance(value, Set) and not value.plain):
            tests = [(partial(self.equal, value, member), truth) for member, truth in self.members(container)]
            return self.some([self.every([truth, self.under(truth, test) or False]) for test, truth in tests])
        keys = self.keys(Frozen(value) if isinstance(value, Set) else value)
        require_alike(container, Set(keys))
        return self.some(self.both(truth, container.get(key, False)) for key, truth in keys)

    def equal(self, a: Value, b: Value) -> Truth:
        if (type(a) in NUMBERS and type(b) in NUMBERS) or (type(a) is type(b) and type(a) in (Point, Hypothesis)):
            return a == b
        if isinstance(a, Open) or isinstance(b, Open):
            return self.apply(self.equal, a, b)
        if isinstance(a, Set) and isinstance(b, Set):
            return self.every([self.at_most(a, b), self.at_most(b, a)])
        self.forbid(isinstance(a, Dict | range) or isinstance(b, Dict | range), "dicts and ranges cannot be compared")
        if type(a) in SEQUENCES or type(b) in SEQUENCES:
            self.spend(len(a) if type(a) is type(b) else 0)
            return type(a) is type(b) and len(a) == len(b) and self.every([*map(self.equal, a, b)])
        require_alike(a, b)
        return a == b

    def at_most(self, a: Value, b: Value) -> Truth:
        if isinstance(a, Open) or isinstance(b, Open):
            return self.apply(self.at_most, a, b)
        if isinstance(a, Set) and isinstance(b, Set):
            return self.negate(self.truth(self.combine("-", a, b)))
        return self.number(a) <= self.number(b)

    def less(self, a: Value, b: Value) -> Truth:
        return self.every([self.at_most(a, b), self.negate(self.at_most(b, a))])

    def aggregate(self, name: str, branches: list[Branch]) -> Value:
        """Every member has been evaluated, so whether one raises does not depend on their order."""
        if name not in ("all", "any"):
            return self.total(branches) if name == "sum" else self.extreme(branches, name == "max")
        settling, truths = name == "any", []
        for value, guard in branches:
            if type(value) is not bool:
                value = self.under(guard, partial(self.truth, value)) or False
            if value is settling:
                truths.append(guard)
            elif type(value) is not bool:
                truths.append(self.every([guard, value if settling else self.negate(value)]))
        return self.some(truths) if settling else self.negate(self.some(truths))

    def extreme(self, branches: list[Branch], greatest: bool) -> Value:
        if branches and all(type(value) is int and guard is True for value, guard in branches):
            return (max if greatest else min)(branches)[0]
        self.forbid(self.negate(self.some(truth for _, truth in branches)), "min or max of nothing; guard it with if")
        present = self.gather([(self.under(g, partial(self.apply, self.number, v)) or 0, g) for v, g in branches])
        winners, open_still = [], True
        for number in sorted(present, reverse=greatest):
            winners.append((number, self.both(open_still, present[number])))
            open_still = self.every([open_still, self.negate(present[number])])
        return self.merge(winners)

    def combine(self, sign: str, a: Value, b: Value) -> Value:
        if isinstance(a, Open) or isinstance(b, Open):
            if sign not in ("+", "-", "*", "&", "|"):
                raise Refusal(f"{sign} takes only numbers that depend on no choice; multiply out, or use k")
            return self.apply(partial(self.combine, sign), a, b)
        if isinstance(a, Set) and isinstance(b, Set) and sign in ("&", "|", "-"):
            return self._of_sets(sign, a, b)
        if sign == "+" and type(a) is type(b) and type(a) in SEQUENCES:
            self.spend(len(a) + len(b))
            return a + b
        if sign == "*" and (type(a) in SEQUENCES or type(b) in SEQUENCES):
            sequence, times = (a, b) if type(a) in SEQUENCES else (b, a)
            self.spend((len(sequence) or 1) * abs(self.number(times, whole=True)))
            return sequence * times
        self.forbid(sign in ("&", "|"), f"{sign} takes two sets; for conditions write `and` and `or`")
        return self._of_numbers(sign, self.number(a, sign == "comb"), self.number(b, sign in ("**", "comb")))

    def _of_sets(self, sign: str, a: Set, b: Set) -> Set:
        if a.kinds != b.kinds:  # Within each, the members are alike.
            require_alike(a, b)
        self.spend(len(a) + len(b))
        if sign == "|":
            return type(a)(a | {m: self.either(a[m], truth) if m in a else truth for m, truth in b.items()})
        others = b if sign == "&" else {m: self.negate(b.get(m, False)) for m in a}
        return type(a)({m: truth for m in a if m in others and (truth := self.both(a[m], others[m])) is not False})

    def _of_numbers(self, sign: str, a: Value, b: Value) -> Value:
        foreseen = (_bits(a) - 1) * abs(b) if sign == "**" else _bits(a) * min(b, a - b) if sign == "comb" else 0
        try:
            value = _EXACT[sign](a, b) if foreseen <= MAX_BITS else None
        except (ZeroDivisionError, ValueError):
            raise Mistake("division by zero, or comb of a negative number; guard it with if") from None
        if value is None or (bits := _bits(value)) > MAX_BITS:
            raise Mistake(f"a number passes the limit of {MAX_BITS:,} bits")
        self.spend(bits // 64)
        return int(value) if value.denominator == 1 else value

    def range(self, *ends: Value) -> Value:
        self.forbid(ends[2:] == (0,), "the step of a range cannot be 0")
        numbers = range(*(self.number(end, whole=True) for end in ends))
        if numbers[MAX_RANGE:]:
            raise TooManySteps(f"a range is longer than the limit of {MAX_RANGE:,}")
        self.spend(len(numbers))
        self.forbid(max(map(abs, ends)) >= 2**64, "the ends of a range must be below 2**64")
        return numbers

    def _size(self, size: Value) -> int:
        self.forbid(self.number(size, whole=True) < 0, "a size cannot be negative; guard it with if")
        self.spend(size)
        return size

    def subsets(self, whole: Value, *size: Value) -> Value:
        plain = self.gather(members := self.members(whole))
        if not plain.plain:
            raise Refusal("subsets takes a set that depends on no choice; write `for T in subsets(X) if T <= S`")
        self.forbid(len(plain) < len(members), "subsets takes distinct members; write {... for ...}")
        sizes = [*map(self._size, size)] or range(len(plain) + 1)
        for r in sizes:
            self.spend(math.comb(len(plain), r) * (STEPS_AN_OBJECT + r))
        return Frozen.fromkeys(
            (Frozen.fromkeys(s, True) for r in sizes for s in itertools.combinations(plain, r)), True
        )

    def arrangements(self, name: str, size: Value, *lists: Value) -> Value:
        """`product`, `combinations` or `permutations`."""
        pools = [[member for member, _ in self.members(pool, ordered=True)] for pool in lists]
        n, r = len(pools[0]), self._size(size)
        if name == "product":
            self.spend((math.prod(map(len, pools)) ** min(r, 64) or 1) * (STEPS_AN_OBJECT + r * len(pools)))
            return list(itertools.product(*pools, repeat=r))
        self.spend((math.comb if name == "combinations" else math.perm)(n, r) * (STEPS_AN_OBJECT + r))
        return list(getattr(itertools, name)(pools[0], r))
