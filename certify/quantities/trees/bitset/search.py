"""The search for a shattered tree, which leaves either the tree or the case analysis that there is none.

The state is a stack with a goal for each split on the current path, since numba cannot cache recursive code. Each
version space is solved once, and known again by its hash; a collision would only make the answer fail its check.
"""

import numpy as np

from ....classes.table import Ints
from ....kernels import borrowed, helper, position
from ....solving.hashing import find, new_table, store
from .cells import cut, workspace
from .goal import best_first, candidates, contained, exhausted
from .index import Index
from .records import gather, keep_lemma, keep_tree, unfold

BRANCH, EXHAUST, EXCLUDE = 0, 1, 2
REFUTED, FOUND, UNFINISHED = 0, 1, 2
# The columns of a goal. One that branches is at two candidates, _ROW and _OTHER. A node's last split is at the
# candidate _ROW and the cell _OTHER; it may have met a _GOOD side, and it counts its exclusions at steps[_COUNTER].
_LEVEL, _DEPTH, _ROW, _OTHER, _GOOD, _COUNTER = range(6)


def search(
    deep: bool | None,
    wide: bool | None,
    index: Index,
    shape: Ints,
    pairs: Ints,
    given: Ints,
    allowed: Ints,
    low: int,
    high: int,
    budget: int,
    stop: Ints,
) -> tuple[int, Ints, Ints]:
    """Look for a tree; `stop[0]` or the budget ends it early.

    Its root starts with the `given` splits, as pairs of sides. The root's other splits use only sides at which
    `allowed` is not 0, and have their last point from `low` up to `high`.
    `deep` may be None if the tree is one node, and `wide` if each node is one split. Less is then compiled.
    Returns the outcome, and then the sides of the tree's splits, or the lemmas' starts and steps.
    """
    index = borrowed(index)
    point, work, (goals, fan) = index.point, workspace(index), _goals(shape)
    # For each level: the version space, its key, where its steps start, and the records of a node's children.
    spaces, children = [(index.blocks, index.full)] * len(shape), np.zeros((len(shape), fan), np.int64)
    keys, marks = np.zeros(len(shape), np.int64), np.zeros(len(shape), np.int64)
    # For each goal: its split (two sides and their sizes), the side taken, its candidates, its cells' order and survey.
    chosen, path = _chosen(len(goals), given, index.sizes), np.zeros(len(goals), np.int64)
    knowns, orders, surveys = [chosen] * len(goals), [path] * len(goals), [chosen] * len(goals)
    steps, pool, memo, solved = [0, 0], [0], new_table(), 0
    t, fresh = len(given), True
    while work.effort[0] <= budget and not stop[0]:
        goal, level, depth = goals[t], goals[t, _LEVEL], goals[t, _DEPTH]
        base, missing = t - depth, shape[level] - depth
        below = len(goals) - t - missing
        if fresh:
            before = high if t == len(given) else point[chosen[t - 1, 0]] if depth else len(index.balance)
            spent, floor, usable = work.effort[0], low if t == len(given) else 0, index.sizes if level else allowed
            known, points, order, cells, surveys[t] = candidates(
                index, work, spaces[level], chosen[base:t], usable, missing, below, before
            )
            step, cost = BRANCH if points >= missing > 1 else EXCLUDE, work.effort[0] - spent
            if wide is not None and step == BRANCH and not below and not floor:
                step = EXHAUST if exhausted(index, work, known, cells, missing, cost, stop) else BRANCH
            _begin(goal, steps, order, step)
            known = known[len(known) if points < missing or step == EXHAUST else _count_before(point, known, floor) :]
            known = best_first(point, known) if deep is not None and missing == 1 and below and len(known) else known
            knowns[t], orders[t] = known, order

        # UNFINISHED means that the next goal has to be solved first.
        known = knowns[t]
        if deep is not None and missing == 1 and below:
            outcome = _last_split(point, known, orders[t], goal, memo, steps, chosen[t], children[level])
        elif _next_split(point, pairs, known, goal, chosen[t], missing > 1):
            outcome = UNFINISHED if missing > 1 else FOUND
        else:
            outcome = REFUTED

        fresh = outcome == UNFINISHED
        if deep is not None and fresh and missing == 1:
            # The next goal is the root of a child. Its lemma starts with its level and the path to it.
            space, cell = spaces[level], orders[t][goal[_OTHER]]
            for j in range(t, base - 1, -1):
                path[j] = known[goal[_ROW], 0] if j == t else chosen[j, cell >> (j - base) & 1]
                space = cut(index, work, space, path[j])
            key = known[goal[_ROW], 2 + goal[_OTHER]] + level
            spaces[level + 1], keys[level + 1], marks[level + 1] = space, key, len(steps)
            for j in range(-2, t + 1):
                steps.append(level + 1 if j == -2 else t + 1 if j == -1 else path[j])
        if fresh or (depth and t > len(given) and outcome == REFUTED):
            t += 1 if fresh else -1
            continue

        # The version space of this level is solved.
        if outcome == FOUND:
            record = keep_tree(pool, chosen[base : t + 1], children[level], 2 << depth if below else 0)
            while len(steps) > marks[level]:
                steps.pop()
        else:
            record = keep_lemma(pool, steps, marks[level])
        if deep is None or level == 0:
            return _result(pool, shape, record)
        t = base - 1
        memo, solved = store(memo, solved, keys[level], record), solved + 1
        if outcome == REFUTED:
            # What holds no tree has no part that does, which often settles the parent's later candidates.
            later, column = knowns[t][goals[t, _ROW] + 1 :], 2 + goals[t, _OTHER]
            found = surveys[base][: len(surveys[base]) * int(shape[level] == 1 and level + 1 < len(shape))]
            for digest in contained(index, work, spaces[level], 1 << (len(goals) - base), found, later, column):
                memo, solved = store(memo, solved, digest + level - 1, record), solved + 1
    return UNFINISHED, path[:0], path[:0]


