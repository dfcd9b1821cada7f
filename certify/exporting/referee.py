"""The folder for referees: a certificate, the checker, and every clausal refutation in the standard formats."""

import hashlib
import os
import shutil
import textwrap
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from ..asking.keeping.paths import Name
from ..asking.subjects import illustrate
from ..certificates.certificate import Certificate
from ..certificates.report import Report
from ..certificates.tables import entries
from ..certificates.wording import Best, for_restriction
from ..checker.core.quantity import Quantity, families
from ..errors import BadInput
from ..figures.pages import render_page
from ..figures.summary import visible
from ..solving.lrat_files import write_text
from .dimacs import legend, write_dimacs

_README = """# Certificate

It proves:

{proves}

## To check it

With Python 3.11 or newer, and nothing else installed, run this in this folder:

    python check.pyz certificate.cert

It prints `valid` and the statement above, and exits with 0. It is written to be read, and is slow on large proofs.
For those, install certify and run `certify check certificate.cert`, which adds compiled accelerators.

| File | What it is |
|---|---|
| `certificate.cert` | A zip file of the class, the claims and their evidence; start with its `certificate.json`. |
| `check.pyz` | A zip file of the checker's source, which is all that has to be trusted beside Python. |
| `certificate.html` | The claims and pictures of their witnesses. |

The SHA-256 digest of `certificate.cert` is `{digest}`.

## To read the checker

Unpack it with `python -m zipfile -e check.pyz source`, and read these files first, in this order. After the entry point
come each quantity's definition and the rule of each claim. A rule may call on another, which its evidence names.

{sources}

`certify check certificate.cert --audit` lists every file that the verdict rests on, with its length.
"""
_REFUTATIONS = """
## Clausal refutations

Each is also here as DIMACS and LRAT, for a checker of your choice. For example, `cake_lpr NAME.cnf NAME.lrat` must
print `s VERIFIED UNSAT`. That shows only that the formula has no solution. `check.pyz` also justifies each clause from
the class, or the range, and the claim. Where a refutation has cases, each adds its own unit clauses, and `cover` shows
that no case is missing.

{names}
"""


def require_vacant(path: Name) -> None:
    target = Path(path)
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise BadInput(f"{path} exists already; the folder for referees must be new or empty")


