from . import WithRules


class IntersectionClosed(WithRules):
    """1 if the pointwise minimum of any two hypotheses is a hypothesis, and otherwise 0
    (Helmbold, Sloan and Warmuth)."""

    meaning = "1 if the pointwise minimum of any two hypotheses is a hypothesis, else 0"
    lower = {"test": "set_systems.properties.holds"}
    upper = {"test": "set_systems.properties.fails"}
    text = """
@holds(binary=True, total=True)
def intersection_closed():
    concepts = {X & {x for x in X if h(x) == 1} for h in H}
    return all(a & b in concepts for a in concepts for b in concepts)
"""
