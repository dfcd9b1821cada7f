"""Eluder sequences, hollow stars and fillings."""

from dataclasses import dataclass

from ...classes.concept_class import ConceptClass
from ...figures import Figure, Witness, listed, quoted
from ..teaching.witness import hypothesis_grid


@dataclass(frozen=True, repr=False)
class EluderSequence(Witness):
    """hypotheses[i] differs from the hypothesis `centre` at points[i], and at no earlier point."""

    concepts: ConceptClass
    centre: int
    points: list[str]
    hypotheses: list[int]

    def figures(self) -> list[Figure]:
        roles = ["the centre", *(f"first differs at {quoted(name)}" for name in self.points)]
        caption = f"An eluder sequence of length {len(self.points)}: {listed(self.points)}"
        return [hypothesis_grid(caption, self.concepts, [self.centre, *self.hypotheses], self.points, role=roles)]

    def __repr__(self) -> str:
        return f"<eluder sequence {listed(self.points)}>"


@dataclass(frozen=True, repr=False)
class HollowStar(Witness):
    """One labeling of the points is missing, and hypotheses[i] differs from it at points[i] alone."""

    concepts: ConceptClass
    points: list[str]
    hypotheses: list[int]

    def figures(self) -> list[Figure]:
        roles = [f"differs at {quoted(name)}" for name in self.points]
        caption = f"The neighbours of a missing labeling of {listed(self.points)}"
        return [hypothesis_grid(caption, self.concepts, self.hypotheses, self.points, role=roles)]

    def __repr__(self) -> str:
        return f"<hollow star on {listed(self.points)}>"


@dataclass(frozen=True, repr=False)
class Filling(Witness):
    """Each hypothesis agrees, wherever it is defined, with one of the total class `filled`."""

    filled: ConceptClass
    vc: int

    def figures(self) -> list[Figure]:
        caption = f"The class with each * filled in and repeats merged, of VC dimension at most {self.vc}"
        return [hypothesis_grid(caption, self.filled, range(self.filled.size), self.filled.points)]

    def __repr__(self) -> str:
        return f"<filling of VC dimension at most {self.vc}>"
