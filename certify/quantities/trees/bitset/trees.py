"""Shattered trees by search: run the kernel, in pieces if it is long, and turn what it leaves into evidence."""

from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from itertools import combinations, pairwise, product
from math import comb
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ....certificates.blobs import integer_blob
from ....classes.table import STAR, Ints, Table
from ....kernels import compiles, runner
from ....runtime.options import Options
from ..encoding import FlatTree
from .index import Index, Indexed
from .packed import PackedIndex
from .search import FOUND, REFUTED, UNFINISHED, search
from .squares import square_pairs

if TYPE_CHECKING:
    from .orbits import Plan

# Budgets in the kernel's steps, of about a nanosecond each when compiled.
_INTERPRETED, _QUICK, _UNLIMITED = 70_000, 12_000_000, 1 << 62
_NOTHING, _NO_SPLITS = np.zeros(0, np.int64), np.zeros((0, 2), np.int64)
_MOST_PROOFS = 3000  # with symmetry: one for each step and each choice of splits at its points
# Quantities of one table share its index. A packed table has a second one, for trees of one node.
_indexes: WeakKeyDictionary[Table, dict[bool, Indexed]] = WeakKeyDictionary()


class Attempt(NamedTuple):
    """What the kernel returns."""

    outcome: int
    numbers: Ints  # the sides of the tree's splits, or where each lemma starts
    steps: Ints

    @property
    def found(self) -> bool:
        return self.outcome == FOUND


class Part(NamedTuple):
    """The trees whose root has the `given` splits, and others up to a last one from `low` up to `high`."""

    low: int
    high: int
    hypotheses: int  # only this many places are read
    given: Ints = _NO_SPLITS
    barred: Ints = _NOTHING  # ranks at which the root has no other split


class Refutation(NamedTuple):
    rule: str
    evidence: dict[str, object]


