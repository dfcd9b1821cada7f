from . import WithRules


class Disambiguation(WithRules):
    """The least VC dimension of a class got by filling in each * (Alon, Hanneke, Holzman and Moran)."""

    signed = False  # any two labels will do
    meaning = "the least VC dimension of a way to fill in each *"
    lower = {"patterns": "set_systems.refutation_patterns.patterns"}
    upper = {"filling": "set_systems.through_vc.filling"}
    text = """
@least(binary=True)
def disambiguation(k):
    raised = {h: subset({x for x in X if h(x) is None}) for h in H}
    ones = {h: raised[h] | {x for x in X if h(x) == 1} for h in H}
    patterns = 2 ** (k + 1)
    return patterns > len(H) or all(len({points & ones[h] for h in H}) < patterns for points in subsets(X, k + 1))
"""
