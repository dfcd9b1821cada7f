"""What every presentation of a certificate says, taken from the checker's report and from nothing else."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..certificates.report import Report
from ..certificates.wording import for_restriction, quoted
from ..checker.core.bounds import Bound
from ..checker.core.quantity import Number, Quantity
from ..checker.core.terms import intervals
from ..classes.concept_class import ConceptClass
from .kinds import Figure, Grid, Illustrate, Note
from .summary import EVERYTHING, Room, visible

if TYPE_CHECKING:
    from ..certificates.tables import CheckedRow

_ROWS_IN_DETAIL = 3


class Statement(NamedTuple):
    """All that was proved about one quantity."""

    quantity: str
    bounds: str  # such as "vc = 2" or "2 <= vc <= 3", followed by the report's qualifier
    meaning: str


class Section(NamedTuple):
    """A class, or the evidence for one bound."""

    title: str
    figures: list[Figure]
    is_class: bool = False
    bound: Bound | None = None
    number: int = 1  # of the class


class Document:
    def __init__(self, report: Report, illustrate: Illustrate) -> None:
        self.report, self._illustrate = report, illustrate
        self.subject = visible(report.subject)
        self.statements = list(_statements(report))
        said = [*report.conclusions, *report.conventions] if report.statements else ["No claim is made."]
        self.conclusions = [visible(sentence) for sentence in said]

    def sections(self, room: Room) -> Iterator[Section]:
        """Each class that fits whole into the room, and the figures for each fact about it."""
        if self.report.rows:
            yield from self._rows(room)
            return
        report, alone = self.report, len(self.report.exhibits) == 1
        for number, (table, facts) in enumerate(report.exhibits, 1):
            name = f"The {'restricted ' * ('on' in report.details)}class" if alone else f"Class {number}"
            concepts = None if table is None else ConceptClass.of(table)
            if concepts is not None and concepts.size <= room.rows and len(concepts.points) < room.columns:
                yield Section(name, [_class_grid(concepts)], is_class=True, number=number)
            for fact in facts:
                title = f"{fact.bound}{report.qualifier}" if alone else f"{name}: {fact.bound}"
                yield Section(title, self._illustrate(concepts, fact), bound=fact.bound, number=number)

    def _rows(self, room: Room) -> Iterator[Section]:
        """A table of classes, and its first rows with their evidence. A batch has none to show."""
        rows = self.report.rows
        yield Section("The rows", [_rows_grid(rows)])
        count = len(rows) if room == EVERYTHING else _ROWS_IN_DETAIL
        for row, (table, facts) in zip(rows[:count], self.report.exhibits):
            concepts, where = ConceptClass.of(table) if table else None, for_restriction(row.on)
            if concepts is not None and concepts.size <= room.rows and len(concepts.points) < room.columns:
                name = f"The {'restricted ' * bool(where)}class of row {row.number}"
                yield Section(name, [_class_grid(concepts)], is_class=True)
            for fact in facts:
                if fact.rule != "batch":
                    yield Section(f"Row {row.number}: {fact.bound}{where}", self._illustrate(concepts, fact))
        if len(rows) > count:
            yield Section("The other rows", [Note("Their classes and evidence are printed by certify show --full.")])


def best_bounds(bounds: Sequence[Bound]) -> Iterator[tuple[Number | None, Quantity, str, Number]]:
    """Each quantity with "==", ">=" or "<=" and a value. Where two bounds differ, the lower one comes before it."""
    for quantity, (lower, upper) in intervals(bounds).items():
        relations = {bound.relation for bound in bounds if bound.quantity == quantity}
        if lower == upper:
            yield None, quantity, "==", lower
        elif relations == {">="}:
            yield None, quantity, ">=", lower
        else:
            yield lower if ">=" in relations else None, quantity, "<=", upper


def _rows_grid(rows: Sequence["CheckedRow"]) -> Grid:
    """Where the rows differ in their terms or restrictions, each states its own."""
    terms = {tuple(cell.quantity for cell in row.cells) for row in rows}
    alike = len(terms) == 1 and all(row.on is None for row in rows)

    def results(row: "CheckedRow") -> list[str]:
        if alike:
            return [*map(str, row.cells)]
        return [", ".join(cell.statement() for cell in row.cells) + for_restriction(row.on)]

    header = ["row", "label (not checked)", *(terms.pop() if alike else ["shown"])]
    lines = [[str(row.number), quoted(row.label), *results(row)] for row in rows]
    return Grid("What is shown for the class that the certificate holds in each row", header, lines)


def _statements(report: Report) -> Iterator[Statement]:
    for lower, quantity, relation, value in best_bounds(report.bounds):
        text = f"{lower} <= " * (lower is not None) + f"{quantity} {relation.replace('==', '=')} {value}"
        yield Statement(str(quantity), text + report.qualifier, report.meaning(quantity))


def _class_grid(table: ConceptClass) -> Grid:
    spellings = [*map(quoted, table.labels), quoted("*")]  # STAR indexes the last
    rows = [[f"h{h}", *map(spellings.__getitem__, row)] for h, row in enumerate(table.dense.tolist())]
    caption = "A row for each hypothesis and a column for each point" + "; * means undefined" * table.partial
    return Grid(caption, ["hypothesis", *map(quoted, table.points)], rows)


def pretty(claim: str) -> str:
    """From the first quotation of a definition on, it stays as it is."""
    claim, mark, quotation = claim.partition("`")
    claim = claim.replace(" >= ", " ≥ ").replace(" <= ", " ≤ ").replace(" != ", " ≠ ").replace(" == ", " = ")
    return claim + mark + quotation