class TreeSearch:
    """Questions about one table, whose splits are a point and two labels. With `merging`, all trees are one node.

    No tree has several levels, or several splits in a node, unless the `typical` shape has.
    """

    def __init__(self, table: Table, options: Options, typical: Sequence[int], merging: bool = False) -> None:
        self._settings, self._reduced = (options, typical, merging), False
        self._kind = len(typical) > 1 or None, max(typical) > 1 or None
        self.table, self.options, merging = table, options, merging and table.bits is not None
        kept = _indexes.setdefault(table, {})
        if merging not in kept:
            bits = table.bits
            kept[merging] = Indexed(table) if bits is None else PackedIndex(bits, table.nonzero_at, merging)
        self.indexed = kept[merging]
        self._attempts: dict[tuple[int, ...], Attempt] = {}

    @cached_property
    def _squares(self) -> Ints | None:
        return square_pairs(self.table, self.indexed)

    def _pairs(self, shape: Sequence[int]) -> Ints:
        wanted = len(self.table.labels) > 2 and max(shape) > 1
        return self._squares if wanted and self._squares is not None else _NOTHING

    def attempt(self, shape: Sequence[int]) -> Attempt:
        """The outcome of a search that gives up after a moment."""
        key = tuple(shape)
        if key not in self._attempts:
            index, table = self.indexed.index, self.table
            pairs, points = self._pairs(shape), len(table.points)
            question = *self._kind, index, np.array(shape), pairs, _NO_SPLITS, index.sizes, 0, points
            stop, attempt = np.zeros(1, np.int64), None
            if not compiles(100 * table.nonzero):
                attempt = Attempt(*runner(search, 0)(*question, _INTERPRETED, stop))
            if attempt is None or attempt.outcome == UNFINISHED:
                cells = table.nonzero if table.bits is None else len(index.row_side)
                attempt = Attempt(*runner(search, _UNLIMITED, "trees")(*question, _QUICK + 10 * cells, stop))
            self._attempts[key] = attempt
        return self._attempts[key]

    def finish(self, shape: Sequence[int]) -> FlatTree | Refutation:
        """A shattered tree of that shape, or the evidence that there is none."""
        attempt, whole = self.attempt(shape), Part(0, len(self.table.points), self.table.size)
        if attempt.found:
            return self._tree(shape, attempt.numbers)
        if attempt.outcome == REFUTED:
            return Refutation("cases", self._orders(shape) | {"pieces": [_piece(whole, attempt)] * (whole.high > 0)})
        from .orbits import plan

        indexed = self.indexed
        usable = int((indexed.index.balance >= 1 << (sum(shape) - 1)).sum())
        if outcome := self._with_fewer_points(shape, usable):
            return outcome
        symmetric = None if len(self._pairs(shape)) else plan(self.table, indexed, shape, usable, self.options.seed)
        if symmetric and (outcome := self._by_orbits(shape, usable, symmetric)):
            return outcome
        if indexed.traces is None:
            rule, parts = "cases", self._divided(whole, np.arange(usable), self._count(shape))
        else:
            # The narrower a piece, the fewer traces it has to tell apart.
            parts = self._divided(whole, np.arange(usable), 256)
            rule, parts = "traces", [part._replace(hypotheses=int(indexed.traces[part.high])) for part in parts]
        pieces = self._solve(shape, parts)
        return pieces if isinstance(pieces, FlatTree) else Refutation(rule, self._orders(shape) | {"pieces": pieces})

    def _with_fewer_points(self, shape: Sequence[int], usable: int) -> FlatTree | Refutation | None:
        """None unless enough points are dominated by others."""
        from .dominance import covers_of, without_others

        if self._reduced or (covers := covers_of(self.table, self.indexed, shape, usable)) is None:
            return None
        fewer = TreeSearch(without_others(self.table, covers), *self._settings)
        fewer._reduced = True
        if isinstance(outcome := fewer.finish(shape), FlatTree):
            return outcome
        return Refutation("dominated", {"covers": integer_blob(covers), **outcome._asdict()})

    def _by_orbits(self, shape: Sequence[int], usable: int, plan: "Plan") -> FlatTree | Refutation | None:
        """None if the points have too many splits."""
        indexed, everywhere = self.indexed, np.arange(len(self.table.points))
        proofs = []  # each with its step's number, and the ranks that it may use
        for number, (points, barred) in enumerate(plan.steps):
            if len(points) == shape[0]:
                points, barred = points[:-1], np.delete(everywhere, points[-1]).tolist()
            free = np.setdiff1d(everywhere[:usable], [*barred, *points])
            sides = [np.flatnonzero((indexed.index.point == x) & (indexed.codes != STAR)) for x in points]
            for splits in product(*(combinations(at_point, 2) for at_point in sides)):
                given = np.array(splits, np.int64).reshape(-1, 2)
                proofs.append((number, free, Part(0, len(everywhere), self.table.size, given, np.array(barred, int))))
                if len(proofs) > _MOST_PROOFS:
                    return None
        # Each proof is divided according to its share of the roots.
        roots = [comb(len(free), shape[0] - len(whole.given)) for _, free, whole in proofs]
        count, total = self._count(shape), max(1, sum(roots))
        divided = [self._divided(whole, free, count * own // total) for (_, free, whole), own in zip(proofs, roots)]
        pieces = self._solve(shape, [part for parts in divided for part in parts])
        if isinstance(pieces, FlatTree):
            return pieces
        remaining, own = iter(pieces), [list[object]() for _ in plan.steps]
        for (number, _, _), parts in zip(proofs, divided):
            own[number].append([next(remaining) for _ in parts])
        steps = [
            {"points": indexed.order[list(step.points)].tolist(), "proofs": its} for step, its in zip(plan.steps, own)
        ]
        symmetries = [{"points": integer_blob(x), "hypotheses": integer_blob(h)} for x, h in plan.symmetries]
        return Refutation("orbits", self._orders(shape) | {"symmetries": symmetries, "steps": steps})

    def _count(self, shape: Sequence[int]) -> int:
        """Pieces of a deep tree repeat each other's lemmas, and each piece of any tree reads the table once more."""
        shared_out = self.options.scheduler or self.options.resume
        return 256 if shared_out else self.options.jobs if len(shape) > 1 else 32 * (self.options.jobs > 1)

    @staticmethod
    def _divided(whole: Part, free: Ints, count: int) -> list[Part]:
        """Parts with equally many of the `free` ranks, which are those that could serve at the root."""
        places = {len(free) * i // count for i in range(count)} - {0}
        cuts = [0, *free[sorted(places)].tolist(), whole.high]
        return [whole._replace(low=low, high=high) for low, high in pairwise(cuts) if low < high]

    def _solve(self, shape: Sequence[int], parts: list[Part]) -> FlatTree | list[dict[str, object]]:
        """A tree from any of the parts, or a piece of the case analysis for each."""
        from ....runtime.pieces import run_pieces

        pieces, stop = {}, np.zeros(1, np.int64)
        shared = self._kind, tuple(self.indexed.index), np.array(shape), self._pairs(shape), stop
        with closing(run_pieces(_solve_part, shared, [*map(tuple, parts)], self.options, threads=True)) as results:
            try:
                for number, outcome in results:
                    if (attempt := Attempt(*outcome)).found:
                        break
                    pieces[number] = _piece(parts[number], attempt)
                else:
                    return [pieces[number] for number in range(len(parts))]
            finally:
                stop[0] = 1
        return self._tree(shape, attempt.numbers)

    def _tree(self, shape: Sequence[int], sides: Ints) -> FlatTree:
        indexed = self.indexed
        splits = np.empty((len(sides) // 2, 3), np.int64)
        splits[:, 0] = indexed.order[indexed.index.point[sides[::2]]]
        splits[:, 1:] = indexed.codes[sides].reshape(-1, 2)
        return FlatTree(shape, [(x, a, b) for x, a, b in splits.tolist()], _leaves(self.table, shape, splits))

    def _orders(self, shape: Sequence[int]) -> dict[str, object]:
        """The fields that all case analyses have."""
        indexed, pairs = self.indexed, self._pairs(shape)
        evidence: dict[str, object] = {"points": integer_blob(indexed.order.argsort()), "height": indexed.height}
        if 1 < indexed.height < self.table.size:
            evidence["hypotheses"] = integer_blob(indexed.place)
        if len(pairs):
            evidence["pairs"] = integer_blob(np.stack(np.divmod(pairs[1:], len(indexed.index.point)), axis=1))
        return evidence


def _piece(part: Part, attempt: Attempt) -> dict[str, object]:
    lemmas, steps = integer_blob(attempt.numbers), integer_blob(attempt.steps)
    return {"start": part.low, "stop": part.high, "lemmas": lemmas, "steps": steps}


def _solve_part(
    shared: tuple[tuple[bool | None, bool | None], tuple[Ints, ...], Ints, Ints, Ints],
    part: tuple[int, int, int, Ints, Ints],
) -> tuple[int, Ints, Ints]:
    (kind, fields, shape, pairs, stop), (low, high, hypotheses, given, barred) = shared, part
    index = Index(*fields)
    if len(index.grid):  # so a block has 64 places
        full = index.full[: (hypotheses + 63) // 64].copy()
        full[-1] &= (1 << hypotheses % 64) - 1 or -1
        index = index._replace(full=full, blocks=index.blocks[: len(full)])
    allowed = index.sizes * ~np.isin(index.point, barred) if len(barred) else index.sizes
    return runner(search, _UNLIMITED)(*kind, index, shape, pairs, given, allowed, low, high, _UNLIMITED, stop)


def _leaves(table: Table, shape: Sequence[int], splits: Ints) -> list[int]:
    """For each leaf, the first hypothesis that reaches it."""
    node, arrives, first, above = np.zeros(table.size, np.int64), np.ones(table.size, bool), 0, 0
    for width in shape:
        slots = first + node * width
        for i in range(width):
            points, lows, highs = splits[slots + i].T
            codes = table.codes_at(points)
            node, arrives = 2 * node + (codes == highs), arrives & ((codes == lows) | (codes == highs))
        first, above = first + (width << above), above + width
    leaves = np.full(1 << above, table.size)
    np.minimum.at(leaves, node[arrives], arrives.nonzero()[0])
    return leaves.tolist()
