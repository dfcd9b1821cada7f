"""The search for a shattered tree, which leaves either the tree or the case analysis that there is none.

The state is a stack with a goal for each split on the current path; numba cannot cache recursive code. Each version
space is solved once, and its record goes into a pool:

    shattered:  the node's splits as two sides each, then the record of each child
    not:        the number of steps, the number of lemmas used, the steps, where in them those lemmas stand

Records are named by position: p for "not", and ~p for "shattered".
"""

import numpy as np

from ...checker.accelerate import helper
from ...checker.table import Ints
from .cells import cut, workspace
from .goal import best_first, candidates, exhausted
from .index import Index

BRANCH, EXHAUST, EXCLUDE = 0, 1, 2
REFUTED, FOUND, UNFINISHED = 0, 1, 2
_ENTER, _NEXT, _CLOSED = 0, 1, 2


def search(
    index: Index, shape: Ints, pairs: Ints, low: int, high: int, budget: int, stop: Ints
) -> tuple[int, Ints, Ints]:
    """Look for a tree whose root has its last point from `low` up to `high`; `stop[0]` or the budget ends it early.

    Returns the outcome, and then the sides of the tree's splits, or the lemmas' starts and steps.
    """
    total, point, work = shape.sum(), index.point, workspace(index)
    level_at, depth_at = np.repeat(np.arange(len(shape)), shape), np.zeros(total, np.int64)
    for t in range(1, total):
        depth_at[t] = depth_at[t - 1] + 1 if level_at[t] == level_at[t - 1] else 0
    everything = np.arange(len(index.full)).astype(np.int32), index.full
    spaces, knowns, orders = [everything] * len(shape), [np.empty((0, 2), np.int64)] * total, [[0]] * total
    chosen, path = np.zeros((total, 4), np.int64), np.zeros(total, np.int64)
    # For a goal that branches: two candidates. For a last split: a candidate, a cell, and the side found good.
    row, other, good = np.zeros(total, np.int64), np.zeros(total, np.int64), np.zeros(total, np.int64)
    tally_at = np.zeros(total, np.int64)
    children = np.zeros((len(shape), 1 << (shape[:-1].max() if len(shape) > 1 else 0)), np.int64)
    keys, marks = np.zeros(len(shape), np.int64), np.zeros((len(shape), 2), np.int64)
    steps, uses, pool, solved = [np.int64(0), np.int64(0)], [0][:0], [np.int64(0)], {np.int64(0): 0}
    t, phase, record = 0, _ENTER, 0
    while True:
        if work.effort[0] > budget or stop[0]:
            return UNFINISHED, path[:0], path[:0]
        level, depth = level_at[t], depth_at[t]
        base, missing = t - depth, shape[level] - depth
        below, shattered = total - t - missing, False

        if phase == _ENTER:
            before, spent = point[chosen[t - 1, 0]] if depth else high if t == 0 else len(index.balance), work.effort[0]
            known, points, numbers, cells = candidates(
                index, work, spaces[level], chosen[base:t], missing, below, before
            )
            steps.append(len(numbers))
            steps.extend(numbers)
            phase, whole = _NEXT, t > 0 or low == 0
            if points < missing:
                steps.extend([EXCLUDE, 0])
                phase = _CLOSED
            elif (
                missing > 1
                and not below
                and whole
                and exhausted(index, work, known, cells, missing, work.effort[0] - spent, stop)
            ):
                steps.append(EXHAUST)
                phase = _CLOSED
            else:
                known = known if whole else known[np.searchsorted(known[:, 0].copy(), index.first[low]) :]
                knowns[t], orders[t] = best_first(point, known) if missing == 1 and below else known, numbers
                row[t], other[t], good[t], tally_at[t] = 0, 0, -1, len(steps) + 1
                steps.extend([BRANCH] if missing > 1 else [EXCLUDE, 0])

        known = knowns[t]
        if phase == _NEXT and missing > 1:
            row[t], other[t] = _next_pair(point, pairs, known, row[t], other[t] + 1)
            if row[t] < len(known):
                for b, i in enumerate((row[t], other[t])):
                    chosen[t, b], chosen[t, 2 + b] = known[i, 0], known[i, 1]
                t, phase = t + 1, _ENTER
                continue
        elif phase == _NEXT and not below:
            shattered = len(known) > 0
            for b in range(2 * shattered):
                chosen[t, b] = known[b, 0]
        elif phase == _NEXT:
            # A side is good if its part of every cell shatters the levels below; a split is two good sides.
            while row[t] < len(known) and not shattered:
                i, side = row[t], known[row[t], 0]
                partnered = good[t] >= 0 and point[good[t]] == point[side]
                if not partnered and (i + 1 == len(known) or point[known[i + 1, 0]] != point[side]):
                    row[t] += 1
                elif other[t] == 1 << depth:
                    chosen[t, 0], chosen[t, 1], shattered = good[t], side, partnered
                    row[t], other[t], good[t] = i + 1, 0, side
                else:
                    cell, key = orders[t][other[t]], known[i, 2 + other[t]] + level + 1
                    if key not in solved:
                        for j in range(depth):
                            path[base + j] = chosen[base + j, cell >> j & 1]
                        path[t], space = side, spaces[level]
                        for j in range(t, base - 1, -1):
                            space = cut(index, work, space, path[j])
                        spaces[level + 1], keys[level + 1] = space, key
                        marks[level + 1, 0], marks[level + 1, 1] = len(steps), len(uses)
                        steps.extend([level + 1, t + 1])
                        steps.extend(path[: t + 1])
                        phase = _ENTER
                        break
                    if solved[key] < 0:
                        children[level, cell + (int(partnered) << depth)] = solved[key]
                        other[t] += 1
                    else:
                        steps.extend([side, cell, solved[key]])
                        uses.append(len(steps) - 1)
                        steps[tally_at[t]] += 1
                        row[t], other[t] = i + 1, 0
            if phase == _ENTER:
                t += 1
                continue

        if depth and not shattered:
            t, phase = t - 1, _NEXT
            continue
        step_mark, use_mark = marks[level, 0], marks[level, 1]
        record = ~len(pool) if shattered else len(pool)
        if shattered:
            pool.extend(chosen[base : t + 1, :2].flatten())
            pool.extend(children[level, : (2 << depth) * int(below > 0)])
        else:
            pool.extend([len(steps) - step_mark, len(uses) - use_mark])
            pool.extend(steps[step_mark:])
            pool.extend([use - step_mark for use in uses[use_mark:]])
        if level == 0:
            break
        del steps[step_mark:]
        del uses[use_mark:]
        solved[keys[level]] = record
        t, phase = base - 1, _NEXT
    if record < 0:
        return FOUND, _unfold(pool, shape, record), path[:0]
    starts, used = _gather(pool, record)
    return REFUTED, starts, used