def write_folder(certificate: Certificate, report: Report, path: Name) -> None:
    with filling(path) as folder:
        certificate.save(folder / "certificate.cert")
        _write_checker(folder / "check.pyz")
        (folder / "certificate.html").write_bytes(render_page(".html", report, illustrate).encode())
        with open(folder / "certificate.cert", "rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        # An indented block is never read as markup.
        proves = textwrap.indent("\n".join(map(visible, str(report).split("\n"))), "    ")
        sources = "\n".join(
            f"    certify/{module.replace('.', '/')}.py" for module in dict.fromkeys(_first_to_read(report))
        )
        readme, names = _README.format(proves=proves, digest=digest, sources=sources), []
        for number, (claim, evidence) in enumerate(_all_refutations(certificate.document, report), 1):
            stems = _write_refutation(folder, f"refutation-{number}", claim, evidence)
            names.append(f"    {stems}: for {visible(claim)}")
        (folder / "README.md").write_bytes(
            (readme + _REFUTATIONS.format(names="\n".join(names)) * bool(names)).encode()
        )


@contextmanager
def filling(path: Name) -> Iterator[Path]:
    """A folder whose files appear at `path` only once all are whole."""
    target = Path(path).resolve()
    # An empty folder that is there stays, since it may be someone's working directory.
    draft = (target if target.is_dir() else target.parent) / f".certify.{os.urandom(4).hex()}.part"
    try:
        draft.mkdir()
        yield draft
        if draft.parent == target:
            for file in list(draft.iterdir()):
                file.rename(target / file.name)
        else:
            draft.rename(target)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _first_to_read(report: Report) -> Iterator[str]:
    yield "checker.core.verdict"
    if report.rows:
        yield "checker.tables.verdict"
    for quantity in report.quantities:
        yield _source_of(quantity)
    for table, facts in report.exhibits:
        for (quantity, relation, _), rule, _ in facts:
            yield _source_of(quantity)
            rules = quantity.at_least if relation == ">=" else quantity.at_most
            if rule in ("product", "implied"):
                yield f"checker.structure.{rule}"
            elif table is not None and rule in rules:
                yield "checker." + rules[rule].rpartition(".")[0]
            elif rule == "batch":
                yield from ("checker.tables.batches", f"checker.{families()[quantity.name]}.batches")


def _source_of(quantity: Quantity) -> str:
    return quantity.__module__.removeprefix("certify.") + ".__init__" * quantity.__module__.endswith(".definitions")


def _write_checker(path: Path) -> None:
    """The plain reading alone, with what opens a certificate and words the verdict."""
    package = Path(__file__).parents[1]
    names = [file.relative_to(package).as_posix() for file in package.glob("checker/**/*.py")]
    reporting = "__init__", "definitions", "opening", "report", "tables", "wording"
    names += [f"certificates/{name}.py" for name in reporting]
    sources = {f"certify/{name}": package / name for name in names if "/accelerators" not in name}
    sources["__main__.py"] = package / "exporting" / "archive_main.py"
    with open(path, "wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        # A bare ZipInfo has a fixed date, so that one source always gives one archive.
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo("certify/__init__.py"), "")
            for name in sorted(sources):
                archive.writestr(zipfile.ZipInfo(name), sources[name].read_bytes(), zipfile.ZIP_DEFLATED)
    path.chmod(path.stat().st_mode | 0o100)


def _all_refutations(document: dict[str, Any], report: Report) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each piece of clausal evidence, with what it is evidence for."""
    yield from _refutations(document.get("claims"), report.qualifier)
    for number, entry in enumerate(document.get("classes", []), 1):
        yield from _refutations(entry["claims"], report.qualifier or f" for class {number} of those found")
    for part in document.get("parts", []):
        if proof := part["proof"].get("claims"):
            where = for_restriction(part["proof"].get("on"))
            yield from _refutations(proof, f"{where} in row {entries(part['rows'])[0]}")
    # These refute the search's claim for some classes, so they must not be said to support it.
    least = report.details.get("least_size")
    others = "other " * bool(report.exhibits) + "class" + f" of size {least}" * bool(least)
    better = f"class of size below {least}"
    if best := Best.of(document):
        better = f"class with {best.term} {'above' if best.extreme == 'maximum' else 'below'} {best.value}"
        others += f" with {best.equation}"
    for field, which in ("optimal", better), ("complete", others):
        if field in document:
            yield from _refutations(document[field]["lemmas"], " for the class of a lemma")
            alike = ", up to isomorphism," * (field == "complete" and bool(report.exhibits))
            claim, among = report.details["claim"], report.details["range"]
            yield f"the statement that {claim} holds for no {which}{alike} among {among}", document[field]["clauses"]


def _refutations(value: object, qualifier: str, bound: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """The clausal evidence in some facts, wherever it is, with the bound of its fact."""
    if type(value) is dict and value.keys() == {"formula", "proofs"}:
        yield bound + qualifier, value
    elif type(value) is dict:
        own = value["claim"] if value.keys() == {"claim", "rule", "evidence"} else ""
        for entry in value.values():
            yield from _refutations(entry, qualifier, bound or own)
    elif type(value) is list:
        for entry in value:
            yield from _refutations(entry, qualifier, bound)


def _write_refutation(folder: Path, stem: str, claim: str, evidence: dict[str, Any]) -> str:
    """Return a pattern for the names of its files."""
    formula, pieces = evidence["formula"].json(), evidence["proofs"]
    clauses = [entry[1] for entry in formula["clauses"]]
    comments = [
        f"Unsatisfiable. These clauses are evidence for {claim}.",
        *legend(formula["variables"], formula["groups"]),
    ]
    cubes = [tuple(piece["cube"]) for piece in pieces]
    variables = max(map(abs, chain([1], *cubes, (entry[0] for entry in formula["variables"]))))
    for number, piece in enumerate(pieces, 1):
        name = stem if len(pieces) == 1 else f"{stem}-case-{number}"
        units = [[literal] for literal in piece["cube"]]
        with open(folder / f"{name}.cnf", "wb") as file:
            write_dimacs(file, comments, variables, len(clauses) + len(units), [clauses, units])
        with open(folder / f"{name}.lrat", "wb") as file:
            write_text(piece["lrat"], file)
    if len(pieces) == 1:
        return stem
    with open(folder / f"{stem}-cover.cnf", "wb") as file:
        denials = [[-literal for literal in cube] for cube in cubes]
        write_dimacs(file, ["Each clause denies one case."], variables, len(cubes), [denials])
    (folder / f"{stem}-cover.lrat").write_text("".join(_cover_proof(cubes)))
    return f"{stem}-case-1 to {stem}-case-{len(pieces)}, and {stem}-cover"


def _cover_proof(cubes: list[tuple[int, ...]]) -> Iterator[str]:
    """The cubes are the paths of a decision tree: from the denials of two siblings follows that of their parent."""
    numbers = {cube: number for number, cube in enumerate(cubes, 1)}
    for depth in range(max(map(len, cubes)), 0, -1):
        for *above, last in [cube for cube in numbers if len(cube) == depth and cube[-1] > 0]:
            numbers[(*above,)] = len(numbers) + 1
            denial, siblings = [-literal for literal in above], [numbers[(*above, last)], numbers[(*above, -last)]]
            yield " ".join(map(str, [len(numbers), *denial, 0, *siblings, 0])) + "\n"
