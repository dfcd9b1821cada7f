"""A process that runs jobs, can be killed at any moment, and cannot outlive the process that started it."""

import contextlib
import gc
import os
import select
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from typing import NoReturn

from ..errors import BadInput, Fault, Rejected, Unknown
from .channel import Channel

# A message from a worker is one of these and a value.
ITEM, NOTE, DONE, RAISED, OFFER, MEET, DISBAND = range(7)
_LARGEST_FORK_KB = 1 << 20
_BOOT = "import sys; sys.path[:] = sys.argv[3:]; from {} import _serve; _serve(int(sys.argv[1]), int(sys.argv[2]))"
_started: set["Worker"] = set()
_starting = threading.Lock()
_to_parent: Channel | None = None


class Worker:
    def __init__(self) -> None:
        if inside() and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGUSR1, _end_with_workers)
        # The child inherits this mask. Ctrl-C reaches it too, but what follows is for the parent to decide.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGUSR1})
        try:
            with _starting:
                ours, theirs = socket.socketpair()
                ours.settimeout(None)
                lifeline, self._lifeline = os.pipe()
                self.channel, self.pid = Channel(ours), 0
                _started.add(self)
                try:
                    self.pid = _start(theirs.fileno(), lifeline)
                finally:
                    theirs.close()
                    os.close(lifeline)
        except OSError as error:
            raise Unknown(f"cannot start a solver process: {error.strerror}") from None
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def begin(self, job: Callable[..., Iterable[object]], arguments: tuple[object, ...]) -> None:
        folder = None
        with contextlib.suppress(FileNotFoundError):
            folder = os.getcwd()
        self.send((job, arguments, folder))

    def prepare(self, function: Callable[..., object], *arguments: object) -> None:
        """Have the function called ahead of the next job. Nothing comes of it, not even an error."""
        self.send((function, arguments))

    def send(self, message: object) -> None:
        # If the worker is dead, reading from it will say so.
        with contextlib.suppress(ConnectionError):
            self.channel.send(message)

    def pause(self, paused: bool) -> None:
        """Stop or continue the worker and its own workers, but not a compilation that it has just set off."""
        import psutil

        number = signal.SIGSTOP if paused else signal.SIGCONT
        # Without /proc, only the worker itself is found.
        with contextlib.suppress(psutil.Error, OSError):
            if self.pid:
                os.kill(self.pid, number)
                for child in psutil.Process(self.pid).children(recursive=True):
                    with contextlib.suppress(ProcessLookupError):
                        if not paused or os.getsid(child.pid) == os.getsid(0):
                            os.kill(child.pid, number)

    def kill(self) -> str:
        """End the worker and the workers that it started. Return how it ended, in words."""
        pid, self.pid, ending = self.pid, 0, "ended"
        if pid:
            # A program that ignores SIGCHLD has no children to wait for.
            with contextlib.suppress(ChildProcessError, ProcessLookupError):
                # This ends it at once, unless it has workers. Those it reaps first, if it is not deep in a solver.
                os.kill(pid, signal.SIGUSR1)
                self._drain(0.3)
                os.kill(pid, signal.SIGKILL)
                code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
                ending = f"ended with code {code}" if code >= 0 else f"died (signal {-code}: {signal.strsignal(-code)})"
            self._drain(1)
            self._let_go()
        return ending

    def _drain(self, seconds: float) -> None:
        """Its own workers hold its end of the socket, which so closes when the last of them has died."""
        end = time.monotonic() + seconds
        with contextlib.suppress(ConnectionError):
            while (left := end - time.monotonic()) > 0 and self.channel.ready(left):
                if not self.channel.socket.recv(1 << 16):
                    return

    def _let_go(self) -> None:
        _started.discard(self)
        self.pid = 0
        self.channel.socket.close()
        os.close(self._lifeline)


def inside() -> bool:
    """Whether this process is a worker."""
    return _to_parent is not None


def note(text: str) -> None:
    """Say how far the job has come, for the progress display."""
    if threading.current_thread() is threading.main_thread():
        tell(NOTE, text)


def tell(kind: int, value: object) -> None:
    if _to_parent:
        _to_parent.send((kind, value))


def ask(kind: int, value: object) -> object:
    """Tell the parent, and wait for its reply."""
    tell(kind, value)
    replies: list[object] = []
    while _to_parent and not replies:
        replies = _to_parent.read()
    return replies[0]


def kill_all() -> None:
    for worker in list(_started):
        worker.kill()