@helper
def _next_pair(point: Ints, pairs: Ints, known: Ints, i: int, j: int) -> tuple[int, int]:
    for a in range(i, len(known)):
        for b in range(j if a == i else a + 1, len(known)):
            if point[known[a, 0]] != point[known[b, 0]]:
                break
            key = known[a, 0] * len(point) + known[b, 0]
            if len(pairs) == 0 or pairs[np.searchsorted(pairs, key, side="right") - 1] == key:
                return a, b
    return len(known), 0


@helper
def _unfold(pool: list[int], shape: Ints, root: int) -> Ints:
    """The two sides of each split of the tree, level by level; the pool's first split is a child's last digit."""
    sides, nodes = pool[:0], [root]
    for level, width in enumerate(shape):
        lower = nodes[:0]
        for node in nodes:
            for i in range(width - 1, -1, -1):
                sides.extend(pool[~node + 2 * i : ~node + 2 * i + 2])
            if level + 1 < len(shape):
                lower.extend(pool[~node + 2 * width : ~node + 2 * width + (1 << width)])
        nodes = lower
    return np.array(sides)


@helper
def _gather(pool: list[int], root: int) -> tuple[Ints, Ints]:
    """The lemmas that the root rests on, numbered from the root: where each starts, and all their steps."""
    records, number, starts, steps = [root], {root: 0}, [0], pool[:0]
    while len(starts) <= len(records):
        at = records[len(starts) - 1]
        length, uses = pool[at], pool[at + 1]
        steps.extend(pool[at + 2 : at + 2 + length])
        for use in pool[at + 2 + length : at + 2 + length + uses]:
            used = steps[starts[-1] + use]
            if used not in number:
                number[used] = len(records)
                records.append(used)
            steps[starts[-1] + use] = number[used]
        starts.append(len(steps))
    return np.array(starts), np.array(steps)
