from . import WithRules


class Maximum(WithRules):
    """1 if the number of hypotheses meets Sauer's bound for the VC dimension, and otherwise 0
    (see Chalopin, Chepoi, Moran and Warmuth)."""

    signed = False  # any two labels will do
    meaning = "1 if the size meets Sauer's bound, else 0"
    lower = {"sauer": "set_systems.through_vc.meets_sauer"}
    upper = {"sauer": "set_systems.through_vc.misses_sauer"}
    text = """
def shattered(points, concepts):
    return len({points & concept for concept in concepts}) == 2 ** len(points)


@holds(binary=True, total=True)
def maximum():
    concepts = {X & {x for x in X if h(x) == 1} for h in H}
    sizes = [r for r in range(64) if r <= len(X) and 2**r <= len(H)]
    return any(
        not any(shattered(points, concepts) for points in subsets(X, d + 1))
        for d in sizes
        if len(H) == sum(comb(len(X), i) for i in range(d + 1))
    )
"""
