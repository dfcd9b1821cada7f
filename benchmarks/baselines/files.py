"""Reading, checking a witness and writing a page, with the standard library and no validation."""

import csv
import html
import json
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any


def read(path: Path) -> tuple[list[str], set[Any]]:
    """The points and the distinct hypotheses: rows of a table, or closed neighbourhoods of an edge list."""
    with path.open(newline="") as file:
        if path.suffix == ".csv":
            lines = csv.reader(file)
            return next(lines), set(map(tuple, lines))
        neighbours = defaultdict(set)
        for line in file:
            u, v = line.split()
            neighbours[u].add(v)
            neighbours[v].add(u)
    return list(neighbours), {frozenset(others | {v}) for v, others in neighbours.items()}


def shattered(path: Path, names: list[str]) -> bool:
    points, rows = read(path)
    columns = [points.index(name) for name in names]
    return len({tuple(row[x] for x in columns) for row in rows}) == 1 << len(names)


def write_page(certificate: Path, page: Path) -> None:
    """The certificate's trees as nested lists: no check, no picture and no table."""

    def nested(node: Any) -> str:
        if not isinstance(node, dict):
            return f"h{node}"
        children = "".join(f"<li>{nested(child)}</li>" for child in node["children"])
        return f"{html.escape(str(node['splits']))}<ul>{children}</ul>"

    with zipfile.ZipFile(certificate) as archive:
        claims = json.loads(archive.read("certificate.json"))["claims"]
    page.write_text("".join(nested(claim["evidence"]["tree"]) for claim in claims if claim["rule"] == "tree"))
