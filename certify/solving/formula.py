"""CNF whose variables have declared meanings and whose clauses name the checker's rule for them."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, groupby
from math import prod
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
import numpy.typing as npt

from ..certificates.blobs import json_blob
from ..checker.core.archive import Blob
from ..checker.core.bounds import Bound
from ..checker.core.verdict import Fact
from ..classes.table import Ints
from ..errors import Unknown

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver

MAX_CLAUSES = 30_000_000
Model = npt.NDArray[np.bool_]  # indexed by variable; entry 0 is unused
Block = Ints | list[list[int]]  # of clauses


class TooLarge(Unknown):
    """The formula or model would not fit."""


def require_room(count: float, what: str = "clauses", limit: int = MAX_CLAUSES) -> None:
    """Call this with an estimate before building anything large."""
    if count > limit:
        size = f"{int(count):,}" if count < 10**15 else f"10^{int(int(count).bit_length() * 0.30103)}"
        raise TooLarge(f"the encoding needs about {size} {what}, and the limit is {limit:,}")


def _rows(block: Ints) -> list[list[int]]:
    """The clauses in an array, without their padding."""
    if block.all():
        return block.tolist()
    literals, ends = block[block != 0].tolist(), np.count_nonzero(block, axis=1).cumsum().tolist()
    return [literals[start:stop] for start, stop in zip([0, *ends], ends)]


def batches(block: Block) -> Iterable[list[list[int]]]:
    if isinstance(block, list):
        return [block]
    # A few hundred lists are gone before they can set off the garbage collector, which halves the time.
    step = max(1, min(500, 200_000 // max(1, block.shape[1])))
    return (_rows(block[start : start + step]) for start in range(0, len(block), step))


class Formula:
    """Variables and clauses are numbered from 1 in the order of their creation, and can be added between solves."""

    def __init__(self) -> None:
        self.variable_count = 0
        self.clause_count = 0
        self.groups: list[list[int]] = []
        self._named: dict[tuple[Hashable, ...], int] = {}
        # Runs of variables (a meaning, and the shape or array of indices to append) and of clauses, by first number.
        self._first_variables: list[int] = []
        self._families: list[tuple[tuple[Hashable, ...], tuple[int, ...] | Ints]] = []
        self._first_clauses: list[int] = []
        self._blocks: list[tuple[str, Block, object]] = []

    def variables(self, name: str, shape: tuple[int, ...], *leading: Hashable) -> Ints:
        """A new array of variables; the one at [i, j] means (name, *leading, i, j)."""
        require_room(self.variable_count + prod(shape), "variables")
        first = self._declare((name, *leading), shape)
        return np.arange(first, first + prod(shape), dtype=np.int32).reshape(shape)

    def listed(self, name: str, indices: Ints, *leading: Hashable) -> range:
        """A new variable for each row of `indices`, which means (name, *leading, *row)."""
        require_room(self.variable_count + len(indices), "variables")
        return range(self._declare((name, *leading), indices), self.variable_count + 1)

    def variable(self, *meaning: Hashable) -> int:
        """The variable with this meaning (a name, then ints, texts and tuples), created on first use."""
        if meaning not in self._named:
            self._named[meaning] = self._declare(meaning, ())
        return self._named[meaning]

    def _declare(self, meaning: tuple[Hashable, ...], shape: tuple[int, ...] | Ints) -> int:
        first = self.variable_count + 1
        self._first_variables.append(first)
        self._families.append((meaning, shape))
        self.variable_count += prod(shape) if isinstance(shape, tuple) else len(shape)
        return first

    def meaning(self, variable: int) -> tuple[Any, ...]:
        run = bisect_right(self._first_variables, variable) - 1
        meaning, shape = self._families[run]
        offset, indices = variable - self._first_variables[run], []
        if not isinstance(shape, tuple):
            return (*meaning, *shape[offset].tolist())
        for length in reversed(shape):
            offset, index = divmod(offset, length)
            indices.append(index)
        return (*meaning, *reversed(indices))

    def add(self, rule: str, literals: list[int], reason: object = None) -> None:
        """One clause, of Python ints. `reason` is JSON for the rule."""
        self.add_many(rule, [literals], reason)

    def add_many(self, rule: str, clauses: Block, reason: object = None) -> None:
        """Clauses with one rule and reason. In an array, the last axis runs along a clause and 0 is padding."""
        if isinstance(clauses, np.ndarray):
            clauses = clauses.reshape(prod(clauses.shape[:-1]), clauses.shape[-1])
        require_room(self.clause_count + len(clauses))
        self._first_clauses.append(self.clause_count + 1)
        self._blocks.append((rule, clauses, reason))
        self.clause_count += len(clauses)

    def add_product(self, rule: str, *literals: npt.ArrayLike) -> None:
        """A clause for each entry of the arrays, which are broadcast against each other."""
        self.add_many(rule, np.stack(np.broadcast_arrays(*literals), axis=-1))

    def blocks(self, after: int = 0) -> list[Block]:
        """The clauses added since `clause_count` was `after`, as they were given."""
        return [block for _, block, _ in self._blocks[bisect_right(self._first_clauses, after) :]]

    def clauses(self, after: int = 0) -> Iterator[list[list[int]]]:
        """The same, in batches small enough to hold as lists."""
        return chain.from_iterable(map(batches, self.blocks(after)))

    def stored(self, numbers: Iterable[int]) -> dict[str, object]:
        """The checker's JSON for the clauses with those numbers, and for the variables that they depend on."""
        clauses: list[list[object]] = []
        pending: set[int] = set()
        for run, within in groupby(numbers, partial(bisect_right, self._first_clauses)):
            (rule, block, reason), first = self._blocks[run - 1], self._first_clauses[run - 1]
            places = [number - first for number in within]
            rows = [block[place] for place in places] if isinstance(block, list) else _rows(block[places])
            clauses += [[rule, row] if reason is None else [rule, row, reason] for row in rows]
            pending.update(map(abs, chain.from_iterable(rows)))
        meanings: dict[int, tuple[Hashable, ...]] = {}
        groups: list[list[int]] = [[] for _ in self.groups]
        while pending:
            variable = pending.pop()
            name, *arguments = meanings[variable] = self.meaning(variable)
            parts = arguments if name == "and" else []
            if name == "count" and not groups[arguments[0]]:
                parts = groups[arguments[0]] = self.groups[arguments[0]]
            pending.update(abs(part) for part in parts if abs(part) not in meanings)
        variables = [[variable, *meanings[variable]] for variable in sorted(meanings)]
        return {"variables": variables, "groups": groups, "clauses": clauses}

    def all_of(self, literals: Sequence[int]) -> int:
        """A literal that is true exactly when all of these are. For "any of", negate both."""
        meaning = ("and", *literals)
        if meaning not in self._named:
            gate = self.variable(*meaning)
            self.add_many("gate", [[gate, *(-part for part in literals)], *([-gate, part] for part in literals)])
        return self._named[meaning]

    def counter(self, literals: Sequence[int], most: int) -> list[int]:
        """Literals c[0], c[1], ... where c[j - 1] is true exactly when at least j are, for j up to `most`.

        It is a totalizer, cut off at len(literals). O(len(literals) * most) clauses.
        """
        return self.counters(np.array([literals], int), most)[0].tolist()

    def counters(self, literals: Ints, most: int) -> Ints:
        """`counter` for each row."""
        rows, length = literals.shape
        if not (rows and length and most):
            return np.zeros((rows, min(length, most)), int)
        ranges, leaves, sums = _totalizer(length, min(length, most))
        firsts = []
        for group in literals.tolist():
            firsts.append(self.listed("count", ranges, len(self.groups)).start)
            self.groups.append(group)
        before = np.array(firsts, np.int32)[:, None] - 1
        single = before + leaves
        self.add_many("count_one", np.stack([single, -literals, -single, literals], axis=-1).reshape(-1, 2))
        self.add_many("count_sum", sums + np.sign(sums) * before[..., None])
        return before + np.arange(1, min(length, most) + 1)


