"""The workers of one job, as their parent sees them. Most jobs have only one; `team.py` says when there are more."""

import atexit
import math
import sys
import time
from collections.abc import Callable
from contextvars import Context
from dataclasses import dataclass

from ..errors import Unknown
from .channel import ready
from .options import CORES
from .worker import DISBAND, DONE, ITEM, MEET, NOTE, OFFER, Worker, kill_all

_TURN = 0.25
_idle: list[Worker] = []
atexit.register(kill_all)


@dataclass(eq=False)
class _Member:
    worker: Worker
    part: object
    offer: object = None
    patience: float = math.inf  # how much longer it may run before its offer is taken
    taken: bool = False
    heard: int = 0
    served: float = 0.0  # seconds for which it has run
    paused: bool = False


class Crew:
    """`begin(worker, part)` sends a worker its job. `receive` gets the items of them all."""

    def __init__(self, begin: Callable[[Worker, object], None], receive: Callable[..., None], cores: int) -> None:
        self._begin, self._receive = begin, receive
        self.members: list[_Member] = []
        self.note, self.may_keep = "", True
        self._news: list[object] = []
        self._waiting: list[object] = [None]  # parts to start once nothing else runs
        self._limit: Unknown | None = None
        self._crowded = False
        # On all cores, the system shares the time out. Only on Linux is a paused process sure to die with its parent.
        self._takes_turns = sys.platform == "linux" and cores < Context().run(CORES.get)
        self._clock = self._turn_ends = time.monotonic()

    def work(self, seconds: float) -> bool:
        """Wait that long at most, and deal with what the workers say. False once the job has ended."""
        if not self.members:
            self._start(self._waiting.pop())
        speaking = ready({member.worker.channel: member for member in self.members}, seconds)
        self._count_time()
        for member in speaking:
            if member in self.members:
                self._listen(member)
        self._share()
        if self.members or self._waiting:
            return True
        if self._limit:
            raise self._limit
        return False

    def make_room(self, limit: Unknown) -> None:
        """Memory is short. Parts that do not fit together may still fit in turn."""
        self._crowded, newest = True, self.members[-1]
        if len(self.members) == 1:
            self._fail(newest, limit)
            if not self._waiting:
                raise limit
        else:
            self._waiting.append(newest.part)
            self._dismiss(newest)

    def close(self) -> None:
        for member in list(self.members):
            self._dismiss(member)

    def _start(self, part: object) -> None:
        self.members.append(_Member(_take_worker(), part))
        self._begin(self.members[-1].worker, part)
        self._clock = self._turn_ends = time.monotonic()

    def _listen(self, member: _Member) -> None:
        try:
            messages = member.worker.channel.read()
        except EOFError:
            return self._fail(member, Unknown(f"the solver process {member.worker.kill()}"))
        for kind, value in messages:
            if kind == ITEM:
                self._receive(value)
                self.note = ""
            elif kind == NOTE:
                self.note = value
            elif kind == OFFER:
                member.offer, member.patience, one_core = value
                self._takes_turns &= not one_core
            elif kind == MEET:
                member.worker.send((member.taken, self._news[member.heard :]))
                self._news += value
                member.offer, member.taken, member.heard = None, False, len(self._news)
            elif kind == DISBAND:
                self._limit, self._waiting = None, []
                for other in [other for other in self.members if other is not member]:
                    self._dismiss(other)
            else:
                self._end(member, None if kind == DONE else value)
        return None

    def _end(self, member: _Member, error: Exception | None) -> None:
        if isinstance(error, Unknown):
            self._limit = error
        self._dismiss(member, keep=self.may_keep and not member.paused and len(_idle) < CORES.get())
        if error and not isinstance(error, Unknown):
            raise error

    def _fail(self, member: _Member, limit: Unknown) -> None:
        """What it had not yet reached is still worth doing."""
        self._limit = limit
        self._dismiss(member)
        if member.offer is not None:
            self._waiting.append(member.offer)

    def _dismiss(self, member: _Member, keep: bool = False) -> None:
        self.members.remove(member)
        self._turn_ends = 0
        if keep:
            _idle.append(member.worker)
            return
        if member.paused:
            member.worker.pause(False)
        member.worker.kill()

    def _count_time(self) -> None:
        passed, self._clock = time.monotonic() - self._clock, time.monotonic()
        for member in self.members:
            member.served += 0 if member.paused else passed
            member.patience -= 0 if member.paused else passed

    def _share(self) -> None:
        for member in list(self.members):
            if member.offer is not None and member.patience <= 0 and not self._crowded:
                part, member.offer, member.taken = member.offer, None, True
                try:
                    self._start(part)
                except Unknown:
                    self._waiting.append(part)
        if self._takes_turns and self.members and self._clock >= self._turn_ends:
            chosen = min(self.members, key=lambda member: member.served)
            for member in self.members:
                if member.paused or member is not chosen:
                    member.paused = member is not chosen
                    member.worker.pause(member.paused)
            self._turn_ends = self._clock + _TURN


def stand_by(count: int) -> None:
    """Have that many workers waiting for jobs."""
    _idle.extend(Worker() for _ in range(count - len(_idle)))


def prepare_worker(function: Callable[..., object], *arguments: object) -> None:
    """Have the next job's worker call the function now."""
    worker = _take_worker()  # so that no other thread writes to it meanwhile
    worker.prepare(function, *arguments)
    _idle.append(worker)


def _take_worker() -> Worker:
    while True:
        try:
            worker = _idle.pop()
        except IndexError:
            return Worker()
        # An idle worker has nothing to say, unless it has died.
        if worker.pid and not worker.channel.ready(0):
            return worker
        worker.kill()
