"""Which parser a file gets: by the options, by its signature, or by its suffix."""

import os
import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

import numpy as np

from ...errors import BadInput
from ..concept_class import ConceptClass
from .brackets import ASSIGNMENT, read_brackets, spelled_out
from .graph6 import is_graph6
from .lines import as_text
from .options import VERBATIM, Reading

Parser = Callable[[bytes, Reading], ConceptClass]


class _Format(NamedTuple):
    parser: str | None  # loaded when it is needed; None if the format is refused, since it could pass for a table
    suffixes: str = ""
    signature: bytes = b""  # how a file starts


_FORMATS = {
    "table": _Format("delimited.read_delimited"),
    "long": _Format("delimited.read_delimited"),
    "words": _Format("delimited.read_delimited", "words"),
    "sets": _Format("sets.read_sets", "sets"),
    "edges": _Format("edges.read_edges", "edges edgelist"),
    "weighted-edges": _Format("edges.read_edges"),
    "ncol": _Format("edges.read_edges", "ncol"),
    "json": _Format("documents.read_json", "json jsonl ndjson"),
    "npy": _Format("documents.read_npy", "npy"),
    "xlsx": _Format("documents.read_xlsx", "xlsx xlsm"),
    "metis": _Format("numbered.read_metis", "graph metis"),
    "hmetis": _Format("numbered.read_hmetis", "hgr"),
    "mtx": _Format("matrices.read_matrix_market", "mtx", rb"%%?(?i:matrixmarket)"),
    "konect": _Format("numbered.read_konect", "", rb"% *(sym|asym|bip)([ \t]+\w+)?[ \t]*\n"),
    "dimacs": _Format(
        "numbered.read_dimacs", "col clq dimacs gr", rb"(c.*\n\s*)*+p[ \t]+[a-z]{2,}([ \t]+\d+){2,}[ \t]*\n"
    ),
    "graph6": _Format("graph6.read_graph6", "g6 s6 graph6 sparse6", rb">>(di)?(graph|sparse)6<<"),
    "cxt": _Format("matrices.read_context", "cxt", rb"B\n.*\n\d+\n\d+\n\n\S"),
    "graphml": _Format("markup.read_graphml", "graphml graphmlz", rb"(?=<)(?s:.*?)<graphml\b"),
    "gml": _Format("markup.read_gml", "gml", rb"((#|Creator|Version).*\n\s*)*+graph\s*\["),
    "an adjacency list": _Format(None, "adjlist lgl"),
    "XML or HTML": _Format(None, "", rb"<(\?xml|!|html|table|gexf)"),
    "Pajek": _Format(None, "", rb"(%.*\n)*+\*(?i:vertices[ \t]+\d|network[ \n])"),
    "DOT": _Format(None, "", rb'(/[/*].*\n)*+(strict )?(di)?graph( [^\n,]*)?\s*(?<!")\{'),
    "LEDA": _Format(None, "", rb"LEDA\.GRAPH\n"),
    "ARFF": _Format(None, "", rb"(%.*\n\s*)*+@(?i:relation)\s"),
    "LaTeX": _Format(None, "", rb"\\begin\{"),
    "markdown": _Format(
        "matrices.read_markdown", "md markdown", rb"(.*\n)*?(?=.*\|) *\|? *(:-+:?|--+:?) *([|+] *:?-+:? *)*\|? *\n"
    ),
}
# How `make` starts a CSV file, which it used to do under any suffix.
_NAME = r'(?:[\w*.+-]+|(?:"[^"]*")+)'
_CSV = re.compile(rf"{_NAME},|(?:{_NAME}\n){{2,}}+.*\Z")
_FREE = (None, "sets", "edges", "weighted-edges")  # formats that would take any line


def format_of(path: str) -> str | None:
    suffix = os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]
    return next((form for form, known in _FORMATS.items() if suffix in known.suffixes.split()), None)


def read_bytes(data: bytes, suffix: str | None, reading: Reading) -> ConceptClass:
    """The options overrule the suffix, except that in JSON, .npy and .xlsx they say what the rows are."""
    asked = reading.input_format
    for binary in "npy", "xlsx":
        if binary in (asked, suffix):
            return _parser(binary)(data, reading._replace(input_format=None if asked == binary else asked))
    data = as_text(data, reading)
    if suffix == "json" and asked in (*_FREE, "table", "long", "words"):
        return _parser("json")(data, reading)
    if data.startswith(VERBATIM.encode()) and asked in (None, "table"):
        return _parser("table")(data, reading)
    head = data[: 1 << 16].lstrip()
    signed = next((form for form, (_, _, start) in _FORMATS.items() if start and re.match(start, head)), None)
    if signed and (asked in _FREE or (signed == "markdown" and asked in ("table", "long"))):
        return _parser(signed)(data, reading._replace(input_format=asked or ("edges" if suffix == "edges" else None)))
    form = asked or (None if _holds_csv(head, suffix) else suffix)
    if form in (None, "table", "edges", "weighted-edges") and (brackets := _in_brackets(data, form)):
        return brackets(data, reading._replace(input_format=form))
    return _parser(form or ("graph6" if is_graph6(data) else "table"))(data, reading._replace(input_format=form))


def _parser(form: str) -> Parser:
    if parser := _FORMATS[form].parser:
        module, name = parser.split(".")
        return getattr(import_module(f".{module}", __package__), name)
    raise BadInput(f"the file is {form}, which is not read; save a table as CSV and a graph as GraphML")


def _holds_csv(head: bytes, suffix: str | None) -> bool:
    # A context and a list of graphs are columns of words too.
    own = re.fullmatch(rb"[?-~\n]*", head) if suffix == "graph6" else suffix == "cxt" and head.startswith(b"B\n")
    if own or suffix in (*_FREE, "words"):
        return False
    return _CSV.match(head.decode(errors="replace")) is not None


def _in_brackets(data: bytes, form: str | None) -> Parser | None:
    """A header may start with a bracket too, but then the last row does not end with one."""
    start = data[:1000].lstrip().decode(errors="replace")
    opening = r"\[|\{" if form in (None, "table") else r"[\[{]\s*[\[{(]"
    if not re.match(rf"{opening}|{ASSIGNMENT}", start) or data[-1000:].rstrip(b" \t\n,;)")[-1:] not in (b"]", b"}"):
        return None
    if re.match(r'\[?\s*\{\s*"[^"]*"\s*:', start):
        return _parser("json")
    return _read_rows if form else _read_pasted


def _read_pasted(data: bytes, reading: Reading) -> ConceptClass:
    """With no suffix to go by, equally long lists without a repeat may be sets, rows of labels or edges."""
    if re.match(rb"\s*\[(?!\s*[{(sfS])", data):
        concepts = _parser("json")(data, reading)
        width = len(concepts.points)
        doubt = 1 < width < len(concepts.labels) and all(len({*row}) == width for row in concepts.rows)
    else:
        concepts = _parser("sets")(data, reading)
        sizes = set(np.diff(concepts.starts).tolist())
        doubt = len(sizes) == 1 < min(sizes) and bool(re.search(rb"\{\s*\{|\[\s*[\[(]", data[:1000]))
    if doubt and not reading.given:
        raise BadInput("the lists may be sets, rows of labels or edges; give --input-format sets, table or edges")
    return concepts


def _read_rows(data: bytes, reading: Reading) -> ConceptClass:
    from .objects import read_object

    return read_object(read_brackets(spelled_out(data.decode())), reading._replace(skip=None))
