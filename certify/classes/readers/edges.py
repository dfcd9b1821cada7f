"""Edge lists: two names a line."""

import re

import numpy as np

from ...errors import BadInput
from ..concept_class import ConceptClass
from ..labels import brief, is_number
from .columns import is_marker
from .graphs import Graph
from .lines import Lines, counting, require_true_comments, split_lines, stated_names, without_comments
from .options import Reading

_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"), ("node1", "node2"), ("fromnodeid", "tonodeid"))


def headed_ends(header: list[str]) -> tuple[int, int] | None:
    """The columns that a header gives to the two ends."""
    headings = [heading.lower() for heading in header]
    return next(((headings.index(a), headings.index(b)) for a, b in _ENDS if a in headings and b in headings), None)


def end_columns(header: list[str] | None, reading: Reading) -> tuple[int, int]:
    if header and (ends := headed_ends(header)):
        return ends
    if header and len(header) > 2 and reading.row_names is None and is_marker(header[0]):
        if header[0]:
            raise BadInput("column 1 may name the edges or hold an end; give --row-names or --no-row-names")
        return 1, 2
    return (1, 2) if reading.row_names else (0, 1)


def read_edges(data: bytes, reading: Reading) -> ConceptClass:
    text = data if reading.comments is False else without_comments(data)
    if b"{" in text:
        text = re.sub(rb"(?m)[ \t,;]\{.*\}[ \t]*$", b"", text)  # the attributes that networkx writes
    delimiter = reading.delimiter or _delimiter(text)
    if delimiter and not text.isascii():
        text = text.replace("\N{NO-BREAK SPACE}".encode(), b" ")  # Pasted names have both kinds of space.
    lines = split_lines(text, delimiter)
    require_true_comments(data, lines.names, reading)
    if not len(lines.members):
        raise BadInput("there is no edge")
    line, first, rest = lines.behead()
    named = headed_ends(first)
    headed = reading.header
    if headed is None:
        # `target source` may be an edge that `make` wrote.
        headed = not first[0] or named == (0, 1) or (bool(named) and (len(first) > 2 or _stands_apart(lines)))
    columns = end_columns(first if headed else None, reading)
    body = rest if headed else lines
    _require_edges(body, columns, len(first) if headed and delimiter and named else 0, reading)
    ends = body.select(*columns)
    _require_whole_names(ends, text, None if reading.delimiter else delimiter)
    if reading.header is None and not headed:
        _require_no_header(line, first, ends)
    graph = Graph.of_ends(lines.names, ends.members, _counted(first, ends) if headed else ())
    return graph.concepts(reading, "header", "row_names", "delimiter", "skip", "comments")


def _delimiter(text: bytes) -> str | None:
    """The mark that all the first lines have, unless they hold two names each whatever separates them."""
    head = text[: text.rfind(b"\n", 0, 1 << 14) + 1].decode()
    lines = [line.strip() for line in re.sub(r'"[^"\n]*"|\([^()\n]*\)', "q", head).split("\n") if line.strip()]
    if all(len(re.split(r"[\s,;]+", line)) == 2 for line in lines):
        return None
    return next((mark for mark in "\t;," if all(mark in line for line in lines)), None)


def _require_edges(lines: Lines, columns: tuple[int, int], headings: int, reading: Reading) -> None:
    """Further entries are ignored only under a heading, or on request."""
    least = max(columns) + 1
    lines.require(least, len(lines.members), "the two ends of an edge", "write a lone vertex twice, and --skip a title")
    if reading.row_names is None and not headings and len(lines.members) >= 3 * np.count_nonzero(lines.counts) > 3:
        _require_no_connective(lines)
    if reading.input_format != "weighted-edges" and lines.counts.max() > max(least, headings):
        cure = "put names with spaces in double quotes, and --skip a title"
        if len(lines.members) == lines.counts.max() * len(lines.filled):
            cure = _cure_for_columns(lines)
        lines.require(least, max(least, headings), "the two ends of an edge", cure)


