"""Replaying a case analysis that no shattered tree exists. docs/rules/trees.md specifies the steps.

A *lemma* says that the hypotheses on some sides shatter no tree of the levels from some level down. Its proof goes
through the possible root nodes, taking a node's splits in decreasing order of point. A *goal* is a choice of the
first few splits; they cut the hypotheses into *cells*. Every further split must have, on each side and in each
cell, one hypothesis for each leaf that is still to come there. The sides for which this has not been ruled out are
the goal's *candidates*.
"""

from typing import NamedTuple

import numpy as np

from ..accelerate import helper
from ..errors import Rejected
from ..table import Ints
from .cube import has_cube, tabulate
from .layout import Layout, Scratch, large_sides, members, size_of

BRANCH, EXHAUST, EXCLUDE = 0, 1, 2


class Piece(NamedTuple):
    """Lemma i is steps[starts[i]:starts[i + 1]]. Lemma 0 is the claim, for root nodes whose last point is in range."""

    starts: Ints
    steps: Ints
    low: int
    high: int


def replay(layout: Layout, shape: Ints, pairs: Ints, piece: Piece, lemmas: Ints, at: Ints) -> None:
    """Check those lemmas. `at` keeps the current lemma and the position in it, so that a rejection can name them."""
    sides = len(layout.point)
    scratch = Scratch(
        np.zeros(len(layout.everyone), np.int64), np.zeros(sides, np.int64), np.empty(sides + 1, np.int64)
    )
    for lemma in lemmas:
        at[0], at[1] = lemma, 0
        steps = piece.steps[piece.starts[lemma] : piece.starts[lemma + 1]]
        level, path = _header(steps, at, len(shape), sides)
        if lemma == 0 and (level != 0 or len(path) != 0):
            raise Rejected("it must speak of the whole class and the whole tree")
        low, high = (piece.low, piece.high) if lemma == 0 else (0, len(layout.first) - 1)
        _prove(layout, scratch, shape, pairs, piece, steps, at, level, path, low, high)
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
def _has(ordered: Ints, value: int) -> bool:
    i = np.searchsorted(ordered, value)
    return bool(i < len(ordered) and ordered[i] == value)


@helper
def _common(ours: Ints, theirs: Ints) -> Ints:
    both, length, j = np.empty(len(ours), np.int64), 0, 0
    for s in ours:
        while j < len(theirs) and theirs[j] < s:
            j += 1
        both[length] = s
        length += int(j < len(theirs) and theirs[j] == s)
    return both[:length]


@helper
def _prove(
    layout: Layout,
    scratch: Scratch,
    shape: Ints,
    pairs: Ints,
    piece: Piece,
    steps: Ints,
    at: Ints,
    level: int,
    path: Ints,
    low: int,
    high: int,
) -> None:
    width, below, point = shape[level], shape[level + 1 :].sum(), layout.point
    chosen, cursor = np.zeros((width, 2), np.int64), np.zeros((width, 2), np.int64)
    branching = [path[:0]][:0]  # the candidates of each goal that is still open
    while True:
        depth = len(branching)
        missing, before = width - depth, point[chosen[depth - 1, 0]] if depth else high
        cells = [members(layout, scratch, _cell(path, chosen[:depth], c)) for c in _take_list(steps, at, 1 << depth)]
        if len(cells) == 0:
            raise Rejected("a goal must name a cell")
        candidates = large_sides(layout, scratch, cells[0][0], cells[0][1], missing - 1 + below, before)
        for blocks, masks in cells[1:]:
            candidates = _common(candidates, large_sides(layout, scratch, blocks, masks, missing - 1 + below, before))
        step = _take(steps, at, 3)
        if missing == 1 and depth == 0:
            candidates = candidates[np.searchsorted(candidates, layout.first[low]) :]
        if step == EXCLUDE:
            excluded = np.empty(_take(steps, at, len(steps) if missing == 1 else 1), np.int64)
            for i in range(len(excluded)):
                excluded[i], cell = _take(steps, at, len(point)), _take(steps, at, 1 << depth)
                sides = np.append(_cell(path, chosen[:depth], cell), excluded[i])
                _apply(layout, scratch, piece, _take(steps, at, len(piece.starts) - 1), len(shape), level + 1, sides)
            excluded.sort()
            candidates = np.array([s for s in candidates if not _has(excluded, s)], np.int64)
        candidates, points = _paired(point, candidates)
        if step == EXCLUDE and points >= missing:
            raise Rejected("enough points are left to complete a node")
        if step == EXHAUST and has_cube(*tabulate(layout, scratch, cells, candidates), missing):
            raise Rejected("the named cells can be split in every way")
        if step == BRANCH:
            if missing == 1:
                raise Rejected("it branches on a node's last split")
            branching.append(candidates[np.searchsorted(candidates, layout.first[0 if depth else low]) :])
            cursor[depth] = 0
        while len(branching) and not _next_split(point, pairs, branching[-1], cursor[len(branching) - 1]):
            branching.pop()
        if not len(branching):
            return
        depth = len(branching) - 1
        chosen[depth, 0], chosen[depth, 1] = branching[depth][cursor[depth, 0]], branching[depth][cursor[depth, 1]]


@helper
def _next_split(point: Ints, pairs: Ints, candidates: Ints, cursor: Ints) -> bool:
    """Move the cursor to the next two candidates at one point. If there is a list of `pairs`, they must be on it."""
    i, j = cursor[0], cursor[1] + 1
    while i < len(candidates):
        if j == len(candidates) or point[candidates[i]] != point[candidates[j]]:
            i, j = i + 1, i + 2
        elif len(pairs) == 0 or _has(pairs, candidates[i] * len(point) + candidates[j]):
            cursor[0], cursor[1] = i, j
            return True
        else:
            j += 1
    return False


@helper
def _apply(layout: Layout, scratch: Scratch, piece: Piece, lemma: int, levels: int, level: int, sides: Ints) -> None:
    """Reject unless the lemma is for that level, and covers every hypothesis that is on all the sides.

    A lemma uses only lemmas of the next level, so none can rest on itself.
    """
    steps = piece.steps[piece.starts[lemma] : piece.starts[lemma + 1]]
    its_level, its_path = _header(steps, np.zeros(2, np.int64), levels, len(layout.point))
    if its_level != level:
        raise Rejected("it uses a lemma of the wrong level")
    further = np.array([s for s in its_path if s not in sides], np.int64)
    if len(further):
        covered = members(layout, scratch, np.append(sides, further))[1]
        if size_of(covered) < size_of(members(layout, scratch, sides)[1]):
            raise Rejected("it uses a lemma that does not cover the cell")
