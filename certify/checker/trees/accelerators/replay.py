"""The steps of a case analysis, as `refutation_cases` reads them, without recursion and over bit masks."""

from typing import NamedTuple

import numpy as np

from ...core.accelerators.compiling import helper
from ...core.accelerators.instructions import borrowed
from ...core.accelerators.kernels import position, sort
from ...core.accelerators.tables import Ints
from ...core.errors import Rejected
from .cube import has_cube, tabulate
from .layout import MAX_DEPTH, Cell, Layout, Scratch, large_sides, members, narrow, size_of

BRANCH, EXHAUST, EXCLUDE = 0, 1, 2


class Piece(NamedTuple):
    """Lemma i is steps[starts[i]:starts[i + 1]]. Lemma 0 is the claim, for some root nodes.

    Those start with the `given` splits. Their other splits have no `barred` side, and the last point is in range.
    """

    starts: Ints
    steps: Ints
    low: int
    high: int
    given: Ints = np.zeros((0, 2), np.int64)
    barred: Ints = np.zeros(0, np.int64)  # in increasing order


def replay(layout: Layout, shape: Ints, pairs: Ints, piece: Piece, lemmas: Ints, at: Ints) -> None:  # noqa: C901
    """Check those lemmas. `at` keeps the current lemma and the position in it, so that a rejection can name them."""
    layout, piece = borrowed(layout), borrowed(piece)
    point, count = layout.point, len(layout.point)
    by_block, marks = np.zeros(len(layout.block_start), np.int64), np.zeros(count // 64 + 1, np.uint64)
    scratch = Scratch(by_block, np.zeros(count, np.int64), marks, np.empty(count + 1, np.int64))
    for lemma in lemmas:
        at[0], at[1] = lemma, 0
        steps = piece.steps[piece.starts[lemma] : piece.starts[lemma + 1]]
        level, path = _header(steps, at, len(shape), count)
        if lemma == 0 and (level != 0 or len(path) != 0):
            raise Rejected("it must speak of the whole class and the whole tree")
        low, high = (piece.low, piece.high) if lemma == 0 else (0, len(layout.first) - 1)
        width, below = shape[level], 0
        for lower in shape[level + 1 :]:
            below += lower
        chosen, cursor = np.zeros((width, 2), np.int64), np.zeros((width, 2), np.int64)
        given = 0 if level else len(piece.given)
        for i in range(given):
            chosen[i, 0], chosen[i, 1] = piece.given[i, 0], piece.given[i, 1]
        branches, depth = [path] * width, given  # the candidates of each goal that is still branching
        while depth >= given:
            missing, before = width - depth, point[chosen[depth - 1, 0]] if depth > given else high
            named = [_cell(path, chosen[:depth], number) for number in _take_list(steps, at, 1 << depth)]
            if len(named) == 0 or len(named) > 1 << depth:
                raise Rejected("a goal must name at least one cell, and no more than it has")
            cells, candidates = [members(layout, scratch, sides) for sides in named], path
            for i, cell in enumerate(cells):
                large = large_sides(layout, scratch, cell, missing - 1 + below, before)
                candidates = _sift(candidates, large, True) if i else large
            if level == 0 and len(piece.barred):
                candidates = _sift(candidates, piece.barred, False)

            step = _take(steps, at, 3)
            if step == EXCLUDE:
                excluded = np.empty(_take(steps, at, len(steps) if missing == 1 else 1), np.int64)
                for i in range(len(excluded)):
                    excluded[i], c = _take(steps, at, count), _take(steps, at, len(cells))
                    used = _take(steps, at, len(piece.starts) - 1)
                    its_steps = piece.steps[piece.starts[used] : piece.starts[used + 1]]
                    _apply(layout, scratch, its_steps, level + 1, cells[c], named[c], excluded[i])
                sort(excluded)
                candidates = _sift(candidates, excluded, False)
            # The range of a piece limits the root's first split, but not the later ones.
            if depth == given and (missing == 1 or step == BRANCH):
                candidates = candidates[position(candidates, layout.first[low]) :]
            candidates, points = _paired(point, candidates)
            if step == EXCLUDE and points >= missing:
                raise Rejected("enough points are left to complete a node")
            if step == EXHAUST and has_cube(tabulate(layout, scratch, cells, candidates), missing):
                raise Rejected("the named cells can be split in every way")
            if step == BRANCH and missing == 1:
                raise Rejected("it branches on a node's last split")

            if step == BRANCH:
                branches[depth], cursor[depth, 0], cursor[depth, 1] = candidates, 0, 0
            else:
                depth -= 1
            while depth >= given and not _next_split(point, pairs, branches[depth], cursor[depth]):
                depth -= 1
            if depth >= given:
                chosen[depth, 0], chosen[depth, 1] = (
                    branches[depth][cursor[depth, 0]],
                    branches[depth][cursor[depth, 1]],
                )
                depth += 1
        if at[1] != len(steps):
            raise Rejected("steps are left over")


@helper
def _take(steps: Ints, at: Ints, below: int) -> int:
    if at[1] >= len(steps):
        raise Rejected("the steps end too soon")
    if not 0 <= steps[at[1]] < below:
        raise Rejected("a number is out of range")
    at[1] += 1
    return steps[at[1] - 1]


@helper
def _take_list(steps: Ints, at: Ints, below: int) -> Ints:
    entries = np.empty(_take(steps, at, len(steps)), np.int64)
    for i in range(len(entries)):
        entries[i] = _take(steps, at, below)
    return entries


@helper
def _header(steps: Ints, at: Ints, levels: int, sides: int) -> tuple[int, Ints]:
    return _take(steps, at, levels), _take_list(steps, at, sides)


@helper
def _cell(path: Ints, chosen: Ints, cell: int) -> Ints:
    """The sides that make a cell: binary digit i of its number picks the side of chosen split i."""
    sides = np.empty(len(path) + len(chosen), np.int64)
    for i in range(len(sides)):
        sides[i] = path[i] if i < len(path) else chosen[i - len(path), cell >> (i - len(path)) & 1]
    return sides


@helper
def _paired(point: Ints, sides: Ints) -> tuple[Ints, int]:
    """Those of the sorted sides that share their point with another, and the number of such points."""
    kept, length, points = np.empty(len(sides), np.int64), 0, 0
    for i in range(len(sides)):
        follows = i > 0 and point[sides[i - 1]] == point[sides[i]]
        if follows or (i + 1 < len(sides) and point[sides[i + 1]] == point[sides[i]]):
            kept[length] = sides[i]
            length, points = length + 1, points + int(not follows)
    return kept[:length], points


@helper
def _sift(ours: Ints, theirs: Ints, wanted: bool) -> Ints:
    """Those of our sorted sides that are (or are not) among theirs."""
    kept, length, j = np.empty(len(ours), np.int64), 0, 0
    for s in ours:
        while j < len(theirs) and theirs[j] < s:
            j += 1
        kept[length] = s
        length += int((j < len(theirs) and theirs[j] == s) == wanted)
    return kept[:length]


@helper
def _next_split(point: Ints, pairs: Ints, candidates: Ints, cursor: Ints) -> bool:
    """Move the cursor to the next two candidates at one point. If there is a list of `pairs`, they must be on it."""
    i, j = cursor[0], cursor[1] + 1
    while i < len(candidates):
        if j == len(candidates) or point[candidates[i]] != point[candidates[j]]:
            i, j = i + 1, i + 2
            continue
        key = candidates[i] * len(point) + candidates[j]
        if len(pairs) == 0 or position(pairs, key + 1) > position(pairs, key):
            cursor[0], cursor[1] = i, j
            return True
        j += 1
    return False


@helper
def _apply(layout: Layout, scratch: Scratch, lemma: Ints, level: int, cell: Cell, sides: Ints, side: int) -> None:
    """Reject unless the lemma is for that level and covers the cell's members on `side`. `sides` make the cell.

    A lemma uses only lemmas of the next level, so none can rest on itself.
    """
    its_level, its_path = _header(lemma, np.zeros(2, np.int64), MAX_DEPTH, len(layout.point))
    if its_level != level:
        raise Rejected("it uses a lemma of the wrong level")
    narrowed = False
    for s in its_path:
        shared = s == side
        for ours in sides:
            shared |= s == ours
        if not shared:
            cell, narrowed = cell if narrowed else narrow(layout, scratch, cell, side), True
            if size_of(narrow(layout, scratch, cell, s)[1]) < size_of(cell[1]):
                raise Rejected("it uses a lemma that does not cover the cell")