def _end_with_workers(*_: object) -> None:
    kill_all()
    os._exit(0)


def _disown() -> None:
    """A forked copy of this process must neither use its workers nor keep them alive."""
    global _starting
    _starting = threading.Lock()
    for worker in list(_started):
        worker._let_go()


def _start(end: int, lifeline: int) -> int:
    import resource

    # Forking saves starting Python and numpy again. But it is unsafe beside other threads and on macOS, and the copy
    # of a large process would pin memory that the original later frees.
    small = inside() or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < _LARGEST_FORK_KB
    if sys.platform != "linux" or threading.active_count() > 1 or not small or not os.path.isdir("/proc/self/fd"):
        # Two numbers that neither descriptor has, so that moving one cannot overwrite the other.
        first = max(end, lifeline) + 1
        while any(map(_inherited, (first, first + 1))):
            first += 1
        moves = [(os.POSIX_SPAWN_DUP2, end, first), (os.POSIX_SPAWN_DUP2, lifeline, first + 1)]
        command = [sys.executable, "-c", _BOOT.format(__name__), str(first), str(first + 1), *map(str, sys.path)]
        return os.posix_spawn(sys.executable, command, {"OPENBLAS_NUM_THREADS": "1", **os.environ}, file_actions=moves)
    if pid := os.fork():
        return pid
    try:
        # Like a new program, let go of the parent's pipes, sockets and locks. Their numbers stay taken, since objects
        # may still close them.
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in map(int, os.listdir("/proc/self/fd")):
            if descriptor not in (end, lifeline, null) and _inherited(descriptor) is False:
                os.dup2(null, descriptor, inheritable=False)
        signal.set_wakeup_fd(-1)
        for number in signal.SIGTERM, signal.SIGHUP:
            if callable(signal.getsignal(number)):
                signal.signal(number, signal.SIG_DFL)
        _serve(end, lifeline)
    finally:
        os._exit(1)


def _inherited(descriptor: int) -> bool | None:
    """Whether a new program would have it; None if it is not open."""
    try:
        return os.get_inheritable(descriptor)
    except OSError:
        return None


def _die_with_parent(lifeline: int) -> None:
    """Have the system send SIGIO when the pipe closes. That needs no Python code, which a solver would hold up."""
    import fcntl

    for number in signal.SIGIO, signal.SIGUSR1:
        signal.signal(number, signal.SIG_DFL)
    if sys.platform != "linux":
        # Elsewhere the default is to ignore the signal.
        import ctypes

        library = ctypes.CDLL(None)
        library.signal(int(signal.SIGIO), library._exit)
    else:
        # Unlike SIGIO, this also ends a process that is paused.
        with contextlib.suppress(OSError):
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    signal.pthread_sigmask(signal.SIG_SETMASK, {signal.SIGINT})
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    closed = select.poll()
    closed.register(lifeline, select.POLLIN)
    if closed.poll(0):
        os._exit(0)


def _serve(end: int, lifeline: int) -> NoReturn:
    global _to_parent
    _die_with_parent(lifeline)
    os.set_inheritable(end, True)
    _to_parent = channel = Channel(socket.socket(fileno=end))
    channel.socket.settimeout(None)
    # If the machine does run out of memory, this is the process to lose.
    with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:
        file.write("1000")
    # Encodings are millions of small lists, and none is in a cycle.
    gc.freeze()
    gc.set_threshold(100_000)
    while True:
        try:
            _answer(channel)
        except (EOFError, ConnectionError):
            os._exit(0)


def _answer(channel: Channel) -> None:
    for job, arguments, *folder in channel.read():
        if not folder:
            with contextlib.suppress(Exception):
                job(*arguments)
            continue
        try:
            if folder[0]:
                os.chdir(folder[0])
            for item in job(*arguments):
                channel.send((ITEM, item))
        except Exception as error:
            channel.send((RAISED, _portable(error)))
        else:
            channel.send((DONE, None))


def _portable(error: Exception) -> Exception:
    """The error in a form that survives pickling. A fault takes its traceback along."""
    for kind in BadInput, Rejected, Unknown, MemoryError:
        if isinstance(error, kind):
            return kind(str(error))
    import traceback

    plain = type(error).__module__ == "builtins" or isinstance(error, Fault)
    result = error if plain else Fault(f"{type(error).__name__}: {error}")
    result.add_note("In the solver process:\n" + "".join(traceback.format_exception(error)))
    return result


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
