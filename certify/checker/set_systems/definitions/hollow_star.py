from . import WithRules


class HollowStar(WithRules):
    """The largest k with a labeling of k points that no hypothesis gives, though each single change of it is given;
    0 if there is none (Bousquet, Hanneke, Moran and Zhivotovskiy). A smaller k need not have one."""

    signed = False  # any two labels will do
    meaning = (
        "the hollow star number: the most points with a labeling that is missing, though all its neighbours are there"
    )
    lower = {"star": "set_systems.witness.hollow_star"}
    upper = {"search": "set_systems.refutation_search.no_hollow_star"}
    text = """
@largest(up_to=min(len(X), len(H)), binary=True, total=True)
def hollow_star(k):
    points = subset(X)
    ones = subset(X)
    wrong = {h: {x for x in points if h(x) != (x in ones)} for h in H}
    return (
        len(points) == k
        and all(wrong[h] for h in H)
        and all(any(z in wrong[h] and wrong[h] <= {z} for h in H) for z in points)
    )
"""