def _cure_for_columns(lines: Lines) -> str:
    column = [lines.names[member] for member in lines.select(0).members[:100]]
    if column in (counting(len(column), 0), counting(len(column))):
        return "give --row-names if the first numbers the lines, or --input-format weighted-edges if it is an end"
    if lines.counts.max() == len(lines.filled) > 4:
        return "give --input-format table for an adjacency matrix"
    return "if the first two are the ends, give --input-format weighted-edges; put names with spaces in quotes"


def _require_no_connective(lines: Lines) -> None:
    """In `a -> b` and `e a b`, the third entry is an end and no weight."""
    if lines.counts[lines.filled].min() < 3:
        return
    entries = lines.select(0, 1, 2).members.reshape(-1, 3)
    for x in 0, 1:
        word = lines.names[entries[0, x]]
        constant = not is_number(word) and (entries[:, x] == entries[0, x]).all()
        if constant and (not word.isalnum() or np.isin(entries[:, 2], entries[:, 1 - x]).any()):
            raise BadInput(f"entry {x + 1} is always {brief(word)}; remove it, or give --no-row-names if it is an end")


def _require_whole_names(ends: Lines, text: bytes, inferred: str | None) -> None:
    """Catch an end that is missing, a part of a name, or two names."""
    names, odd = ends.names, [ends.names.index("")] if "" in ends.names else []
    if b'"' not in text and any(bracket in text for bracket in b"([{"):
        odd += [x for x, name in enumerate(names) if sum(map(name.count, "([{")) != sum(map(name.count, ")]}"))]
    if odd and (marked := np.isin(ends.members, odd)).any():
        name = brief(names[ends.members[marked][0]])
        raise BadInput(f"line {ends.line_of(marked)} has the end {name}; write whole names, in double quotes if odd")
    # pandas writes a column of whole numbers as floats if it once had a gap.
    floats = [all(names[x].endswith(".0") for x in ends.members[side:200:2]) for side in (0, 1)]
    if floats[0] != floats[1] and b'"' not in text and {*names} & {f"{name}.0" for name in names}:
        raise BadInput("one column writes vertices as 1.0 and the other as 1; write them alike, or in double quotes")
    spaced = inferred and len(ends.members) and " " in names[ends.members[0]]
    if spaced and all(is_number(names[member]) for member in ends.members[1:200:2]):
        raise BadInput(
            f"line {ends.filled[0] + 1} has a space that may separate two ends or belong to one; "
            "separate all entries alike, or give --delimiter"
        )


def _stands_apart(lines: Lines) -> bool:
    """Whether the first two names differ and never recur. `make` writes no such edge: its ends are one hypothesis."""
    first, second = lines.members[:2]
    return first != second and not ((lines.members[2:] == first) | (lines.members[2:] == second)).any()


def _counted(first: list[str], ends: Lines) -> list[str]:
    """The vertices, if `first` can count them and the edges, which may be listed in both directions."""
    size, left, right = len(ends.members) // 2, ends.members[::2], ends.members[1::2]
    if str(size // 2) in first and np.array_equal(np.bincount(left), np.bincount(right)) and (left != right).any():
        return stated_names(first, size, ends) or stated_names(first, size // 2, ends)
    return stated_names(first, size, ends)


def _require_no_header(line: int, first: list[str], ends: Lines) -> None:
    below = ends.behead()[2]
    size = len(below.members) // 2
    if size and len(first) > 1 and (stated := _counted(first, below)):
        # The number of vertices comes first, unless it is exactly the number of those in use.
        counts = str(len(stated)) == first[0] or len(stated) == len(np.unique(below.members))
        if counts and (size > 2 or int(first[0]) > int(first[1])):
            raise BadInput(f"line {line} may count the vertices and edges or be an edge; give --header or --no-header")
    numbers = {is_number(ends.names[end]) for end in ends.members[:200]}
    # Among numbers, only the number of edges sets the first line off from the others.
    unlike = len(numbers) > 1 or (size > 1 if numbers == {False} else size > 2 and first[1] == str(size))
    if size and unlike and _stands_apart(ends):
        raise BadInput(f"line {line} may be a header or an edge; give --header or --no-header")
