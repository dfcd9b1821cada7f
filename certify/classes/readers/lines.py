"""Text, and lines of names as edge lists, set systems and the numbered formats have them."""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import filterfalse
from operator import lt
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from ...errors import BadInput
from ..labels import Ints, brief, label_order
from ..limits import require_size
from .grid import Vocabulary, distinct_integers
from .options import Reading

# A comment is a whole line that starts with the mark, or the rest of a line after a mark that stands alone.
_COMMENTS = {mark: re.compile(rb"%c(?:(?<![^\n].)|(?<=\s.)(?!\S)).*" % mark) for mark in b"#%"}
_DOUBTFUL = re.compile(rb"[#%](?<![^\n].)\w.*")
# In quotes, a tuple as networkx writes it, or bare.
_NAME = re.compile(r'(?:"(?:[^"]|"")*"|\([^()"]*\)|[^\s,;]+)(?![^\s,;])')
_BLOCK = 1 << 16


class Lines(NamedTuple):
    names: list[str]
    members: Ints  # positions in `names`, line after line
    counts: Ints  # how many each line of the file has

    @property
    def filled(self) -> Ints:
        return self.counts.nonzero()[0]

    def behead(self) -> tuple[int, list[str], "Lines"]:
        """The first line that has names, its names, and the other lines."""
        line, counts = int((self.counts > 0).argmax()), self.counts.copy()
        count, counts[line] = counts[line], 0
        first = [self.names[member] for member in self.members[:count]]
        return line + 1, first, Lines(self.names, self.members[count:], counts)

    def select(self, *places: int) -> "Lines":
        """Only those entries of each line, which must have them."""
        filled = self.counts > 0
        if places == (0, 1) and self.counts.max() == 2:
            return self
        starts = (self.counts.cumsum() - self.counts)[filled]
        return Lines(self.names, self.members[np.add.outer(starts, places).ravel()], filled * len(places))

    def line_of(self, marked: Ints) -> int:
        """Where the first of the marked members stands."""
        return int(self.counts.cumsum().searchsorted(marked.argmax(), side="right")) + 1

    def require(self, least: int, most: int, what: str, cure: str = "mend it") -> None:
        wrong = (self.counts > 0) & ((self.counts < least) | (self.counts > most))
        if wrong.any():
            line = wrong.argmax()
            raise BadInput(f"line {line + 1} should hold {what} and has {self.counts[line]} entries; {cure}")

    def indices(self, top: int) -> Ints:
        """The members, which must be numbers from 1 to `top`, counted from 0."""
        values = np.array([int(name) if is_count(name) else 0 for name in self.names], int)[self.members]
        if (wrong := (values < 1) | (values > top)).any():
            found = brief(self.names[self.members[wrong][0]])
            raise BadInput(f"line {self.line_of(wrong)} has {found}, where a number from 1 to {top} is expected")
        return values - 1


def is_count(name: str) -> bool:
    return name.isascii() and name.isdigit() and len(name) < 18


def counting(count: int, first: int = 1) -> list[str]:
    """The names of vertices or points that a format numbers."""
    require_size(0, count, 0)
    return list(map(str, range(first, first + count)))


def as_text(data: bytes, reading: Reading) -> bytes:
    """UTF-8 with a newline after every line. Skipped lines are left blank, so that the others keep their numbers."""
    if reading.encoding or not data.isascii():
        try:
            data = data.decode(reading.encoding or "utf-8").lstrip("\ufeff").encode()
        except UnicodeError as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise BadInput(
                f"line {line} is not {reading.encoding or 'UTF-8'} text; give --encoding, such as cp1252 or utf-16, "
                "or --input-format npy or xlsx"
            ) from None
        except LookupError:
            raise BadInput(f"there is no text encoding {brief(reading.encoding)}") from None
    if b"\0" in data:
        raise BadInput("the file is not UTF-8 text; give --encoding, such as utf-16-le, or --input-format npy or xlsx")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data or data.isspace():
        raise BadInput("the file is empty")
    if not data.endswith(b"\n"):
        data += b"\n"
    if reading.skip:
        *skipped, rest = data.split(b"\n", min(reading.skip, len(data)))
        data = b"\n" * len(skipped) + rest
    return data


def without_comments(data: bytes) -> bytes:
    for mark, comment in _COMMENTS.items():
        if mark in data:
            if b" %c" % mark in data or b"\t%c" % mark in data:
                data = re.sub(rb"(?m)^[ \t]+(?=%c)" % mark, b"", data)
            data = comment.sub(b"", data)
    return data


def require_true_comments(data: bytes, names: list[str], reading: Reading) -> None:
    """A line whose first name starts with a comment's mark must not vanish."""
    last = max(data.rfind(b"#"), data.rfind(b"%"))
    if reading.comments is not None or last < 0:
        return
    known: set[str] = set()
    for match in _DOUBTFUL.finditer(data, 0, data.find(b"\n", last)):
        known = known or set(names)
        head, *rest = _NAME.findall(match[0].decode())
        among_names = any(name in known or name[0] == head[0] for name in rest)
        if head in known or (among_names and head[1:] not in known and not head.endswith(":")):
            line = data.count(b"\n", 0, match.start()) + 1
            raise BadInput(f"line {line} may be a comment or start with a name; give --comments or --no-comments")


