"""Variables with declared meanings, and the two kinds that every theory has: conjunctions and counters.

["and", l1, l2, ...] is true when all of those literals are.
["count", g, start, stop, j] is true when at least j of the literals start, ..., stop - 1 of group g are.
Both may mention lower-numbered variables only, so the values are well defined.
"""

from collections.abc import Callable, Mapping
from typing import Any

from . import fields
from .errors import Rejected

MAX_VARIABLE = 1 << 26
Meaning = tuple[Any, ...]  # a name, then whole numbers, texts and tuples of those
Statement = tuple[bool, Meaning]  # a literal: its sign, and what its variable means


def _frozen(value: Any, depth: int = 0) -> Any:
    if type(value) in (int, str):
        return value
    if type(value) is not list or depth > 4:
        raise Rejected(f"a meaning holds numbers, texts and shallow lists, not {fields.brief(value)}")
    return tuple([_frozen(entry, depth + 1) for entry in value])


class Vocabulary:
    """The declared variables, each given as [number, name, arguments...], in increasing order."""

    def __init__(self, variables: Any, groups: Any, kinds: Mapping[str, Any]) -> None:
        self.meanings: dict[int, Meaning] = {}
        self.groups = [fields.items(group, "a group") for group in fields.items(groups, "the groups")]
        self._seen_groups: set[int] = set()
        previous = 0
        for entry in fields.items(variables, "the variables"):
            if (
                len(fields.items(entry, "a variable")) < 2
                or fields.whole(entry[0], "a variable", MAX_VARIABLE) <= previous
            ):
                raise Rejected(f"variables must be [number, name, ...] in increasing order: {fields.brief(entry)}")
            previous = entry[0]
            try:
                meaning = _frozen(entry[1:])
                self._validate(meaning[0], meaning[1:], kinds)
            except Rejected as error:
                raise Rejected(f"variable {previous}: {error}") from None
            self.meanings[previous] = meaning

    def _validate(self, name: Any, arguments: Meaning, kinds: Mapping[str, Any]) -> None:
        if name == "and":
            self.statements(arguments)
        elif name == "count":
            group, start, stop, _ = fields.wholes(fields.items([*arguments], "its arguments", 4), "its arguments")
            if group >= len(self.groups) or not start < stop <= len(self.groups[group]):
                raise Rejected("it counts a range that its group does not have")
            if group not in self._seen_groups:
                self.statements(self.groups[group])
                self._seen_groups.add(group)
        elif name not in kinds:
            raise Rejected(f"no variable of this question can mean {fields.brief(name)}")
        elif callable(kinds[name]):
            kinds[name](arguments)
        else:
            for argument, limit in zip(fields.items([*arguments], "its arguments", len(kinds[name])), kinds[name]):
                fields.whole(argument, "an argument", limit)

    def statements(self, literals: Any) -> list[Statement]:
        found = []
        for literal in literals:
            if type(literal) is not int or not (meaning := self.meanings.get(abs(literal))):
                raise Rejected(f"the literal {fields.brief(literal)} has no earlier declaration")
            found.append((literal > 0, meaning))
        return found


class Clause:
    """A clause as a rule reads it. `reason` is unvalidated JSON that the rule may ask for."""

    __slots__ = ("literals", "reason", "statements", "vocabulary")

    def __init__(self, vocabulary: Vocabulary, literals: Any, reason: Any = None) -> None:
        self.vocabulary, self.literals, self.reason = vocabulary, fields.items(literals, "its literals"), reason
        self.statements = vocabulary.statements(literals)

    def positive(self, name: str) -> list[Meaning]:
        """The arguments of the variables of that name that occur unnegated."""
        return [meaning[1:] for sign, meaning in self.statements if sign and meaning[0] == name]

    def negative(self, name: str) -> list[Meaning]:
        return [meaning[1:] for sign, meaning in self.statements if not sign and meaning[0] == name]

    def premises(self, name: str, count: int) -> list[Meaning]:
        """`negative(name)`, of which there must be exactly `count`."""
        found = self.negative(name)
        if len(found) != count:
            raise Rejected(f"it must negate {count} of the variables {name!r}, not {len(found)}")
        return found

    def conjunctions(self) -> list[list[Statement]]:
        """The parts of each unnegated conjunction."""
        return [self.vocabulary.statements(parts) for parts in self.positive("and")]

    def counters(self, sign: bool) -> list[tuple[int, list[Statement]]]:
        """Each counter of that sign as (j, what it counts), where a literal may be counted more than once."""
        found = self.positive("count") if sign else self.negative("count")
        groups = self.vocabulary.groups
        return [(j, self.vocabulary.statements(groups[group][start:stop])) for group, start, stop, j in found]


def _gate(clause: Clause) -> None:
    """A conjunction implies each of its parts, and all of them imply it."""
    literals = set(clause.literals)
    if not (
        any(literals.intersection(parts) for parts in clause.negative("and"))
        or any(all(-part in literals for part in parts) for parts in clause.positive("and"))
    ):
        raise Rejected("it does not follow from the meaning of a conjunction")


def _count_one(clause: Clause) -> None:
    """ "At least one of this one literal" is that literal."""
    for sign, counters in (-1, clause.positive("count")), (1, clause.negative("count")):
        for group, start, stop, j in counters:
            if (stop - start, j) == (1, 1) and sign * clause.vocabulary.groups[group][start] in clause.literals:
                return
    raise Rejected("it does not tie a counter of one literal to that literal")


def _count_sum(clause: Clause) -> None:
    """The first counter's total is the sum of its parts, and the other counters are disjoint parts, in order."""
    if not clause.statements or any(meaning[0] != "count" for _, meaning in clause.statements):
        raise Rejected("it must consist of counters")
    # If the clause were false, each range would hold between `least` and `most` true literals.
    (group, start, stop, least, most), *parts = (
        (g, a, b, *((0, j - 1) if sign else (j, b - a))) for sign, (_, g, a, b, j) in clause.statements
    )
    low, high, position = 0, stop - start, start
    for g, a, b, part_least, part_most in parts:
        if g != group or a < position or b > stop:
            raise Rejected("its later counters must be disjoint parts of its first, in order")
        low, high, position = low + part_least, high - (b - a) + part_most, b
    if max(low, least) <= min(high, most):
        raise Rejected("it does not follow from adding up the parts")


GATE_RULES: dict[str, Callable[[Clause], None]] = {"gate": _gate, "count_one": _count_one, "count_sum": _count_sum}
