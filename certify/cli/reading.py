"""The options that say how to read a CLASS."""

from collections.abc import Callable
from typing import Any

from ..classes.concept_class import ConceptClass
from ..classes.load import load


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return command


def read_class(source: str, options: dict[str, Any]) -> ConceptClass:
    """Load a CLASS, taking the reading options out of `options`, and say on standard error what was read."""
    return load(source)