def blank_lines(data: bytes) -> Ints:
    return np.array([not line.strip(b" \t,;") for line in data.split(b"\n")[:-1]], bool)


def split_lines(data: bytes, delimiter: str | None = None) -> Lines:
    """`data` ends with a newline. Without a delimiter, spaces, tabs, commas and semicolons all separate names."""
    if quick := _integers(data, delimiter):
        return quick
    counts: list[int] = []

    def names() -> Iterator[str]:
        for number, line in enumerate(data.decode().split("\n")[:-1], 1):
            try:
                found = _cells(line, delimiter) if delimiter else _names(line)
            except csv.Error:
                raise BadInput(f"line {number} has a stray quote") from None
            counts.append(len(found))
            yield from found

    vocabulary = Vocabulary[str]()
    members = vocabulary.number(names())
    return Lines(list(vocabulary), members, np.array(counts, int))


def _names(line: str) -> list[str]:
    if '"' not in line and "(" not in line:
        return line.replace(",", " ").replace(";", " ").split()
    found = _NAME.findall(line)
    return [cell for name in found for cell in (_cells(name, ",") if name[0] == '"' else [name])]


def _cells(line: str, delimiter: str) -> list[str]:
    """Empty cells keep their places, except at the end."""
    if delimiter == " ":
        line = line.strip().replace("\t", " ")
    if '"' in line or delimiter == " ":
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    else:
        cells = line.split(delimiter)
    if " " in line:
        cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _integers(data: bytes, delimiter: str | None) -> Lines | None:
    """The same result for plain whole numbers, without a Python object for each; None for anything else."""
    marks = (delimiter or " \t,;").encode()
    values, counts, start = [], [], 0
    while start < len(data):
        stop = data.find(b"\n", min(start + _BLOCK, len(data) - 1)) + 1
        block = data[start:stop]
        if block.translate(None, b"0123456789\n" + marks):
            return None
        text = np.frombuffer(block.translate(bytes.maketrans(marks, b" " * len(marks))), np.uint8)
        firsts, ends = np.diff(text > 32, prepend=False).nonzero()[0].reshape(-1, 2).T.copy()
        lengths, digits = ends - firsts, text - 48
        longest, lengths = lengths.max(initial=0), lengths.astype(np.uint8)
        if longest > 18 or ((digits.take(firsts) == 0) & (lengths > 1)).any():
            return None
        if delimiter and np.count_nonzero(text == 32) > np.count_nonzero(text[ends] == 32):
            return None  # an empty cell
        numbers: Ints = np.zeros(len(ends), np.int32 if longest < 10 else np.int64)
        places = ends - longest
        for back in range(longest, 0, -1):
            numbers *= 10
            numbers += digits.take(places, mode="clip") * (lengths >= back)
            places += 1
        values.append(numbers)
        # The names and the ends of lines in turn, since counting is quicker than searching.
        breaks = text == 10
        turns = breaks.copy()
        turns[firsts] = True
        counts.append(np.diff(breaks.take(turns.nonzero()[0]).nonzero()[0], prepend=-1).astype(np.int32) - 1)
        start = stop
    if not any(map(len, values)):
        return None
    distinct, members = distinct_integers(np.concatenate(values))
    return Lines(list(map(str, distinct.tolist())), members, np.concatenate(counts))


def stated_names(first: list[str], size: int, below: Lines) -> list[str]:
    """If a first line such as `7 10` can count the `size` lines below it and the names in them, those names."""
    if len(first) > 3 or not all(map(is_count, first)) or "0" in first or (first[1:] and str(size) not in first):
        return []
    order = int(first[1] if first[1:] and first[0] == str(size) else first[0])
    used = {below.names[member] for member in np.unique(below.members).tolist()}
    stated = counting(order, 0 if "0" in used else 1) if len(used) <= order < 10**7 else []
    if used.issubset(stated):
        return stated
    # Other names can be counted too, but in what `make` writes the first name may start the next line as well.
    counts = order == len(used) and first[-1] not in used and below.names[below.members[0]] != first[0]
    return sorted(used) if counts else []


def sorted_names(names: list[str], members: Ints, lone: Collection[str] = ()) -> tuple[list[str], Ints]:
    """The names in use and those in `lone`, with x2 before x10, and the members renumbered."""
    used = np.zeros(len(names), bool)
    used[members] = True
    if not lone and used.all() and _ascending(names):
        return names, members
    kept = sorted({name for name, use in zip(names, used.tolist()) if use}.union(lone), key=_natural)
    position = dict(zip(kept, range(len(kept))))
    for name in filterfalse(str.isascii, kept):
        if (composed := normalize("NFC", name)) != name and composed in position:
            raise BadInput(f"the name {brief(name)} is written with two encodings of its accents; write them alike")
    return kept, np.array([position.get(name, 0) for name in names], np.int32)[members]


def _ascending(names: list[str]) -> bool:
    """Whether the names are digits alone, in order of their length and then of their text."""
    if not "".join(names).isdigit():
        return False
    longer = np.diff(np.fromiter(map(len, names), np.int32))
    return bool(np.where(longer, longer > 0, np.fromiter(map(lt, names, names[1:]), bool)).all())


def _natural(name: str) -> tuple[object, ...]:
    return label_order(name)[:2], name.rstrip("0123456789"), len(name), name
