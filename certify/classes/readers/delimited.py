"""Tables as text: the delimiter, and cutting lines into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ...errors import BadInput
from ..concept_class import ConceptClass
from ..labels import brief
from .bulk import read_body
from .layout import SAMPLE, Row, collect, is_comment, read_rows
from .options import VERBATIM, Reading
from .tables import require_distinct


def read_delimited(data: bytes, reading: Reading) -> ConceptClass:
    if data.startswith(VERBATIM.encode()):
        return _verbatim(data, reading)
    reading.only("a table", "header", "row_names", "delimiter", "skip", "comments", "empty", "any_labels")
    delimiter = reading.delimiter or _delimiter(data, reading)
    stream = io.BytesIO(data)
    rows = _rows(stream, delimiter, reading)
    # The stream stops at the end of the last row taken, so the rest can go either way.
    concepts = read_rows(rows, reading, lambda sample: read_body(data, stream.tell(), delimiter, sample))
    # Every text is a table of one column.
    if len(concepts.points) == 1 and not reading.given and b'"' not in data:
        for label in concepts.labels:
            if not re.fullmatch(r"[\w*.+-]+", label):
                raise BadInput(
                    f"the file has one column, with text such as {brief(label)}; give --delimiter, or name its "
                    "format with --input-format (table, for a class on one point)"
                )
    return concepts


def _delimiter(data: bytes, reading: Reading) -> str:
    """The mark that most of the first lines have. Spaces count last, since names and labels may hold them."""
    lines = (line.decode() for line in io.BytesIO(data) if not line.isspace())
    sample = list(islice((line for line in lines if not is_comment(line, reading)), SAMPLE))
    bare = re.sub('"[^"]*"', "q", "".join(sample)).split("\n")[:-1]
    counts = {mark: sum(mark in line for line in bare) for mark in "\t;,|"}
    # A tab that only indents or ends a line, or follows a comma, separates nothing.
    counts["\t"] = sum("\t" in re.sub(r"\s*[,;]\s*", ",", line.strip()) for line in bare)
    best = max(counts, key=counts.__getitem__)
    if 2 * counts[best] > len(bare) or (counts[best] and best in bare[-1]):
        return best
    if any(" " in line.strip() for line in bare[-1:] + bare[len(bare) // 2 :][:1]):
        return " "
    return best if counts[best] else ","


def _rows(stream: io.BytesIO, delimiter: str, reading: Reading) -> Iterator[Row]:
    """Each row with its line. A comment has its line negated."""
    number, lines = 0, map(bytes.decode, stream)

    def continued(first: str) -> Iterator[str]:
        nonlocal number
        yield first
        for line in lines:
            number += 1
            yield line

    for line in lines:
        start = number = number + 1
        if line.isspace() and delimiter not in line.strip(" "):
            continue
        if delimiter == " ":
            line = line.strip().replace("\t", " ")
        if is_comment(line, reading):
            yield -start, line.strip().split(None if delimiter == " " else delimiter)
        elif '"' not in line:
            yield start, line.split() if delimiter == " " else line[:-1].split(delimiter)
        else:
            try:
                yield start, next(csv.reader(continued(line), delimiter=delimiter, skipinitialspace=True, strict=True))
            except csv.Error as error:
                raise BadInput(f"line {start} has a stray or unclosed quote ({error})") from None


def _verbatim(data: bytes, reading: Reading) -> ConceptClass:
    from urllib.parse import unquote

    def exact(cells: list[str]) -> list[str]:
        return [unquote(cell[1:], errors="surrogatepass") if cell[:1] == "'" else cell for cell in cells]

    reading.only("a file that states its own layout", "header")
    rows = _rows(
        io.BytesIO(data), next((mark for mark in "\t;" if mark.encode() in data), ","), Reading(comments=False)
    )
    _, header = next(islice(rows, 1, None), (0, []))
    grid = collect(rows, len(header), 2, [])
    if "" in grid.words or "" in header:
        raise BadInput(f"{'line 2' if '' in header else grid.place('')} has an empty cell")
    try:
        points, labels = exact(header), exact(grid.words)
    except UnicodeError:
        raise BadInput("a cell after an apostrophe is not percent-encoded UTF-8") from None
    require_distinct(points)
    if reading.transpose:
        return ConceptClass.from_codes(grid.cells.T, labels)
    return ConceptClass.from_codes(grid.cells, labels, points)
