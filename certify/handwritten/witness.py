"""From a witness typed as JSON, in a forgiving form, to a certificate. See docs/export.md."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from ..checker import fields
from ..checker.certificate import Certificate
from ..checker.errors import BadInput, Rejected
from ..checker.language import Bound, parse_bound, require_fit
from ..checker.table import Ints
from ..classes.concept_class import ConceptClass
from ..quantities import solver_type
from ..quantities._tree import TreeSolver
from ..runtime.options import Options

_SPLIT_FIELDS = ("point", "points", "split", "splits")


def translate(typed: Any, concepts: ConceptClass | None) -> Certificate:
    """`typed` is an entry {"claim": ...}, a list of them, or {"claims": [...]}, perhaps with "on" and "proved"."""
    if concepts is None:
        raise BadInput("this is a witness without its class; give the class too (--class CLASS)")
    if type(typed) is not dict:
        typed = {"claims": fields.items(typed, "the witness")}
    outer = {name: typed[name] for name in ("on", "proved", "refuted") if name in typed}
    inner = {name: value for name, value in typed.items() if name not in outer}
    entries = fields.record(inner, "the witness", "claims")["claims"] if "claims" in inner else [inner]
    table = concepts
    if "on" in outer:
        outer["on"] = [_name(name) for name in fields.items(outer["on"], "the restriction")]
        table = concepts.restrict(outer["on"])
    claims = [_entry(entry, table) for entry in fields.items(entries, "the claims")]
    return Certificate.about("table", {"class": concepts, **outer, "claims": claims})


def _name(value: Any) -> Any:
    """Points and labels are texts, but nobody types "1" for 1."""
    return str(value).lower() if type(value) in (int, bool) else value


def _entry(typed: Any, concepts: ConceptClass) -> dict[str, Any]:
    if type(typed) is not dict or type(typed.get("claim")) is not str:
        raise Rejected('a witness must be an object with a claim, such as {"claim": "vc >= 2", "points": ["a", "b"]}')
    bound = parse_bound(typed["claim"])
    require_fit(concepts, bound.quantity)
    notion, solver = bound.quantity.notion, solver_type(bound.quantity)
    if "rule" not in typed and bound.relation != solver.witnessed:
        raise BadInput(f"{bound} has no witness to type; `certify prove` finds its proof")
    rule = typed.get("rule", next(iter(notion.at_least if bound.relation == ">=" else notion.at_most)))
    evidence = typed.get("evidence", {name: value for name, value in typed.items() if name not in ("claim", "rule")})
    if "evidence" in typed:
        fields.record(typed, "the entry", "claim", "evidence", optional=("rule",))
    if rule == "tree" and type(evidence) is dict and bound.value:
        with fields.within(bound):
            evidence = evidence if "tree" in evidence else {"tree": evidence}
            evidence = {**evidence, "tree": _Tree(concepts, bound).node(evidence["tree"], "tree", [], 0)}
    return {"claim": str(bound), "rule": rule, "evidence": evidence}


class _Tree:
    """Spells out each split, and finds a hypothesis for each leaf that was left out."""

    def __init__(self, concepts: ConceptClass, bound: Bound) -> None:
        self.concepts, self._columns = concepts, dict[str, Ints]()
        solver = solver_type(bound.quantity)(concepts, bound.quantity, Options())
        self.shape: Sequence[int] | None = None
        if isinstance(solver, TreeSolver):
            self.shape = solver.shape(min(bound.value, 64))

    def node(self, typed: Any, place: str, path: list[tuple[Any, int]], level: int) -> Any:
        """`path` holds each split above, and the side taken."""
        levels = None if self.shape is None else len(self.shape)
        if level == levels and not (typed is None or type(typed) is int):
            raise Rejected(f"{place} is below the last level of such a tree, which has {levels}")
        if typed is None and levels is not None and level < levels:
            raise Rejected(f"{place} is missing: such a tree has {levels} levels")
        if level == levels or (levels is None and (typed is None or type(typed) is int)):
            return self._leaf(place, path) if typed is None else typed
        if type(typed) is not dict:
            typed = {"splits" if type(typed) is list and self.shape and self.shape[level] > 1 else "split": typed}
        given = [name for name in _SPLIT_FIELDS if name in typed]
        if len(given) != 1:
            raise Rejected(f'{place} must have one of the fields "point", "points", "split" and "splits"')
        fields.record(typed, place, given[0], optional=("children",))
        written = fields.items(typed[given[0]], f"the splits of {place}") if given[0][-1] == "s" else [typed[given[0]]]
        if len(written) != (width := self.shape[level] if self.shape else 1):
            raise Rejected(f"{place} must hold {width} of the splits, not {len(written)}")
        if len(path) + width >= self.concepts.size.bit_length():
            raise Rejected(f"such a tree has more leaves than the class has hypotheses ({self.concepts.size})")
        with fields.within(place):
            splits = [self._split(split) for split in written]
        children = fields.items(typed.get("children", [None] * (1 << width)), f"the children of {place}", 1 << width)
        return {
            "splits": splits,
            "children": [
                self.node(child, f"{place}.children[{number}]", [*path, *zip(splits, sides)], level + 1)
                for number, (child, sides) in enumerate(zip(children, product((0, 1), repeat=width)))
            ],
        }

    def _split(self, typed: Any) -> Any:
        if self.shape is None:
            return typed
        split = [*map(_name, typed)] if type(typed) is list else [_name(typed)]
        if len(split) == 1 and len(self.concepts.labels) != 2:
            raise Rejected(f"with {len(self.concepts.labels)} labels, a split must name its labels after its point")
        split += self.concepts.labels if len(split) == 1 else []
        for read, name in zip((self.concepts.point, self.concepts.label, self.concepts.label), split):
            read(name)
        return split

    def _leaf(self, place: str, path: list[tuple[Any, int]]) -> int | None:
        """The checker would look too, but slowly, and pictures need to know whom it found."""
        if self.shape is None or any(len(split) != 3 for split, _ in path):
            return None
        fits = np.ones(self.concepts.size, bool)
        for split, side in path:
            fits &= self._column(split[0]) == self.concepts.label(split[1 + side])
        if not fits.any():
            wanted = ", ".join(f"{split[0]!r} = {split[1 + side]!r}" for split, side in path)
            raise Rejected(f"{place}: no hypothesis has {wanted}")
        return int(fits.argmax())

    def _column(self, name: str) -> Ints:
        if name not in self._columns:
            stored = self.concepts.columns == self.concepts.point(name)
            self._columns[name] = np.zeros(self.concepts.size, np.int32)
            self._columns[name][self.concepts.owners[stored]] = self.concepts.codes[stored]
        return self._columns[name]
