"""Local search for a scheme: take a sample that fails, and change whichever of its keys loses least by serving it.

Only the samples that have failed at some time are kept. A set of those is a Python integer, so trying a move costs one
AND for each point.
"""

import random
from collections import defaultdict
from functools import reduce
from itertools import islice
from operator import and_, getitem, or_

import numpy as np

from ...checker.table import STAR
from .failures import failures
from .problem import Key, Labeling, Problem, Sample, Scheme, Support, as_integer

_STEPS = 8000
_TABU = 3
_MOST_KEYS_TRIED = 40
_MOST_KEYS_LISTED = 5000
_MOST_SAMPLES = 400_000


class LocalSearch:
    def __init__(self, problem: Problem, start: Scheme, seed: int) -> None:
        self.problem, self.scheme = problem, dict(start)
        self.random, self.rng = random.Random(seed), np.random.default_rng(seed)
        self.samples: list[Sample] = []
        self.steps = 0
        self._changed: dict[Key, int] = {}
        # Sets of samples: all, those with an example, those with a point, and those that no key serves.
        self._all = self._failing = 0
        self._with_example: dict[int, int] = defaultdict(int)
        self._with_point = [0] * problem.points

    def run(self, effort: int) -> Scheme | None:
        """Go on until no sample fails, or for a time proportional to `effort`; less if the known ones resist."""
        last = self.steps + effort * _STEPS
        while len(self.samples) < _MOST_SAMPLES:
            deadline = min(last, self.steps + effort * (100 + 4 * len(self.scheme)))
            while self._failing:
                if self.steps >= deadline:
                    return None
                self._step()
            new = failures(self.problem, self.scheme, max(300, len(self.samples) // 4), self.rng)
            if not new:
                return self.scheme
            self._learn(new)
        return None

    def _learn(self, new: list[Sample]) -> None:
        problem, known = self.problem, len(self.samples)
        examples = np.array([e for sample in new for e in sample], int)
        columns = np.full((problem.points, len(new)), STAR)
        columns[examples // problem.labels, np.arange(len(new)).repeat([len(sample) for sample in new])] = examples
        for e in np.unique(examples).tolist():
            self._with_example[e] |= (added := as_integer(columns[e // problem.labels] == e) << known)
            self._with_point[e // problem.labels] |= added
        self.samples += new
        self._all = (1 << len(self.samples)) - 1
        # The samples that a label at a point does not contradict.
        self._allowing = [defaultdict((self._all ^ at).__int__) for at in self._with_point]
        for e, samples in self._with_example.items():
            x, code = divmod(e, problem.labels)
            self._allowing[x][code] |= samples
        self._holding: dict[Support, int] = {}
        self._served = {key: self._serves(key[0], labeling) for key, labeling in self.scheme.items()}
        # The binary digits of how many keys serve each sample.
        self._digits = [0]
        for samples in self._served.values():
            self._raise(samples)
        self._recount()

    def _serves(self, support: Support, labeling: Labeling) -> int:
        if support not in self._holding:
            sets = self._with_example if self.problem.labeled else self._with_point
            self._holding[support] = reduce(and_, (sets[part] for part in support), self._all)
        return reduce(and_, map(getitem, self._allowing, labeling), self._holding[support])

    def _raise(self, samples: int) -> None:
        for i, digit in enumerate(self._digits):
            self._digits[i], samples = digit ^ samples, digit & samples
            if not samples:
                return
        self._digits.append(samples)

    def _lower(self, samples: int) -> None:
        for i, digit in enumerate(self._digits):
            self._digits[i] = digit ^ samples
            if not (samples := samples & self._digits[i]):
                return

    def _recount(self) -> None:
        twice = reduce(or_, self._digits[1:], 0)
        served = twice | self._digits[0]
        self._failing, self._once = self._all ^ served, served ^ twice

    def _keys(self, sample: Sample) -> list[Key]:
        problem, pick = self.problem, self.random
        supports = list(islice(problem.supports(sample), _MOST_KEYS_LISTED))
        # More copies than hypotheses are of no use.
        copies = [min(number, problem.table.size, _MOST_KEYS_LISTED) for number in problem.copies]
        if len(supports) * max(copies) <= _MOST_KEYS_TRIED:
            return [(support, copy) for support in supports for copy in range(copies[len(support)])]
        supports = pick.choices(supports, [copies[len(support)] for support in supports], k=_MOST_KEYS_TRIED)
        return [(support, pick.randrange(copies[len(support)])) for support in supports]

    def _step(self) -> None:
        problem, pick, scheme = self.problem, self.random, self.scheme
        self.steps += 1
        start = pick.randrange(self._failing.bit_length())
        later = self._failing >> start
        sample = self.samples[start + (later & -later).bit_length() - 1]
        examples = [divmod(e, problem.labels) for e in sample]
        fitting: list[int] = []
        moves = []
        for key in self._keys(sample):
            if self._changed.get(key, -1) >= self.steps:
                continue
            if key in scheme and not problem.proper:
                labels = list(scheme[key])
                for x, code in examples:
                    labels[x] = code
                labeling = tuple(labels)
            else:
                fitting = fitting or problem.fitting(sample).tolist()
                labeling = problem.members[pick.choice(fitting)]
            served, own = self._serves(key[0], labeling), self._served.get(key, 0) & self._once
            gain = (served & (self._failing | own)).bit_count() - own.bit_count()
            moves.append((gain + pick.random(), key, labeling, served))
        if moves:
            _, key, scheme[key], served = max(moves)
            before = self._served.get(key, 0)
            self._served[key], self._changed[key] = served, self.steps + _TABU
            self._lower(before & (before ^ served))
            self._raise(served & (before ^ served))
            self._recount()
