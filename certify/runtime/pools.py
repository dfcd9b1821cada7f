"""Ways to run pieces on this machine."""

import select
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from queue import SimpleQueue
from typing import Any, Protocol

from ..errors import Unknown
from . import codec
from .worker import ITEM, RAISED, Worker

Function = Callable[[Any, Any], Any]
_held: list[Callable[[Any], Any]] = []


class Pool(Protocol):
    encodes: bool  # whether results arrive as the bytes of `codec`

    def submit(self, number: int, piece: Any) -> None: ...

    def collect(self) -> tuple[int, Any]:
        """Wait for any piece, and return its number and result."""

    def close(self) -> None: ...


class Inline:
    encodes = False

    def __init__(self, function: Function, shared: Any) -> None:
        self._run, self._waiting = partial(function, shared), deque[tuple[int, Any]]()

    def submit(self, number: int, piece: Any) -> None:
        self._waiting.append((number, piece))

    def collect(self) -> tuple[int, Any]:
        number, piece = self._waiting.popleft()
        return number, self._run(piece)

    def close(self) -> None:
        self._waiting.clear()


class Threads:
    """Closing waits for the pieces that are running, since a thread cannot be killed."""

    encodes = False

    def __init__(self, function: Function, shared: Any, jobs: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._run, self._executor, self._done = partial(function, shared), ThreadPoolExecutor(jobs), SimpleQueue[Any]()

    def submit(self, number: int, piece: Any) -> None:
        self._executor.submit(self._run, piece).add_done_callback(lambda future: self._done.put((number, future)))

    def collect(self) -> tuple[int, Any]:
        number, future = self._done.get()
        return number, future.result()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class Processes:
    """A piece whose process dies is tried once more."""

    encodes = True

    def __init__(self, function: Function, shared: Any, jobs: int) -> None:
        self._setup, self._jobs = (function, shared), jobs
        self._waiting, self._retried = deque[tuple[int, Any]](), set[int]()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, tuple[int, Any]] = {}

    def submit(self, number: int, piece: Any) -> None:
        self._waiting.append((number, piece))
        self._dispatch()

    def _dispatch(self) -> None:
        while self._waiting and len(self._busy) < self._jobs:
            worker, setup = (self._idle.pop(), None) if self._idle else (Worker(), self._setup)
            self._busy[worker] = self._waiting.popleft()
            worker.begin(_run_piece, (setup, self._busy[worker][1]))

    def collect(self) -> tuple[int, Any]:
        while True:
            poll, by_descriptor = select.poll(), {worker.channel.socket.fileno(): worker for worker in self._busy}
            for descriptor in by_descriptor:
                poll.register(descriptor, select.POLLIN)
            worker = by_descriptor[poll.poll()[0][0]]
            number, piece = self._busy[worker]
            try:
                result = _result(worker)
            except EOFError:
                del self._busy[worker]
                ending = worker.kill()
                if number in self._retried:
                    raise Unknown(f"the solver process {ending}, twice on the same piece") from None
                self._retried.add(number)
                self.submit(number, piece)
                continue
            del self._busy[worker]
            self._idle.append(worker)
            self._dispatch()
            return number, result

    def close(self) -> None:
        for worker in *self._idle, *self._busy:
            worker.kill()


def _result(worker: Worker) -> Any:
    messages: list[Any] = []
    while not messages or messages[-1][0] == ITEM:
        messages += worker.channel.read()
    if messages[-1][0] == RAISED:
        raise messages[-1][1]
    return messages[0][1]


def _run_piece(setup: tuple[Function, Any] | None, piece: Any) -> Iterator[bytes]:
    """A worker is sent the function and the shared data with its first piece only."""
    if setup:
        _held[:] = [partial(setup[0], setup[1])]
    yield codec.encode(_held[0](piece))
