"""What the checker knows of a quantity: its parameters, its meaning, and the rules that bound it."""

from __future__ import annotations

import math
import pkgutil
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from . import fields, notions
from .errors import BadInput
from .table import Ints, Table

if TYPE_CHECKING:
    from .language import Quantity

# A rule raises Rejected unless the evidence shows that the quantity is at least (or at most) the value.
# The value is an int from 0, unless the notion is `fractional` or `infinite`. The rule validates all the evidence.
Rule = Callable[[Table, "Quantity", Any, Any], None]
REQUIRED: Any = object()
BINARY, TOTAL, SIGNED = "binary", "total", "signed"
_SIGNS = [("0", "1"), ("-1", "1"), ("false", "true")]


class Parameter(NamedTuple):
    name: str
    wanted: str  # completes "d must be ..."
    accepts: Callable[[Any], bool]
    default: Any = REQUIRED


def count_parameter(name: str, least: int, default: Any = REQUIRED, most: int = 10**9) -> Parameter:
    wanted = f"a whole number from {least} to {most}"
    return Parameter(name, wanted, lambda value: type(value) is int and least <= value <= most, default)


def flag_parameter(name: str, default: bool) -> Parameter:
    return Parameter(name, "True or False", lambda value: type(value) is bool, default)


def word_parameter(name: str, *words: str) -> Parameter:
    """The first word is the default."""
    return Parameter(name, " or ".join(words), lambda value: value in words, words[0])


def eps_parameter(zero: bool, default: Any = REQUIRED) -> Parameter:
    def accepts(value: Any) -> bool:
        return type(value) in (int, Fraction) and (value >= 0 if zero else value > 0) and 2 * value < 1

    return Parameter("eps", f"a number with 0 {'<=' if zero else '<'} eps < 1/2", accepts, default)


class Notion(NamedTuple):
    definition: str  # for the list of quantities: all variants, briefly
    meaning: Callable[[Quantity], str]  # for results: a noun phrase with this variant's conventions spelled out
    at_least: Mapping[str, Rule]
    at_most: Mapping[str, Rule]
    parameters: tuple[Parameter, ...] = ()
    validate: Callable[[Quantity], None] = lambda quantity: None  # raises BadInput for a bad combination
    needs: Callable[[Quantity], tuple[str, ...]] = lambda quantity: ()  # of BINARY, TOTAL and SIGNED
    instead: str = "littlestone, natarajan or ds"  # what to ask of a class that does not fit
    fractional: bool = False
    infinite: bool = False
    # A search relies on the next two, so both default to the safe answer.
    hereditary: Callable[[Quantity], bool] = lambda quantity: False  # adding a hypothesis never lowers the value
    relabelable: Callable[[Quantity], bool] = lambda quantity: False  # permuting one point's labels never changes it


def always(quantity: Quantity) -> bool:
    return True


@cache
def modules_of(package: Any) -> tuple[str, ...]:
    return tuple(sorted(module.name for module in pkgutil.iter_modules(package.__path__) if module.name[0] != "_"))


def notion_names() -> tuple[str, ...]:
    return modules_of(notions)


def suggestion(name: str, known: tuple[str, ...] | list[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), known, n=1)
    return f"did you mean {close[0]}?" if close else f"the choices are: {', '.join(known) or 'none'}"


@cache
def notion(name: str) -> Notion:
    if name not in notion_names():
        raise BadInput(f"there is no quantity {fields.brief(name)}; {suggestion(name, notion_names())}")
    return import_module(f"{notions.__name__}.{name}").NOTION


def require_fit(table: Table, quantity: Quantity) -> None:
    """Raise BadInput unless the quantity is defined for the class."""
    needs = quantity.notion.needs(quantity)
    if (BINARY in needs or SIGNED in needs) and not table.binary:
        problem = f"a binary class, and this one has {len(table.labels)} labels"
    elif TOTAL in needs and table.partial:
        problem = "a class without *"
    elif SIGNED in needs and not any(set(table.labels) <= set(pair) for pair in _SIGNS):
        problem = "labels spelled 0/1, -1/+1 or false/true, to know which is 1"
    else:
        return
    raise BadInput(f"{quantity} needs {problem}; try {quantity.notion.instead}")


def ones(table: Table) -> Ints:
    """For a SIGNED and TOTAL class: which cells hold the label that means 1."""
    positive = [code for code, label in enumerate(table.labels) if label in ("1", "true")]
    return table.dense == (positive[0] if positive else math.inf)
