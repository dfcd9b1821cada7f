"""Quantities and claims: Python's expression syntax, read with `ast` and never evaluated."""

import ast
import math
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from .errors import BadInput
from .fields import brief
from .notion import REQUIRED, Notion, notion, suggestion
from .notion import notion_names as notion_names
from .notion import require_fit as require_fit

MAX_TEXT = 2000
Number = int | Fraction | float  # the only float is math.inf
_RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_DECIMAL = re.compile(r"[0-9_]*\.?[0-9_]*([eE][-+]?[0-9]{1,3})?")


@dataclass(frozen=True)
class Quantity:
    """A notion with a value for every parameter. Build one with `parse_quantity` or `quantity`."""

    name: str
    arguments: tuple[tuple[str, Any], ...]

    @property
    def notion(self) -> Notion:
        return notion(self.name)

    @property
    def meaning(self) -> str:
        return self.notion.meaning(self)

    def __getitem__(self, parameter: str) -> Any:
        return dict(self.arguments)[parameter]

    def __str__(self) -> str:
        pairs = zip(self.arguments, self.notion.parameters)
        given = [f"{name}={value}" for (name, value), parameter in pairs if value != parameter.default]
        return f"{self.name}({', '.join(given)})" if given else self.name


class Comparison(NamedTuple):
    left: Quantity | Number
    relation: str
    right: Quantity | Number

    def __str__(self) -> str:
        return f"{self.left} {self.relation} {self.right}"


class Claim(NamedTuple):
    """Comparisons that all hold."""

    comparisons: tuple[Comparison, ...]

    @property
    def quantities(self) -> list[Quantity]:
        sides = (side for left, _, right in self.comparisons for side in (left, right))
        return list(dict.fromkeys(side for side in sides if isinstance(side, Quantity)))

    def __str__(self) -> str:
        return " and ".join(map(str, self.comparisons))


class Bound(NamedTuple):
    """What one piece of evidence proves: `relation` is ">=" or "<="."""

    quantity: Quantity
    relation: str
    value: Any

    def __str__(self) -> str:
        return f"{self.quantity} {self.relation} {self.value}"


class Interval(NamedTuple):
    """Where a value lies, both ends included. No quantity is negative, and some can be infinite."""

    lower: Any = 0
    upper: Any = math.inf

    def narrowed(self, bound: Bound) -> "Interval":
        if bound.relation == ">=":
            return Interval(max(self.lower, bound.value), self.upper)
        return Interval(self.lower, min(self.upper, bound.value))


def compare(comparison: Comparison, known: Mapping[Quantity, Interval]) -> bool | None:
    """Whether the comparison holds for all values in the intervals, for none of them, or (None) neither."""
    left, relation, right = comparison
    a, b = (known.get(s, Interval()) if isinstance(s, Quantity) else Interval(s, s) for s in (left, right))
    if relation in (">", ">="):
        a, b = b, a
    if relation in ("<", ">"):
        return True if a.upper < b.lower else False if a.lower >= b.upper else None
    if relation in ("<=", ">="):
        return True if a.upper <= b.lower else False if a.lower > b.upper else None
    if a.upper < b.lower or b.upper < a.lower:
        return relation == "!="
    return relation == "==" if a.lower == a.upper == b.lower == b.upper else None


def evaluate(claim: Claim, known: Mapping[Quantity, Interval]) -> bool | None:
    outcomes = [compare(comparison, known) for comparison in claim.comparisons]
    return False if False in outcomes else None if None in outcomes else True


def quantity(name: str, /, *positional: Any, **named: Any) -> Quantity:
    parameters = notion(name).parameters
    names = [parameter.name for parameter in parameters]
    if len(positional) > len(names):
        raise BadInput(f"too many parameters for {name}; it takes {', '.join(names) or 'none'}")
    given = dict(zip(names, positional))
    for key, value in named.items():
        if key not in names:
            raise BadInput(f"{name} has no parameter {brief(key)}; {suggestion(key, names)}")
        if key in given:
            raise BadInput(f"{name} is given {key} twice")
        given[key] = value
    for key, wanted, accepts, default in parameters:
        if key not in given and default is REQUIRED:
            raise BadInput(f"{name} needs {key}, {wanted}, as in {name}({key}=...)")
        value = given.setdefault(key, default)
        if not (accepts(value) or (type(value) is type(default) and value == default)):
            raise BadInput(f"in {name}, {key} must be {wanted}, not {value}")
    result = Quantity(name, tuple((key, given[key]) for key in names))
    result.notion.validate(result)
    return result


