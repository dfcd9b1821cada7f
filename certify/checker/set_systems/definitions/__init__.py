"""Each text keeps the rules `choices` and `clauses`, which the backends `sat` and `cpsat` use."""

from ...defined.definitions import Defined


class WithRules(Defined):
    lower = upper = dict[str, str]()  # the quantity's own rules for each side

    at_least = property(lambda self: Defined.at_least.__get__(self) | self.lower)
    at_most = property(lambda self: Defined.at_most.__get__(self) | self.upper)