@helper
def _goals(shape: Ints) -> tuple[Ints, int]:
    """A row for each split on a path, and the most children of a node above the last level."""
    goals, t, fan = np.zeros((64, 6), np.int64), 0, 1
    for level, width in enumerate(shape):
        fan = max(fan, 1 << width if level + 1 < len(shape) else 1)
        for depth in range(width):
            goals[t, _LEVEL], goals[t, _DEPTH] = level, depth
            t += 1
    return goals[:t], fan


@helper
def _chosen(goals: int, given: Ints, sizes: Ints) -> Ints:
    chosen = np.zeros((goals, 4), np.int64)
    for t in range(len(given)):
        for b in range(2):
            chosen[t, b], chosen[t, 2 + b] = given[t, b], sizes[given[t, b]]
    return chosen


@helper
def _begin(goal: Ints, steps: list[int], order: Ints, step: int) -> None:
    """A goal's proof starts with the cells that it reads, and the kind of step that follows."""
    steps.append(len(order))
    for cell in order:
        steps.append(cell)
    steps.append(step)
    goal[_ROW], goal[_OTHER], goal[_GOOD], goal[_COUNTER] = 0, 0, -1, len(steps)
    if step == EXCLUDE:
        steps.append(0)


@helper
def _count_before(point: Ints, known: Ints, x: int) -> int:
    """How many of the candidates are at points before x."""
    count = 0
    while count < len(known) and point[known[count, 0]] < x:
        count += 1
    return count


@helper
def _next_split(point: Ints, pairs: Ints, known: Ints, goal: Ints, split: Ints, listed: bool) -> bool:
    """Move on to two more candidates at one point. If `listed`, they must be among the `pairs`, if there are any."""
    for a in range(goal[_ROW], len(known)):
        for b in range(goal[_OTHER] + 1 if a == goal[_ROW] else a + 1, len(known)):
            if point[known[a, 0]] != point[known[b, 0]]:
                break
            key = known[a, 0] * len(point) + known[b, 0]
            if not listed or len(pairs) == 0 or pairs[position(pairs, key + 1) - 1] == key:
                goal[_ROW], goal[_OTHER] = a, b
                split[0], split[1], split[2], split[3] = known[a, 0], known[b, 0], known[a, 1], known[b, 1]
                return True
    return False


@helper
def _last_split(
    point: Ints, known: Ints, cells: Ints, goal: Ints, memo: Ints, steps: list[int], split: Ints, children: Ints
) -> int:
    """A side is good if its part of every cell shatters the levels below, and a split is two good sides.

    This goes on through the candidates, as far as the version spaces that are solved allow.
    """
    while goal[_ROW] < len(known):
        i, side, turn = goal[_ROW], known[goal[_ROW], 0], goal[_OTHER]
        partnered = goal[_GOOD] >= 0 and point[goal[_GOOD]] == point[side]
        if not partnered and (i + 1 == len(known) or point[known[i + 1, 0]] != point[side]):
            goal[_ROW] = i + 1
        elif turn == len(cells) and partnered:
            split[0], split[1] = goal[_GOOD], side
            return FOUND
        elif turn == len(cells):
            goal[_ROW], goal[_OTHER], goal[_GOOD] = i + 1, 0, side
        else:
            child = memo[find(memo, known[i, 2 + turn] + goal[_LEVEL]), 1]
            if child == 0 and not partnered and (i + 2 == len(known) or point[known[i + 2, 0]] != point[side]):
                # The one partner may already be known to fail.
                i, side = i + 1, known[i + 1, 0]
                child = max(0, memo[find(memo, known[i, 2 + turn] + goal[_LEVEL]), 1])
            if child == 0:
                return UNFINISHED
            if child < 0:
                children[cells[turn] + len(cells) * int(partnered)] = child
                goal[_OTHER] = turn + 1
                continue
            for number in side, turn, ~child:
                steps.append(number)
            steps[goal[_COUNTER]] += 1
            goal[_ROW], goal[_OTHER] = i + 1, 0
    return REFUTED


@helper
def _result(pool: list[int], shape: Ints, root: int) -> tuple[int, Ints, Ints]:
    if root < 0:
        return FOUND, unfold(pool, shape, root), np.empty(0, np.int64)
    starts, steps = gather(pool, root)
    return REFUTED, starts, steps
