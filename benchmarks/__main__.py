"""python -m benchmarks: Markdown tables of the product's times beside the baselines'. Run it on a quiet machine."""

import argparse
import contextlib
import os
import platform
import sys
import tempfile
import time
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from . import catalogue, probes, reach
from .comparison import compare, start_up
from .timing import Failure, apart

_LEGEND = """\
Times are wall seconds. *Baseline* is the code in benchmarks/baselines/, with no certificate, and *Python* is a warm
call; both start from a class in memory, unless the row is about reading. *CLI* is the whole process, which also builds
the class and saves the certificate. The ratios divide the baseline by each. *Solving* and *checking* divide another
warm call into the time outside and inside the checker. *Peak* is the memory of the command's largest process. The
baseline of `check` computes the value again, and that of `export` writes the tree as nested lists, unchecked."""
_COLUMNS = (
    "Value",
    "Baseline",
    "CLI",
    "Python",
    "Ratio, CLI",
    "Ratio, Python",
    "Solving",
    "Checking",
    "Certificate",
    "Peak",
)


def hardware() -> str:
    import psutil

    info = Path("/proc/cpuinfo")
    models = [line for line in info.read_text().splitlines() if line.startswith("model name")] if info.exists() else []
    processor = models[0].partition(": ")[2] if models else platform.machine()
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "python-sat", "ortools"))
    return (
        f"{processor}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"load {os.getloadavg()[0]:.1f}; Python {platform.python_version()}, {libraries}"
    )


def table(title: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Each row is printed when it is ready. With no rows, nothing is."""
    for number, row in enumerate(rows):
        if number == 0:
            header = ["Row", *columns]
            print(f"\n## {title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def formula_row(formula: probes.Formula) -> list[object]:
    size, build, load = apart(probes.build_and_load, formula)
    return [formula, f"{size:,}", f"{build:.4f}", f"{load:.4f}", f"{build / load:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help="only the rows whose title and text together hold all these words")
    parser.add_argument("--seed", type=int, default=0, help="of the inputs")
    parser.add_argument("--cap", type=float, default=8, metavar="SECONDS", help="for each baseline (default: 8)")
    parser.add_argument("--reach", action="store_true", help="instead, grow classes until a run passes the time limit")
    parser.add_argument("--time-limit", type=float, default=60, metavar="SECONDS", help="for --reach (default: 60)")
    options = parser.parse_args()

    def chosen(title: str, rows: Iterable[object]) -> list:
        return [row for row in rows if all(name.lower() in f"{title} {row}".lower() for name in options.names)]

    sections = {title: chosen(title, tasks) for title, tasks in catalogue.sections(options.seed).items()}
    formulas = chosen("Formulas", catalogue.formulas(options.seed))
    starts = chosen("Start-up", catalogue.START_UP)
    growths = chosen("Reach", reach.GROWTHS)
    if not (growths if options.reach else formulas or starts or any(sections.values())):
        parser.error("no row holds all those words")

    print(f"Seed {options.seed}. {hardware()}", flush=True)
    quantities = {getattr(task, "quantity", None) for tasks in (*sections.values(), growths) for task in tasks}
    print("Filling numba's cache, which takes minutes the first time.", file=sys.stderr)
    apart(probes.compile_kernels, [task for task in catalogue.small(options.seed) if task.quantity in quantities])
    start = time.perf_counter()
    if options.reach:
        rows = (reach.row(growth, options.seed, options.time_limit) for growth in growths)
        table(f"Reach in {options.time_limit:g} s", reach.COLUMNS, rows)
    else:
        print(f"\n{_LEGEND}")
        table("Start-up", ["Seconds", "import numpy", "Ratio"], map(start_up, starts))
        for title, tasks in sections.items():
            table(title, _COLUMNS, (compare(task, options.cap) for task in tasks))
        table("Formulas", ["Clauses or constraints", "Building", "Loading", "Ratio"], map(formula_row, formulas))
    print(f"\n{time.perf_counter() - start:.0f} s in all.")


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            main()
    except Failure as failure:
        sys.exit(f"failed: {failure}")
