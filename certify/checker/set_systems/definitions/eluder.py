from . import WithRules


class Eluder(WithRules):
    """The largest k with a centre in H, points x1..xk and hypotheses h1..hk, where hi differs from the centre at xi
    and at no earlier point (Li, Kamath, Foster and Srebro)."""

    meaning = (
        "the eluder dimension: the longest sequence of points at each of which a hypothesis first leaves one centre"
    )
    lower = {"sequence": "set_systems.witness.sequence"}
    upper = {"search": "set_systems.refutation_search.no_sequence"}
    # The order is a relation, since refuting a list of k points would try every permutation of them.
    text = """
@largest(monotone=True, total=True)
def eluder(k):
    centre = choose(H)
    points = subset(X)
    leaving = {x: choose(H) for x in X}
    later = {x: subset(X - {x}) for x in X}
    return len(points) >= k and all(
        all(later[z] <= later[x] for z in later[x])
        and all(z in later[x] or (leaving[x](z) != centre(z)) == (z == x) for z in points)
        for x in points
    )
"""
