"""Teaching sets, the hypotheses that have no small ones, and stars."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from ...certificates.blobs import loaded_numbers
from ...checker.core.archive import unpacked
from ...checker.core.verdict import Fact
from ...classes.concept_class import ConceptClass
from ...figures import Figure, Grid, Note, Witness, listed, quoted

_WIDEST_WHOLE_ROW = 16


def _labels(concepts: ConceptClass, h: int, points: Sequence[str]) -> list[str]:
    row = concepts.row(h)
    return [concepts.spell(row.get(concepts.point(name), 0)) for name in points]


def hypothesis_grid(
    caption: str, concepts: ConceptClass, hypotheses: Sequence[int], marked: Sequence[str] = (), **more: Sequence[str]
) -> Grid:
    """The hypotheses on all points if those are few, or else on the marked ones, and then `more` columns."""
    points = concepts.points if len(concepts.points) <= _WIDEST_WHOLE_ROW else marked
    rows = [
        [f"h{h}", *map(quoted, _labels(concepts, h, points)), *notes] for h, *notes in zip(hypotheses, *more.values())
    ]
    columns = frozenset(column for column, name in enumerate(points, 1) if name in marked)
    return Grid(caption, ["hypothesis", *map(quoted, points), *more], rows, columns)


class TeachingSets(Witness):
    """`sets[h]` is the sample {point: label} that teaches hypothesis h. If `recursive`, it rules out the later ones."""

    def __init__(self, concepts: ConceptClass, fact: Fact) -> None:
        self.concepts, self.recursive = concepts, fact.bound.quantity.name == "recursive_teaching"
        entries = cast(list[tuple[int, list[str]]], unpacked(fact.evidence["sets"]))
        self.sets = {h: dict(zip(points, _labels(concepts, h, points))) for h, points in entries}
        self.size = max(map(len, self.sets.values()))

    def figures(self) -> list[Figure]:
        samples = [", ".join(f"{quoted(x)}={quoted(a)}" for x, a in sample.items()) for sample in self.sets.values()]
        kind, rival = ("An order of removal", "later") if self.recursive else ("Teaching sets", "other")
        caption = f"{kind}: no {rival} hypothesis agrees with a row's sample, of size at most {self.size}"
        return [
            hypothesis_grid(caption, self.concepts, list(self.sets), sample=[f"{{{sample}}}" for sample in samples])
        ]

    def __repr__(self) -> str:
        return f"<teaching sets of size at most {self.size} for {len(self.sets)} of {self.concepts.size} hypotheses>"


def hard_to_teach(concepts: ConceptClass, fact: Fact) -> list[Figure]:
    note, small = Note("By an exhaustive search, which the checker repeats."), f"of size below {fact.bound.value}"
    if "hypothesis" in fact.evidence:
        return [
            hypothesis_grid(f"A hypothesis with no teaching set {small}", concepts, [fact.evidence["hypothesis"]]),
            note,
        ]
    if "hypotheses" in fact.evidence:
        subclass = loaded_numbers(fact.evidence["hypotheses"]).tolist()
        if len(subclass) < concepts.size:
            return [
                hypothesis_grid(f"A subclass in which no hypothesis has a teaching set {small}", concepts, subclass),
                note,
            ]
    return [Note(f"No hypothesis has a teaching set {small}. {note.text}")]


@dataclass(frozen=True, repr=False)
class Star(Witness):
    """Among the points, hypotheses[i] differs from the hypothesis `centre` at points[i] alone."""

    concepts: ConceptClass
    centre: int
    points: tuple[str, ...]
    hypotheses: tuple[int, ...]

    def figures(self) -> list[Figure]:
        roles = ["the centre", *(f"differs at {quoted(name)}" for name in self.points)]
        caption = f"A star of size {len(self.points)} on {listed(self.points)}"
        return [hypothesis_grid(caption, self.concepts, [self.centre, *self.hypotheses], self.points, role=roles)]

    def __repr__(self) -> str:
        return f"<star on {listed(self.points)}>"
