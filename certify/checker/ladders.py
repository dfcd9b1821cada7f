"""Ladders in a table of truth values: columns x1..xk and rows h1..hk with hj(xi) true exactly when i < j.

For a refutation by clauses, take any ladder and number its rungs from 0. Then:

point(i, x)        column x is that of rung i
hypothesis(j, h)   row h is that of rung j
value(j, x)        the row of rung j is true in column x
"""

from collections.abc import Callable
from typing import Any

from . import fields
from .clauses import Clause, Theory, check_clauses
from .errors import Rejected
from .good.branching import packed
from .table import Ints

_MOST_REMEMBERED = 1 << 20


def check_ladder(columns: list[list[Any]], rows: list[int]) -> None:
    for i, column in enumerate(columns):
        for j, h in enumerate(rows):
            if column[h] != (i < j):
                raise Rejected(f"hypothesis {h} on rung {j} must give {int(i < j)} to the node on rung {i}")


def _count(cells: Ints, value: int, evidence: Any) -> None:
    """The rows of a ladder differ, and so do its columns."""
    fields.record(evidence, "the evidence")
    if min(cells.shape) > value:
        raise Rejected("there are enough hypotheses and points for a longer ladder")


def _search(cells: Ints, value: int, evidence: Any) -> None:
    """Choose h1, x1, h2, x2, ... in turn. A row keeps the columns where it is false, a column the rows where true."""
    fields.record(evidence, "the evidence")
    keeps = [packed(row) for row in ~cells], [packed(column) for column in cells.T]
    # A state: how many choices remain, the candidates for the next one, and those for the one after it.
    pending, seen = [(2 * value + 2, (1 << cells.shape[0]) - 1, (1 << cells.shape[1]) - 1)], set()
    while pending:
        choices, these, others = pending.pop()
        if not choices:
            raise Rejected(f"there is a ladder of {value + 1} rungs")
        table, kept, rest = keeps[choices % 2], [], these
        while rest:
            last = rest.bit_length() - 1
            kept.append(table[last] & others)
            rest ^= 1 << last
        kept.sort(key=int.bit_count, reverse=True)
        # The choice that comes t turns later, of this same kind, must keep all but t of the other kind's choices.
        need, turns = choices // 2, (choices + 1) // 2
        if len(kept) < turns or any(kept[t].bit_count() < need - t for t in range(turns)):
            continue
        # A choice that keeps only part of what another keeps can be replaced by that other.
        best: list[int] = []
        for part in kept:
            if part.bit_count() < need:
                break
            if all(part & ~larger for larger in best):
                best.append(part)
        if len(seen) > _MOST_REMEMBERED:
            seen.clear()
        following = {(choices - 1, part, these) for part in best} - seen
        seen |= following
        pending += following


def _clauses(cells: Ints, value: int, evidence: Any) -> None:
    (size, width), rungs = cells.shape, value + 1

    def offers(name: str, choices: int) -> Callable[[Clause], None]:
        def rule(clause: Clause) -> None:
            offered = clause.positive(name)
            if len({choice for rung, choice in offered if rung == offered[0][0]}) < choices:
                raise Rejected(f"it does not offer every {name} to one rung")

        return rule

    def cell(clause: Clause) -> None:
        [(j, h)] = clause.premises("hypothesis", 1)
        stated = [(meaning[1:], sign) for sign, meaning in clause.statements if meaning[0] == "value"]
        if not any(rung == j and cells[h, x] == sign for (rung, x), sign in stated):
            raise Rejected(f"it states no value of hypothesis {h}")

    def order(clause: Clause) -> None:
        [(i, x)] = clause.premises("point", 1)
        stated = [(meaning[1:], sign) for sign, meaning in clause.statements if meaning[0] == "value"]
        if not any(column == x and (i < j) == sign for (j, column), sign in stated):
            raise Rejected(f"it states no value that the point on rung {i} must have")

    variables = {"point": (rungs, width), "hypothesis": (rungs, size), "value": (rungs, width)}
    rules = {"some_point": offers("point", width), "some_hypothesis": offers("hypothesis", size)}
    check_clauses(Theory(variables, {**rules, "cell": cell, "order": order}), evidence)


# Each shows that no ladder has more rungs than the value.
NO_LONGER_LADDER: dict[str, Callable[[Ints, int, Any], None]] = {
    "count": _count,
    "search": _search,
    "clauses": _clauses,
}
