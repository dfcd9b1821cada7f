"""The rule `patterns`. Suppose that some filling of the stars shatters no set of `value` points. Then:

one(h, x)                 hypothesis h is filled in with code 1 at point x
lacks(points, pattern)    no filled hypothesis has, at each of the points, the code that is that bit of the pattern
"""

from ..core.errors import require
from ..core.fields import whole
from ..core.numbers import wholes
from ..core.quantity import Quantity
from ..core.table import STAR, Table
from ..proofs.clauses import check_clauses
from ..proofs.variables import Clause, Meaning


def patterns(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    def lacks(meaning: Meaning) -> None:
        require(len(meaning) == 2, "it must have points and a pattern")
        points, pattern = meaning
        require(type(points) is tuple and len(points) == value, f"it must list {value} points")
        wholes(list(points), "its points", len(table.points))
        require(whole(pattern, "its pattern").bit_length() <= value, "its pattern has more bits than points")

    def unshattered(clause: Clause) -> None:
        lacking = set(clause.positive("lacks"))
        one_set = len({points for points, _ in lacking}) == 1
        require(one_set and len(lacking) == 2**value, "it must have every pattern of one list of points")

    def differs(clause: Clause) -> None:
        """If the pattern is lacking, then a hypothesis that may have it is filled in otherwise."""
        [(points, pattern)], h = clause.premises("lacks", 1), whole(clause.reason, "its hypothesis", table.size)
        row = table.rows[h]
        for i, x in enumerate(points):
            code, bit = row.get(x, 0), pattern >> i & 1
            stated = code == STAR and (not bit, ("one", h, x)) in clause.statements
            require(code == bit or stated, f"hypothesis {h} may differ from the pattern in a way that it leaves out")

    check_clauses({"one": (table.size, len(table.points)), "lacks": lacks}, (unshattered, differs), evidence)
