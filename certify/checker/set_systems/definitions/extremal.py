from . import WithRules


class Extremal(WithRules):
    """1 if there are as many hypotheses as shattered sets, and otherwise 0. Also called ample or lopsided (see
    Chalopin, Chepoi, Moran and Warmuth)."""

    signed = False  # any two labels will do
    meaning = "1 if the size equals the number of shattered sets, else 0"
    lower = {"test": "set_systems.properties.holds"}
    upper = {"test": "set_systems.properties.fails"}
    text = """
def shattered(points, concepts):
    return len({points & concept for concept in concepts}) == 2 ** len(points)


@holds(binary=True, total=True)
def extremal():
    concepts = {X & {x for x in X if h(x) == 1} for h in H}
    sizes = [r for r in range(64) if r <= len(X) and 2**r <= len(H)]
    return len(H) == sum(shattered(points, concepts) for r in sizes for points in subsets(X, r))
"""
