"""No eluder sequence, or no hollow star, has more than `value` points. An integer is a set of hypotheses."""

from ..core.errors import require
from ..core.fields import record
from ..core.quantity import Quantity
from ..core.table import Table


def no_sequence(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    """A *space* holds the hypotheses that agree with the centre so far, whichever of them the centre is."""
    record(evidence, "the evidence")
    spaces, missing = {table.everyone}, value + 1
    while spaces:
        require(missing > 0, f"there is a sequence of {value + 1} points")
        spaces = {part for space in spaces for part in _next_spaces(table, space, missing)}
        missing -= 1


def _next_spaces(table: Table, space: int, missing: int) -> list[int]:
    # Each point to come cuts the space in a way of its own.
    cuts = {frozenset([space & side for side in sides.values()]) - {0} for sides in table.sides} - {frozenset([space])}
    if len(cuts) < missing:
        return []
    largest: list[int] = []
    for part in sorted(set().union(*cuts), key=int.bit_count, reverse=True):
        # It must hold the centre and a hypothesis for each later point. A sequence in it is one in any superset.
        if part.bit_count() >= missing and all(part & ~other for other in largest):
            largest.append(part)
    return largest


def no_hollow_star(table: Table, quantity: Quantity, value: int, evidence: object) -> None:
    """A case has labeled some points, and may add `options`: a point, and the hypotheses with one label there.

    The `fitting` hypotheses agree with all the labels so far. A point's *spoke* holds those that differ there alone.
    """
    record(evidence, "the evidence")
    options = [(x, side) for x, sides in enumerate(table.sides) for side in (sides[0], table.everyone - sides[0])]
    cases = [(table.everyone, list[int](), options)]
    while cases:
        fitting, spokes, options = cases.pop()
        missing = value + 1 - len(spokes)
        if not fitting:
            require(missing > 0, f"there is a hollow star of {len(spokes)} points")
            continue
        # A further point needs a spoke, and must leave one to each of the others, earlier or later.
        options = [(x, side) for x, side in options if fitting & ~side and (fitting & side).bit_count() >= missing - 1]
        for spoke in spokes:
            options = [(x, side) for x, side in options if spoke & side]
        if len({x for x, _ in options}) < missing:
            continue
        # Some label must rule out this hypothesis. Each case takes the first that does.
        hardest = _in_most(fitting, [side for _, side in options])
        for x, side in [(x, side) for x, side in options if not hardest & side]:
            options.remove((x, side))
            narrowed = [*(spoke & side for spoke in spokes), fitting & ~side]
            cases.append((fitting & side, narrowed, [option for option in options if option[0] != x]))


def _in_most(hypotheses: int, sides: list[int]) -> int:
    """One of the hypotheses, as a set. Any would be sound, but one that is in many sides leaves few cases."""
    digits = [0] * len(sides).bit_length()  # of each hypothesis's count, in binary
    for carry in sides:
        i, carry = 0, carry & hypotheses
        while carry:
            digits[i], carry, i = digits[i] ^ carry, digits[i] & carry, i + 1
    for digit in reversed(digits):
        hypotheses = hypotheses & digit or hypotheses
    return hypotheses & -hypotheses