def parse_expression(text: str, limit: int = MAX_TEXT) -> ast.expr:
    """The syntax tree of `text`, which must already be stripped."""
    if len(text) > limit:
        raise BadInput(f"{brief(text)} is longer than the limit of {limit} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadInput(f'cannot read {text[:200]!r}; the syntax is as in "vcl(d=2) >= 3 and vc == 6"') from None


def read_number(node: ast.expr, text: str) -> Number:
    """A decimal, a quotient of two, or inf, exactly as `text` spells it."""
    if isinstance(node, ast.Name) and node.id == "inf":
        return math.inf
    parts = [node.left, node.right] if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) else [node]
    value, *divisor = (_decimal(part, text) for part in parts)
    if divisor == [0]:
        raise BadInput(f"{text[:200]!r} divides by zero")
    value = value / divisor[0] if divisor else value
    if max(abs(value.numerator), value.denominator) >= 10**400:
        raise BadInput(f"a number in {brief(text)} has more than 400 digits")
    return int(value) if value.denominator == 1 else value


def _decimal(node: ast.expr, text: str) -> Fraction:
    sign = 1
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        sign, node = -1 if isinstance(node.op, ast.USub) else 1, node.operand
    digits = ast.get_source_segment(text, node) or ""
    if not (isinstance(node, ast.Constant) and _DECIMAL.fullmatch(digits)):
        raise BadInput(f"{brief(digits)} is neither a quantity nor a number such as 3, 0.25 or 1/3")
    return sign * Fraction(digits)


def _argument(node: ast.expr, text: str) -> Any:
    if isinstance(node, ast.Constant) and type(node.value) in (bool, str):
        return node.value
    return node.id if isinstance(node, ast.Name) else read_number(node, text)


def _term(node: ast.expr, text: str) -> Quantity | Number:
    if isinstance(node, ast.Name) and node.id != "inf":
        return quantity(node.id)
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        return read_number(node, text)
    named = {keyword.arg or "**": _argument(keyword.value, text) for keyword in node.keywords}
    if len(named) < len(node.keywords):
        raise BadInput(f"{node.func.id} is given a parameter twice")
    return quantity(node.func.id, *(_argument(argument, text) for argument in node.args), **named)


def _comparisons(node: ast.expr, text: str) -> list[Comparison]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        return [comparison for part in node.values for comparison in _comparisons(part, text)]
    if not isinstance(node, ast.Compare) or any(type(op) not in _RELATIONS for op in node.ops):
        raise BadInput(f'{text[:200]!r} is not a claim: compare quantities and join with "and", as in "vc >= 2"')
    terms = [_term(term, text) for term in (node.left, *node.comparators)]
    return [Comparison(a, _RELATIONS[type(op)], b) for a, op, b in zip(terms, node.ops, terms[1:])]


def _tidy(text: str) -> str:
    # Python's parser would drop all that follows a #, and the reader would take it for part of the claim.
    if "#" in text:
        raise BadInput(f"{brief(text)} holds a #, which has no meaning in a claim")
    return " ".join(text.replace("≥", ">=").replace("≤", "<=").replace("≠", "!=").split())


@lru_cache(maxsize=1024)
def parse_quantity(text: str) -> Quantity:
    text = _tidy(text)
    node = parse_expression(text)
    term = _term(node, text) if isinstance(node, ast.Name | ast.Call) else None
    if not isinstance(term, Quantity):
        raise BadInput(f"{text[:200]!r} is not a quantity such as vc or vcl(d=2)")
    return term


@lru_cache(maxsize=1024)
def parse_claim(text: str) -> Claim:
    text = _tidy(text)
    claim = Claim(tuple(_comparisons(parse_expression(text), text)))
    if not claim.quantities:
        raise BadInput(f"{text[:200]!r} mentions no quantity")
    return claim


@lru_cache(maxsize=1024)
def parse_bound(text: str) -> Bound:
    (left, relation, right), *others = parse_claim(text).comparisons
    if others or not isinstance(left, Quantity) or isinstance(right, Quantity) or relation not in (">=", "<="):
        raise BadInput(f"{text[:200]!r} is not a bound such as vc >= 2 or vc <= 2")
    if right == math.inf:
        allowed = left.notion.infinite and relation == ">="
    else:
        allowed = right >= 0 and (type(right) is int or left.notion.fractional)
    if not allowed:
        raise BadInput(f"{left} cannot have the bound {relation} {right}")
    return Bound(left, relation, right)
