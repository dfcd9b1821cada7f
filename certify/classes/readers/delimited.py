"""Tables as text: the delimiter, and cutting lines into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...checker.errors import BadInput
from ..concept_class import ConceptClass
from .layout import SAMPLE, Row, collect, is_comment, read_rows
from .options import Reading
from .tables import Grid, require_distinct
from .tokens import Vocabulary

# The first line of a file whose names or labels the rules would change or doubt.
VERBATIM = "# certify: exact cells under a header. A leading apostrophe marks percent-encoded text."


def read_delimited(data: bytes, reading: Reading) -> ConceptClass:
    if data.startswith(VERBATIM.encode()):
        return _verbatim(data, reading)
    reading.only("a table", "header", "row_names", "delimiter", "skip", "comments", "empty", "any_labels")
    delimiter = reading.delimiter or _delimiter(data, reading)
    stream = io.BytesIO(data)
    rows = _rows(stream, delimiter, reading)
    # The stream stops at the end of the last row taken, so the rest can go either way.
    return read_rows(rows, reading, lambda width: _characters(data, stream.tell(), delimiter, width))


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
    return (
        " "
        if any(" " in line.strip() for line in bare[-1:] + bare[len(bare) // 2 :][:1])
        else best
        if counts[best]
        else ","
    )


def _rows(stream: io.BytesIO, delimiter: str, reading: Reading | None) -> Iterator[Row]:
    """Each row with its line. A comment is one cell, unsplit, with its line negated."""
    number, lines = 0, map(bytes.decode, stream)

    def continued(first: str) -> Iterator[str]:
        nonlocal number
        yield first
        for line in lines:
            number += 1
            yield line

    for line in lines:
        start = number = number + 1
        if reading and line.isspace() and delimiter not in line.strip(" "):
            continue
        if delimiter == " ":
            line = line.strip().replace("\t", " ")
        if reading and is_comment(line, reading):
            yield -start, line.strip().split(None if delimiter == " " else delimiter)
        elif '"' not in line:
            yield start, line.split() if delimiter == " " else line[:-1].split(delimiter)
        else:
            try:
                yield start, next(csv.reader(continued(line), delimiter=delimiter, skipinitialspace=True, strict=True))
            except csv.Error as error:
                raise BadInput(f"line {start} has a stray or unclosed quote ({error})") from None


def _characters(data: bytes, start: int, delimiter: str, width: int) -> Grid | None:
    """The rest of the file at once, if every cell is one letter, digit or star; None otherwise."""
    stop = len(data)
    while stop - start > 1 and data[stop - 2] == 10:
        stop -= 1
    text = np.frombuffer(data, np.uint8, stop - start, start)
    if not len(text) or len(text) % (2 * width):
        return None
    # A cell and the mark after it are one 16-bit number, which is small when the mark is right.
    marks = np.array([ord(delimiter)] * (width - 1) + [10], "<u2") << 8
    pairs, cells = text.view("<u2").reshape(-1, width), np.empty((len(text) // (2 * width), width), np.uint8)
    step = max(1, (1 << 17) // width)
    for first in range(0, len(cells), step):
        block = pairs[first : first + step] ^ marks
        if block.max() > 127:
            return None
        cells[first : first + step] = block
    low, high = int(cells.min()), int(cells.max())
    flat = cells.tobytes() if high - low > 1 else bytes((low, high))
    present = [code for code in range(low, high + 1) if code in flat]
    if not all(chr(code).isalnum() or code == ord("*") for code in present) or ord(delimiter) in present:
        return None
    words = Vocabulary()
    table = np.zeros(128, np.uint8)
    table[present] = words.number(map(chr, present))
    first_line = data.count(b"\n", 0, start) + 1
    cells = cells - np.uint8(low) if high - low + 1 == len(present) else table[cells]
    return Grid(cells, list(words), range(first_line, first_line + len(cells)))


def _verbatim(data: bytes, reading: Reading) -> ConceptClass:
    from urllib.parse import unquote

    def exact(cells: list[str]) -> list[str]:
        return [unquote(cell[1:], errors="surrogatepass") if cell[:1] == "'" else cell for cell in cells]

    reading.only("a file that states its own layout", "header")
    rows = _rows(io.BytesIO(data), next((m for m in "\t;" if m.encode() in data), ","), Reading(comments=False))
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
