"""Writing a class. The text is read back before it is kept, so a file never holds another class than the one meant."""

import gzip
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from urllib.parse import quote

import numpy as np

from ..certificates.certificate import replacing
from ..errors import BadInput, Rejected
from .comparison import check_same_class
from .concept_class import ConceptClass, numbered
from .labels import Ints, is_number
from .load import load
from .readers.files import format_of, read_bytes
from .readers.options import VERBATIM, Reading

MAX_WRITTEN_CELLS = 1 << 28
_FORMULA = re.compile(r"(^|[,;\t\r\n])[\s\"]*[=+\-@]")


def make(source: object, output: str | os.PathLike[str], **options: object) -> ConceptClass:
    """Write a class as CSV or, by the suffix, .tsv, .sets, .edges, .words, .json, .npy or .xlsx; any of them may end
    in .gz, and "-" is standard output. The options say how to read `source`."""
    concepts, path = load(source, **options), os.fsdecode(output)
    form = format_of(path)
    if form and form not in _WRITERS:
        raise BadInput(f"{path} names a format that is not written; write .csv")
    if form not in ("sets", "edges") and concepts.size * len(concepts.points) > MAX_WRITTEN_CELLS:
        raise BadInput(f"a table of over {MAX_WRITTEN_CELLS:,} cells is not written out; a sparse class fits in .sets")
    writer = _WRITERS[form or ("tsv" if path.lower().removesuffix(".gz").endswith(".tsv") else "csv")]
    data = next((data for data in writer(concepts) if _reads_back(data, form, concepts)), None)
    if data is None:
        raise BadInput(
            f"{path} would not read back as this class, names included; write .{'csv' if concepts.points else 'json'}"
        )
    if path == "-":
        sys.stdout.buffer.write(data)
    else:
        with replacing(path) as file:
            file.write(gzip.compress(data, 3, mtime=0) if path.lower().endswith(".gz") else data)
    return concepts


def _reads_back(data: bytes, form: str | None, concepts: ConceptClass) -> bool:
    try:
        check_same_class(concepts, read_bytes(data, form, Reading()))
    except (BadInput, Rejected):
        return False
    return True


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _body(cells: Ints, spellings: Sequence[str], delimiter: str, end: str = "\n") -> bytes:
    """The last spelling is that of STAR."""
    inner, last = (np.array([_encoded(word + mark) for word in spellings]) for mark in (delimiter, end))
    step, blocks = max(1, (1 << 22) // max(1, cells.shape[1] * last.itemsize)), []
    for first in range(0, len(cells), step):
        block = cells[first : first + step]
        # numpy pads the shorter spellings with zero bytes.
        blocks.append(np.hstack((inner[block[:, :-1]], last[block[:, -1:]])).tobytes().replace(b"\0", b""))
    return b"".join(blocks)


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[\w*.+-]+", name) else '"' + name.replace('"', '""') + '"'


def _escaped(name: str) -> str:
    if re.fullmatch(r"\w+|\*", name) or is_number(name):
        return name
    return "'" + "".join(quote(c, errors="surrogatepass") if c in '%,;"' or not c.isprintable() else c for c in name)


def _table(concepts: ConceptClass, delimiter: str = ",") -> Iterator[bytes]:
    if not any(_FORMULA.search(name) and not is_number(name) for name in concepts.points + concepts.labels):
        header = _encoded(delimiter.join(map(_quoted, concepts.points)) + "\n")
        yield header + _body(concepts.dense, [*map(_quoted, concepts.labels), "*"], delimiter)
    header = _encoded(f"{VERBATIM}\n{delimiter.join(map(_escaped, concepts.points))}\n")
    yield header + _body(concepts.dense, [*map(_escaped, concepts.labels), "*"], delimiter)


def _words(concepts: ConceptClass) -> Iterator[bytes]:
    yield _body(concepts.dense, [*concepts.labels, "*"], "")


def _sets(concepts: ConceptClass) -> Iterator[bytes]:
    names = [*map(_quoted, concepts.points)]
    members, ends = np.array(names, object)[concepts.columns].tolist(), concepts.starts.tolist()
    lines = (" ".join(members[start:stop]) or "{}" for start, stop in zip(ends, ends[1:]))
    yield _encoded("\n".join(chain(["# points: " + " ".join(names)], lines, [""])))


def _edges(concepts: ConceptClass) -> Iterator[bytes]:
    """Row i must be the closed neighbourhood of point i. A vertex without edges is written as a loop."""
    alone = np.diff(concepts.starts)[concepts.owners] == 1
    ends = np.column_stack((concepts.owners, concepts.columns))[(concepts.owners < concepts.columns) | alone]
    if concepts.size == len(concepts.points):
        yield _body(ends, [*map(_quoted, concepts.points)], " ")


def _values(concepts: ConceptClass) -> list[int | str]:
    whole = [int(label) if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", label) else label for label in concepts.labels]
    return [*whole, "*"]


def _json(concepts: ConceptClass) -> Iterator[bytes]:
    rows = _body(concepts.dense, [*map(json.dumps, _values(concepts))], ", ", "],\n [")[:-4] or b"]"
    yield b'{"points": %b, "rows": [\n [%b\n]}\n' % (json.dumps(concepts.points).encode(), rows)


def _npy(concepts: ConceptClass) -> Iterator[bytes]:
    values, file = np.array(_values(concepts)[: None if concepts.partial else -1]), io.BytesIO()
    if values.dtype.kind == "i" and np.abs(values).max() < 128:
        values = values.astype(np.int8)
    np.save(file, values[concepts.dense])
    yield file.getvalue()


def _xlsx(concepts: ConceptClass) -> Iterator[bytes]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if concepts.size >= 1 << 20 or len(concepts.points) >= 1 << 14:
        raise BadInput("a spreadsheet holds fewer than 1,048,576 hypotheses and 16,384 points; write .csv")
    if not "".join(concepts.points + concepts.labels).isprintable():
        return

    def text(value: int | str) -> object:
        if type(value) is not str:
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # even if it starts with =
        return cell

    # A column of names shows that the first row is a header, whatever it holds.
    for named in False, True:
        book, file, values = Workbook(write_only=True), io.BytesIO(), _values(concepts)
        sheet = book.create_sheet("class")
        sheet.append(["hypothesis"] * named + [*map(text, concepts.points)])
        for name, row in zip(numbered(concepts.size, "h"), concepts.dense.tolist()):
            sheet.append([name] * named + [text(values[code]) for code in row])
        book.save(file)
        yield file.getvalue()


_WRITERS: dict[str, Callable[[ConceptClass], Iterator[bytes]]] = {"csv": _table, "words": _words}
_WRITERS |= {
    "tsv": partial(_table, delimiter="\t"),
    "sets": _sets,
    "edges": _edges,
    "json": _json,
    "npy": _npy,
    "xlsx": _xlsx,
}
