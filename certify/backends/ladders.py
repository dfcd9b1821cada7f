"""The search for a ladder: rows h1..hk and columns x1..xk with hj(xi) true exactly when i < j.

They are chosen in the order h1, x1, h2, x2, ... Each choice narrows the candidates of the other kind.
"""

import sys

from ..checker.table import Ints
from .good.space import members, pack

_MOST_REMEMBERED = 1 << 20


class LadderSearch:
    def __init__(self, cells: Ints) -> None:
        self._narrows = [pack(~row) for row in cells], [pack(column) for column in cells.T]
        self._failed: dict[tuple[int, int, int], int] = {}  # the fewest choices known to be impossible from a state

    def find(self, rungs: int) -> tuple[list[int], list[int]] | None:
        """The rows and columns of a ladder with at least that many rungs."""
        sizes = [len(table) for table in self._narrows]
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 2 * min(sizes)))
        chosen = self._extend(0, (1 << sizes[0]) - 1, (1 << sizes[1]) - 1, 2 * rungs)
        if chosen is None:
            return None
        chosen.reverse()
        return chosen[: len(chosen) // 2 * 2 : 2], chosen[1::2]

    def _extend(self, kind: int, pool: int, others: int, missing: int) -> list[int] | None:
        """At least `missing` more choices, last first. Past that, it goes on greedily."""
        if missing <= 0 and not pool:
            return []
        state = kind, pool, others
        if self._failed.get(state, missing + 1) <= missing:
            return None
        narrows, need = self._narrows[kind], missing // 2
        ranked = sorted([((narrows[choice] & others).bit_count(), choice) for choice in members(pool)], reverse=True)
        # Each later choice of this kind may leave one candidate fewer than the one before it.
        if len(ranked) >= missing - need and all(ranked[t][0] + t >= need for t in range(missing - need)):
            tried: list[int] = []
            for count, choice in ranked:
                if count < need:
                    break
                left = narrows[choice] & others
                if not any(left | earlier == earlier for earlier in tried):
                    tried.append(left)
                    if (chosen := self._extend(1 - kind, left, pool & ~(1 << choice), missing - 1)) is not None:
                        chosen.append(choice)
                        return chosen
        if len(self._failed) > _MOST_REMEMBERED:
            self._failed.clear()
        self._failed[state] = missing
        return None
