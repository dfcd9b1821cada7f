"""Indifferent d-VCL trees, for a class whose labels say which is 1.

List the nodes level by level, each level in lexicographic order, with the label 0 first. The hypotheses chosen for the
leaves below a node must agree on the points of all nodes listed before it. Cutting off the last level, and keeping
any one hypothesis from below each new leaf, leaves an indifferent tree. So refuting one depth settles all larger ones.
"""

from typing import Any

from . import fields
from .clauses import Clause, Theory
from .errors import Rejected
from .notion import ones
from .table import Table, sparse_parts
from .trees.clauses import tree_theory


def check_indifferent(table: Table, levels: int, tree: Any) -> None:
    """`tree` has already passed as a shattered tree with that many levels."""

    def chosen_below(node: Any) -> list[int]:
        if node is None:
            raise Rejected("an indifferent tree must name the hypothesis of each leaf")
        return [node] if type(node) is int else [h for child in node["children"] for h in chosen_below(child)]

    earlier: set[int] = set()
    level = [("tree", tree)]
    for _ in range(levels):
        for place, node in level:
            first, *others = chosen_below(node)
            for h in others:
                # With two labels and no *, rows differ exactly where one of them stores a cell.
                if differing := earlier & (table.row(first).keys() ^ table.row(h).keys()):
                    name = fields.brief(table.points[min(differing)])
                    raise Rejected(f"{place}: hypotheses {first} and {h} below it differ at the earlier point {name}")
            for name, _, label in node["splits"]:
                if label not in ("1", "true"):
                    raise Rejected(f"{place}: the label that means 1 must be on side 1, to fix the order of the nodes")
                earlier.add(table.point(name))
        level = [(f"{place}.children[{c}]", child) for place, node in level for c, child in enumerate(node["children"])]


def slot_count(d: int, levels: int) -> int:
    """How many points a tree holds. They are distinct, since the hypotheses below a node differ at its own points."""
    return sum(d << d * level for level in range(levels))


def indifferent_theory(table: Table, d: int, levels: int) -> Theory:
    """The variables of a shattered tree, for an indifferent one with its chosen hypotheses and its nodes unsorted, and

    common(u, s)   the first hypothesis chosen below node u is 1 at the point of slot s

    Nodes are numbered as they are listed, so node u holds the slots from d * u, and its children begin at 2^d * u + 1.
    """
    if d * levels > 40:
        raise Rejected("the tree is too large for a refutation by clauses")
    if table.labels[1:] not in ((), ("1",), ("true",)):
        # The plain rules put code 0 on side 0, which here must be the label 0.
        table = Table(table.points, table.labels[::-1], *sparse_parts(ones(table)))
    plain = tree_theory(table, [d] * levels)
    slots = slot_count(d, levels)
    nodes = slots // d

    def above(leaf: int) -> set[int]:
        path = [nodes + leaf]
        while path[-1]:
            path.append((path[-1] - 1) >> d)
        return set(path[1:])

    def agreement(clause: Clause) -> None:
        [(leaf, h)] = clause.premises("leaf", 1)
        # If the clause were false, common(u, s) would be false where it is offered, and true where it is negated.
        for b, commons in enumerate((clause.positive("common"), clause.negative("common"))):
            if any(u in above(leaf) and s < d * u and (s, b, h) in clause.positive("side") for u, s in commons):
                return
        raise Rejected(f"it does not tie leaf {leaf} to a node above it, on a slot before that node")

    def distinct_points(clause: Clause) -> None:
        (s, x), (other, y) = clause.premises("point", 2)
        if s == other or x != y:
            raise Rejected("it does not keep one point out of two slots")

    def partner(clause: Clause) -> None:
        [(leaf, h)] = clause.premises("leaf", 1)
        other = fields.whole(clause.reason, "its reason", 1 << d * levels)
        near = (table.dense == table.dense[h]).sum(axis=1) >= d * max(above(leaf) & above(other))
        if other == leaf or {(other, g) for g in near.nonzero()[0].tolist() if g != h} - set(clause.positive("leaf")):
            raise Rejected(f"it does not offer another leaf every hypothesis that agrees enough with {h}")

    variables = {name: plain.variables[name] for name in ("point", "side", "leaf")} | {"common": (nodes, slots)}
    # Not `sorted_points`: sorting a node's points would reorder the nodes below it.
    rules = {name: plain.rules[name] for name in ("some_hypothesis", "on_path", "some_point", "cell")}
    return Theory(variables, rules | {rule.__name__: rule for rule in (agreement, distinct_points, partner)})
