"""Indifferent d-VCL trees, straight from their definition. Labels are 0 and 1."""

from itertools import count, permutations, product


def has_indifferent_tree(rows, d, levels):
    words = list(product((0, 1), repeat=d))
    nodes = [path for level in range(levels) for path in product(words, repeat=level)]

    def serves(node, pool, tree):
        """Whether hypotheses from the pool can be chosen below the node. Nodes with no points yet are passed."""
        if node not in tree:
            return bool(pool)
        earlier = [x for other in nodes[: nodes.index(node)] for x in tree[other]]
        groups = {}
        for row in pool:
            groups.setdefault(tuple(row[x] for x in earlier), []).append(row)
        return any(
            all(serves((*node, w), [r for r in group if tuple(r[x] for x in tree[node]) == w], tree) for w in words)
            for group in groups.values()
        )

    def extend(tree):
        if not serves((), rows, tree):
            return False
        choices = permutations(range(len(rows[0])), d)
        return len(tree) == len(nodes) or any(extend({**tree, nodes[len(tree)]: points}) for points in choices)

    return extend({})


def indifferent_vcl(rows, d):
    return next(k for k in count() if not has_indifferent_tree(rows, d, k + 1))
