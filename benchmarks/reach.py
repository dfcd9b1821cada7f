"""How large a class each quantity handles within a time limit."""

import json
from itertools import count
from typing import NamedTuple

from .timing import command

COLUMNS = "Largest class finished", "Value", "Seconds", "Next class", "Where it stopped"
_UNKNOWN, _BAD_INPUT = 3, 2


class Growth(NamedTuple):
    """Random classes from 120 hypotheses on 20 points, with both numbers multiplied at each step."""

    quantity: str
    cells: str  # the other arguments of `random`
    taller: float
    wider: float

    def __str__(self) -> str:
        return f"`{self.quantity}`"

    def source(self, step: int, seed: int) -> str:
        return f"random({round(120 * self.taller**step)}, {round(20 * self.wider**step)}, {self.cells}, seed={seed})"


GROWTHS = [
    Growth("graph", "labels=4, density=0.3", 1.5, 1.3),
    Growth("ds(k=2)", "labels=5", 1.5, 1.3),
    Growth("orientation", "labels=3, density=0.15", 4, 1),
    Growth("threshold", "density=0.5", 1.2, 1.2),
    Growth("threshold(eps=1/4, nodes=sets)", "density=0.2", 1.2, 1.2),
    Growth("approx_littlestone(eps=1/5)", "density=0.3", 1.2, 1.2),
    Growth("approx_threshold(eps=1/50)", "density=0.3", 1.2, 1.2),
    Growth("good_set(eps=1/3)", "density=0.21", 1.2, 1.2),
    Growth("excellent_set(eps=1/5)", "density=0.3", 1.2, 1.2),
    Growth("vcl(d=1, indifferent=True)", "density=0.2", 1.2, 1.2),
]


def row(growth: Growth, seed: int, limit: float) -> list[object]:
    """Difficulty is not monotone in size, so a class past the first failure may still be within reach."""
    finished: list[object] = ["", "", ""]
    steps = count()
    while True:
        source = growth.source(next(steps), seed)
        arguments = ["-m", "certify", "measure", source, growth.quantity, "--json", "--time-limit", str(limit)]
        timed = command(arguments, codes=(0, _UNKNOWN, _BAD_INPUT))
        if not timed.value:
            return [growth, *finished, f"`{source}`", "refused as too large"]
        report = json.loads(timed.value)
        [result] = report["results"]
        if report["reason"]:
            bounds = f"{result['lower']} to {'?' if result['upper'] is None else result['upper']}"
            return [growth, *finished, f"`{source}`", f"{bounds}: {report['reason']}"]
        finished = [f"`{source}`", result["lower"], f"{timed.seconds:.1f}"]