@lru_cache(maxsize=16)
def _totalizer(length: int, most: int) -> tuple[Ints, Ints, Ints]:
    """With variables numbered from 1: the (start, stop, j) of each, those that count one literal, and the sums."""
    require_room(length * most)
    ranges: list[tuple[int, int, int]] = []
    leaves: list[int] = []
    sums: list[tuple[int, int, int]] = []

    def count(start: int, stop: int) -> list[int]:
        """The variables for j = 1, 2, ..., with padding for "at least 0" and for one past the last."""
        size = min(stop - start, most)
        total = [0, *range(len(ranges) + 1, len(ranges) + size + 1), 0]
        ranges.extend((start, stop, j + 1) for j in range(size))
        if stop - start == 1:
            leaves.append(total[1])
            return total
        middle = (start + stop) // 2
        left, right = count(start, middle), count(middle, stop)
        for i in range(len(left) - 1):
            for j in range(min(len(right) - 2, size - i) + 1):
                if i + j > 0:
                    sums.append((total[i + j], -left[i], -right[j]))
                if i + j < size:
                    sums.append((-total[i + j + 1], left[i + 1], right[j + 1]))
        return total

    count(0, length)
    return np.array(ranges, np.int32), np.array(leaves), np.array(sums, np.int32).reshape(-1, 3)


class CubeProof(TypedDict):
    cube: list[int]
    lrat: Blob


class Clausal(TypedDict):
    """A refutation as a certificate holds it: some clauses, and a proof for each of the cubes that cover all cases."""

    formula: Blob
    proofs: list[CubeProof]


def evidence(formula: Formula, used: Ints, proofs: list[CubeProof]) -> Clausal:
    """`used` are the numbers, in increasing order, of the clauses that the proofs are about."""
    return {"formula": json_blob(formula.stored(used.tolist())), "proofs": proofs}


@dataclass(frozen=True)
class Encoding:
    """A formula, and what either outcome proves."""

    formula: Formula
    satisfiable: str  # in words; completes "satisfiable exactly when ..."
    found: Callable[[Model], Fact]
    otherwise: Bound
    # For a lazy encoding: add clauses that the model breaks, and say whether there were any.
    refine: Callable[[Model], bool] = lambda model: False
    # The rule of the refutation, and its evidence given the clausal part.
    rule: str = "clauses"
    evidence: Callable[[Clausal], object] = lambda clausal: clausal

    def refuted(self, clausal: Clausal) -> Fact:
        return Fact(self.otherwise, self.rule, self.evidence(clausal))


@dataclass(frozen=True)
class Program:
    """A CP-SAT model. It can only find witnesses. Both functions take the CpSolver that holds a solution."""

    model: "CpModel"
    satisfiable: str
    found: Callable[["CpSolver"], Fact]
    refine: Callable[["CpSolver"], bool] = lambda solver: False
