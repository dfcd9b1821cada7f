"""The cells of a table, numbered so that a rule is applied once to each spelling and not once to each cell."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ..labels import Ints, spelling

Value = TypeVar("Value")


class Vocabulary(dict[Value, int]):
    """Numbers values in the order of their first appearance."""

    def __missing__(self, value: Value) -> int:
        self[value] = number = len(self)
        return number

    def number(self, values: Iterable[Value]) -> Ints:
        return np.fromiter(map(self.__getitem__, values), np.int32)


def distinct_integers(array: Ints) -> tuple[Ints, Ints]:
    """The distinct values in increasing order, and each entry's position among them."""
    low, high = int(array.min()), int(array.max())
    if high - low > min(4 * array.size, np.iinfo(array.dtype).max):
        values, positions = np.unique(array, return_inverse=True)
        return values, positions.reshape(array.shape)
    offsets = array - array.dtype.type(low) if low else array
    present = np.zeros(high - low + 1, bool)
    present[offsets if high - low > 1 else [0, -1]] = True
    values = present.nonzero()[0].astype(array.dtype) + array.dtype.type(low)
    return values, offsets if present.all() else (present.cumsum(dtype=np.int32) - 1)[offsets]


class Grid(NamedTuple):
    cells: Ints  # positions in `words`
    words: list[str]
    lines: Sequence[int]  # where each row stands
    unit: str = "line"

    def below(self, top: "Grid") -> "Grid":
        """The rows of `top` and then these. Here `words` must be distinct."""
        words = Vocabulary[str]()
        words.number(self.words)
        above = words.number(top.words)[top.cells]
        cells = np.concatenate((above, self.cells), dtype=np.min_scalar_type(len(words)), casting="unsafe")
        return Grid(cells, list(words), [*top.lines, *self.lines])

    def spelled(self, spell: Callable[[str], str] = spelling) -> "Grid":
        """With one word for each label."""
        words = Vocabulary[str]()
        recode = words.number(map(spell, self.words)).astype(self.cells.dtype)
        return self._replace(cells=recode[self.cells] if len(words) < len(recode) else self.cells, words=list(words))

    def without(self, columns: list[int]) -> "Grid":
        """Those columns left out, and the words that only they have."""
        leading = columns == [*range(len(columns))]
        cells = self.cells[:, len(columns) :] if leading else np.delete(self.cells, columns, axis=1)
        used = np.zeros(len(self.words), bool)
        used[cells] = True
        recode = (used.cumsum() - 1).astype(np.min_scalar_type(used.sum()))
        return self._replace(cells=recode[cells], words=[self.words[word] for word in used.nonzero()[0]])

    def words_in(self, *columns: int) -> set[str]:
        return {self.words[word] for word in np.bincount(self.cells[:, columns].ravel()).nonzero()[0].tolist()}

    def place(self, word: str) -> str:
        """Where a word first stands."""
        row = (self.cells == self.words.index(word)).any(axis=1).argmax()
        return f"{self.unit} {self.lines[row]}"
