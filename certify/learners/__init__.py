"""The learners and adversaries that certified dimensions yield. Points and labels go by their names in the class."""

from .curves import Curves, learning_curves
from .distributions import Distribution, HardDistributions, UniformDistributions
from .experts import DynamicExpert, MultiplicativeWeights, dynamic_experts
from .games import PatternStrategy, StandardOptimal, TreeAdversary
from .learner import Learner
from .one_inclusion import ListPredictor, OneInclusion
from .optimal_rate import OptimalRate
from .plot import plot_curves
from .regret import GoodTreeAdversary, HardSequence
from .subsets import Subset, excellent_hypotheses, good_hypotheses, good_points, opinionated_hypotheses

__all__ = [
    "Curves",
    "Distribution",
    "DynamicExpert",
    "GoodTreeAdversary",
    "HardDistributions",
    "HardSequence",
    "Learner",
    "ListPredictor",
    "MultiplicativeWeights",
    "OneInclusion",
    "OptimalRate",
    "PatternStrategy",
    "StandardOptimal",
    "Subset",
    "TreeAdversary",
    "UniformDistributions",
    "dynamic_experts",
    "excellent_hypotheses",
    "good_hypotheses",
    "good_points",
    "learning_curves",
    "opinionated_hypotheses",
    "plot_curves",
]
